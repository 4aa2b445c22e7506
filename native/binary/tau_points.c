/* The points that the digits of tau_naf.c act on. */
#include "tau_naf.h"

void tau_apply(ec_projective *r) {
    if (r->z[0] || !ec_is_infinity(r)) {
        fe_sqr(r->x, r->x);
        fe_sqr(r->y, r->y);
        fe_sqr(r->z, r->z);
    }
}

void tau_add(ec_projective *r, const ec_affine *multiples, int8_t digit) {
    if (digit) {
        ec_add_signed(r, &multiples[tau_index(digit)], digit < 0);
    }
}

void tau_add_affine(ec_affine *r, const ec_affine *p, fe slope) {
    fe_add(r->y, r->y, p->y);
    fe_mul(slope, slope, r->y);
    fe_sqr(r->y, slope);
    fe_add(r->x, r->x, r->y);
    fe_add(r->x, r->x, slope);
    r->x[0] ^= MB_CURVE_A2; /* x' + x2 = slope^2 + slope + a2 + x1 */
    fe_mul(r->y, r->x, slope);
    fe_add(r->x, r->x, p->x);
    fe_add(r->y, r->y, r->x);
    fe_add(r->y, r->y, p->y); /* y' = slope (x' + x2) + x' + y2 */
}

/* Horner's rule on every expansion side by side, so that a round of affine additions shares one
 * inversion. Up to width 4 there is one round. The norms of the partial sums are far below r, so
 * none meets P or -P. */
static void multiples_of(ec_affine *multiples, const ec_affine *p) {
    small_count at[TAU_POINTS], waiting[TAU_POINTS];
    fe runs[TAU_POINTS], inverses[TAU_POINTS];
    ec_affine minus_p;
    ec_copy_affine(&minus_p, p);
    tau_negate(&minus_p);
    for (small_count i = 0; i < TAU_POINTS; i++) {
        for (at[i] = MB_TAU_EXPANSION_DIGITS - 1; !tau_expansions[i][at[i]];) {
            at[i]--;
        }
        ec_copy_affine(&multiples[i], tau_expansions[i][at[i]] < 0 ? &minus_p : p);
    }
    for (;;) {
        small_count count = 0;
        for (small_count i = 1; i < TAU_POINTS; i++) {
            if (!at[i]) {
                continue;
            }
            do {
                tau_apply_affine(&multiples[i], &multiples[i]);
            } while (!tau_expansions[i][--at[i]]);
            fe_add(runs[count], multiples[i].x, p->x);
            waiting[count++] = i;
        }
        if (!count) {
            return;
        }
        fe_inv_each(inverses, runs, count);
        while (count--) {
            small_count i = waiting[count];
            const ec_affine *term = tau_expansions[i][at[i]] < 0 ? &minus_p : p;
            tau_add_affine(&multiples[i], term, inverses[count]);
        }
    }
}

void tau_prepare(tau_term *term, const scalar k, const ec_affine *p) {
    tau_recode(term->digits, k, &tau_digits);
    multiples_of(term->multiples, p);
}
