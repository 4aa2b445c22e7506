#include "tau_naf.h"

/* A signed integer of about half a scalar's length, in two's complement. */
typedef limb half_scalar[MB_TAU_LIMBS];

/* With delta = (tau^m - 1) / (tau - 1), which is 0 on the subgroup, a coefficient of k / delta is
 * k * reciprocal / 2^(the bits in a scalar's limbs), up to its sign. Each unit of it changes the
 * remainder x - y tau by these steps. */
typedef struct {
    half_scalar reciprocal, x_step, y_step;
} quotient_term;

static const MB_FLASH quotient_term quotient_terms[2] = MB_TAU_QUOTIENT_TERMS;
const MB_FLASH tau_digit_set tau_digits = MB_TAU_DIGIT_SET;
const MB_FLASH int8_t tau_expansions[TAU_POINTS][MB_TAU_EXPANSION_DIGITS] = MB_TAU_EXPANSIONS;

/* x - y tau = k modulo delta. Both are short, so only the low limbs of the products matter. */
static void reduce(half_scalar x, half_scalar y, const scalar k) {
    limb product[MB_SCALAR_LIMBS + MB_TAU_LIMBS];
    const limb *quotient = product + MB_SCALAR_LIMBS;
    limbs_clear(x, MB_TAU_LIMBS);
    limbs_clear(y, MB_TAU_LIMBS);
    limbs_copy(x, k, MB_TAU_LIMBS < MB_SCALAR_LIMBS ? MB_TAU_LIMBS : MB_SCALAR_LIMBS);
    for (const MB_FLASH quotient_term *term = quotient_terms; term != quotient_terms + 2; term++) {
        limbs_clear(product, MB_SCALAR_LIMBS);
        product[MB_SCALAR_LIMBS - 1] = (limb)1 << (MB_LIMB_BITS - 1); /* to round to nearest */
        for (small_count i = 0; i < MB_TAU_LIMBS; i++) {
            product[i + MB_SCALAR_LIMBS] =
                limbs_mul_add(product + i, k, term->reciprocal[i], MB_SCALAR_LIMBS);
        }
        for (small_count i = 0; i < MB_TAU_LIMBS; i++) {
            limbs_mul_add(x + i, quotient, term->x_step[i], MB_TAU_LIMBS - i);
            limbs_mul_add(y + i, quotient, term->y_step[i], MB_TAU_LIMBS - i);
        }
    }
}

static void add_small(half_scalar a, int8_t small) {
    limb before = a[0];
    a[0] += (limb)small;
    /* The rest changes by the carry less the sign: by 1, -1 or nothing. */
    limb change = (limb)((a[0] < before) - (small < 0));
    for (small_count i = 1; change && i < MB_TAU_LIMBS; i++) {
        before = a[i];
        a[i] += change;
        if ((change == 1 ? a[i] : before) != 0) {
            break;
        }
    }
}

/* Hankerson, Menezes and Vanstone, Guide to Elliptic Curve Cryptography, 3.69. */
void tau_recode(int8_t digits[MB_TAU_DIGITS], const scalar k, const MB_FLASH tau_digit_set *set) {
    half_scalar first, second;
    limb *x = first, *y = second;
    uint8_t sign_bit = (uint8_t)(1 << (set->width - 1));
    reduce(x, y, k);
    for (unsigned i = 0; i < MB_TAU_DIGITS; i++) {
        int8_t digit = 0;
        if (x[0] & 1) {
            uint8_t residue = (uint8_t)((uint8_t)x[0] - 1u * (uint8_t)y[0] * set->tau);
            digit = (int8_t)((residue & (sign_bit - 1)) - (residue & sign_bit));
            int8_t value_x = set->values[tau_index(digit)][0];
            int8_t value_y = set->values[tau_index(digit)][1];
            add_small(x, digit < 0 ? value_x : -value_x);
            add_small(y, digit < 0 ? -value_y : value_y);
        }
        digits[i] = digit;

        /* (x - y tau) / tau = (mu x / 2 - y) - (x / 2) tau */
        limb *half = x;
        limbs_halve(half, limb_top_bit(half[MB_TAU_LIMBS - 1]), MB_TAU_LIMBS);
        if (MB_CURVE_A2) {
            limbs_sub(y, half, y, MB_TAU_LIMBS);
        } else {
            half_scalar zero;
            limbs_clear(zero, MB_TAU_LIMBS);
            limbs_add(y, half, y, MB_TAU_LIMBS);
            limbs_sub(y, zero, y, MB_TAU_LIMBS);
        }
        x = y;
        y = half;
    }
    MB_ASSERT(limbs_is_zero(x, MB_TAU_LIMBS) && limbs_is_zero(y, MB_TAU_LIMBS));
}
