#include "motebench/fp12.h"

void fp12_copy(fp12 *c, const fp12 *a) {
    for (small_count i = 0; i < 6; i++)
        fp2_copy((fp2 *)c + i, (const fp2 *)a + i);
}

void fp12_set_one(fp12 *c) {
    for (small_count i = 0; i < 6; i++)
        fp2_set_zero((fp2 *)c + i);
    fe_set_one(fp12_term(c, 0)->re);
}

void fp12_to_canonical(fp12 *c) {
    fe *coefficients = (fe *)c;
    for (small_count i = 0; i < 12; i++)
        fe_to_canonical(coefficients[i], coefficients[i]);
}

void fp12_conjugate(fp12 *c) {
    for (small_count i = 0; i < 3; i++)
        fp2_neg(&c->c[1].c[i], &c->c[1].c[i]);
}

void fp12_frobenius(fp12 *c, small_count times) {
    static const MB_FLASH fp2 factors[5] = MB_FROBENIUS_FACTORS; /* w^(j (p - 1)), from j = 1 */
    while (times--) {
        for (small_count power = 0; power < 6; power++) {
            fp2 *term = fp12_term(c, power);
            fp2_conjugate(term);
            if (power)
                fp2_mul_flash(term, term, &factors[power - 1]);
        }
    }
}

void fp12_differences(fp12 *a) {
    fp2 wrapped, *low = a->c[0].c + 3, *high = a->c[1].c + 3;
    fp2_mul_xi(&wrapped, high - 1);
    do {
        low--, high--;
        fp2_sub(high, high, low);
        fp2_sub(low, high == a->c[1].c ? &wrapped : high - 1, low);
    } while (high != a->c[1].c);
}

void fp12_mul_conjugate(fp12 *c, const fp12 *b) {
    fp12_conjugate(c);
    fp12_mul(c, c, b);
    fp12_conjugate(c);
}

/* The complex method: a0^2 + v a1^2 = (a0 + a1)(a0 + v a1) - (1 + v) a0 a1. */
void fp12_sqr(fp12 *c, const fp12 *a) {
    fp6 sum, shifted;
    fp6_add(&sum, &a->c[0], &a->c[1]);
    fp6_add_v(&shifted, &a->c[0], &a->c[1]);
    fp6_mul(&c->c[1], &a->c[0], &a->c[1]);
    fp6_mul(&sum, &sum, &shifted);
    fp6_add_v(&shifted, &c->c[1], &c->c[1]);
    fp6_sub(&c->c[0], &sum, &shifted);
    fp6_add(&c->c[1], &c->c[1], &c->c[1]);
}

/* The conjugate over the norm, a0^2 - v a1^2. */
mb_status fp12_inv(fp12 *c, const fp12 *a) {
    fp6 norm, t;
    for (small_count i = 0; i < 3; i++)
        fp2_neg(&t.c[i], &a->c[1].c[i]);
    fp6_mul(&t, &t, &a->c[1]);
    fp6_mul(&norm, &a->c[0], &a->c[0]);
    fp6_add_v(&norm, &norm, &t);
    mb_status status = fp6_inv(&t, &norm);
    fp6_mul(&c->c[0], &a->c[0], &t);
    fp6_mul(&c->c[1], &a->c[1], &t);
    fp12_conjugate(c);
    return status;
}
