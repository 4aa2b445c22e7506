/* GF(p^12) = GF(p^6)[w] / (w^2 - v). Its twelve coefficients are those of 1, i, v, iv, v^2, iv^2,
 * and then of the same times w.
 *
 * An output may be the same object as an input. Time depends on a value only through GF(p)'s
 * functions, and with cyclotomic=compressed on whether a coefficient is 0. */
#ifndef MOTEBENCH_FP12_H
#define MOTEBENCH_FP12_H

#include "motebench/fp6.h"

typedef struct {
    fp6 c[2];
} fp12;

#define fp12_copy MB_SYMBOL(fp12_copy)
#define fp12_set_one MB_SYMBOL(fp12_set_one)
#define fp12_to_canonical MB_SYMBOL(fp12_to_canonical)
#define fp12_conjugate MB_SYMBOL(fp12_conjugate)
#define fp12_frobenius MB_SYMBOL(fp12_frobenius)
#define fp12_differences MB_SYMBOL(fp12_differences)
#define fp12_mul MB_SYMBOL(fp12_mul)
#define fp12_mul_conjugate MB_SYMBOL(fp12_mul_conjugate)
#define fp12_sqr MB_SYMBOL(fp12_sqr)
#define fp12_inv MB_SYMBOL(fp12_inv)
#define cyclotomic_sqr MB_SYMBOL(cyclotomic_sqr)

/* The coefficient of w^power, for a power below 6. */
static inline fp2 *fp12_term(fp12 *a, small_count power) {
    return &a->c[power % 2].c[power / 2];
}

void fp12_copy(fp12 *c, const fp12 *a);
void fp12_set_one(fp12 *c);
void fp12_to_canonical(fp12 *c);

/* c = c^(p^6), which is 1 / c in the cyclotomic subgroup. */
void fp12_conjugate(fp12 *c);

/* c = c^(p^times). */
void fp12_frobenius(fp12 *c, small_count times);

void fp12_mul(fp12 *c, const fp12 *a, const fp12 *b);
void fp12_sqr(fp12 *c, const fp12 *a);

/* a0 + a1 w becomes d0 + d1 w = (v a1 - a0) + (a1 - a0) w. The halves of ab are then k + d0 b1 and
 * k + d1 b0, where k = a0 (b0 + b1): three products, with fewer additions than Karatsuba's. */
void fp12_differences(fp12 *a);

/* c = c b^(p^6), where b is not c. */
void fp12_mul_conjugate(fp12 *c, const fp12 *b);

/* Rejects 0. */
mb_status fp12_inv(fp12 *c, const fp12 *a);

/* c = c^(2^times), in the cyclotomic subgroup, whose order is p^4 - p^2 + 1. */
void cyclotomic_sqr(fp12 *c, small_count times);

#endif
