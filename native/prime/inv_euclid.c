/* Euclid's extended algorithm (Knuth, The Art of Computer Programming, 4.5.2), with quotients that
 * the two leading bytes decide. One that falls short only costs another step.
 *
 * Throughout, m = u s + v r, so the cofactors never outgrow m, and a s = v and a r = -u modulo m.
 * It ends with u = 0 and v = 1. v is kept as -v in two's complement, so that every step is a
 * limbs_mul_add. The remainders shrink as the cofactors grow, and a step skips the unused limbs. */
#include "motebench/modular.h"

/* A limb of 0 lies below the remainder, which so has two leading bytes however short it is. */
typedef struct {
    limb cofactor[MB_MAX_LIMBS], remainder[1 + MB_MAX_LIMBS];
} row;

/* Byte 0 is in that limb, and the remainder starts at byte 1. Every target is little-endian. */
static const uint8_t *bytes_of(const row *r) {
    return (const uint8_t *)(r->remainder + 1) - 1;
}

static uint16_t leading(const row *r, small_count i, uint16_t sign) {
    return (uint16_t)((unsigned)bytes_of(r)[i] << 8 | bytes_of(r)[i - 1]) ^ sign;
}

/* x / (y + 1) but at least 1, where that fits a byte. Most quotients are 1, 2 or 3. */
static limb quotient(uint16_t x, uint16_t y) {
    limb q = 1;
    if (x > y)
        while ((x = (uint16_t)(x - y - 1)) > y)
            q++;
    return q;
}

void mod_inv_euclid(limb *c, const limb *a, const MB_FLASH modulus *m) {
    small_count n = m->length, top = n * sizeof(limb), used = 1;
    row u, v;
    limbs_clear(u.cofactor, sizeof(row) / sizeof(limb));
    limbs_clear(v.cofactor, sizeof(row) / sizeof(limb));
    limbs_load(u.remainder + 1, m->value, n);
    /* There is no borrow for a = 0, whose cofactors so stay 0. */
    v.cofactor[0] = limbs_sub(v.remainder + 1, u.cofactor, a, n);

    for (;;) {
        /* Compare u with v - 1, which is the complement of -v. */
        small_count i = top;
        uint8_t of_u, of_v;
        while ((of_u = bytes_of(&u)[i]) == (of_v = (uint8_t)~bytes_of(&v)[i]) && i > 1)
            if (i-- == top && !of_u)
                top--;
        row *larger = &v, *smaller = &u;
        uint16_t sign = 0;
        if (of_u > of_v)
            larger = &u, smaller = &v, sign = UINT16_MAX;

        /* Slide the smaller one up by whole bytes until the quotient fits one. */
        uint16_t x = leading(larger, top, (uint16_t)~sign), y;
        for (i = top; (y = leading(smaller, i, sign)) < x >> 8 && i > 1;)
            i--;
        if (!y)
            break;
        small_count skipped = (top - i) / sizeof(limb);
        limb q = (limb)(quotient(x, y) << (top - i) % sizeof(limb) * 8);

        limbs_mul_add(larger->remainder + 1 + skipped, smaller->remainder + 1, q,
                      (top + sizeof(limb) - 1) / sizeof(limb) - skipped);
        used = used + skipped < n ? used + skipped : n;
        q = limbs_mul_add(larger->cofactor + skipped, smaller->cofactor, q, used - skipped);
        if (q)
            larger->cofactor[used++] = q;
    }
    limbs_copy(c, v.cofactor, n);
}
