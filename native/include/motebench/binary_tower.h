/* GF(q^2) = GF(q)[s] / (s^2 + s + 1) and GF(q^4) = GF(q^2)[t] / (t^2 + t + s), for q = 2^m with m
 * odd. An fe4 holds the coefficients of 1, s, t and st: two fe2s, end to end.
 *
 * An output may be the same array as any input. */
#ifndef MOTEBENCH_BINARY_TOWER_H
#define MOTEBENCH_BINARY_TOWER_H

#include "motebench/binary_kernels.h"

typedef fe fe2[2];
typedef fe fe4[4];

#define fe2_add MB_SYMBOL(fe2_add)
#define fe2_mul MB_SYMBOL(fe2_mul)
#define fe4_mul MB_SYMBOL(fe4_mul)
#define fe4_sqr MB_SYMBOL(fe4_sqr)
#define fe4_inv MB_SYMBOL(fe4_inv)
#define fe4_make_unitary MB_SYMBOL(fe4_make_unitary)
#define fe4_conjugate MB_SYMBOL(fe4_conjugate)
#define fe4_frobenius MB_SYMBOL(fe4_frobenius)

/* The inputs are not const because C99 does not convert fe * to const fe *. None is written. */
void fe2_add(fe2 c, fe2 a, fe2 b);
void fe2_mul(fe2 c, fe2 a, fe2 b);
void fe4_mul(fe4 c, fe4 a, fe4 b);
void fe4_sqr(fe4 c, fe4 a);

/* Rejects 0. */
mb_status fe4_inv(fe4 c, fe4 a);

/* a = a^(q^2 - 1), for a other than 0. */
void fe4_make_unitary(fe4 a);

/* a = a^(q^2), which is 1/a if a^(q^2 + 1) = 1. */
void fe4_conjugate(fe4 a);

/* a = a^q */
void fe4_frobenius(fe4 a);

#endif
