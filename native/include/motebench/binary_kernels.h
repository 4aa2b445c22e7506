/* GF(2^m), in a polynomial basis. An ISA may replace these, by the option that chooses each:
 *
 *   add        fe_add
 *   mul        fe_mul
 *   mul_each   fe_mul_each
 *   sqr        fe_sqr
 *   sqrt       fe_sqrt
 *   reduce     fe_reduce
 *   inv        fe_inv
 *   frobenius  fe_frobenius_run
 *
 * No method that the profile ct allows branches on an element's value. Tables are indexed by it,
 * which takes constant time only on a chip with no data cache. */
#ifndef MOTEBENCH_BINARY_KERNELS_H
#define MOTEBENCH_BINARY_KERNELS_H

#include "motebench/field.h"
#include "motebench/integers.h"

#define fe_mul_each MB_SYMBOL(fe_mul_each)
#define fe_sqrt MB_SYMBOL(fe_sqrt)
#define fe_sqr_times MB_SYMBOL(fe_sqr_times)
#define fe_frobenius_run MB_SYMBOL(fe_frobenius_run)
#define fe_set MB_SYMBOL(fe_set)

/* c[i] = a[i] b for i = 0 and 1, where c may be a, but does not overlap b. Only the merged Miller
 * loop has it. */
void fe_mul_each(fe *c, fe *a, const fe b);

/* Every element has exactly one square root. */
void fe_sqrt(fe c, const fe a);

/* c = a^(2^times), for times >= 1. */
void fe_sqr_times(fe c, const fe a, unsigned times);

/* The same for 1 <= times < m, as the option `frobenius` says. */
#if MB_FROBENIUS_BY_SQUARES
#define fe_frobenius fe_sqr_times
#else
#define fe_frobenius MB_SYMBOL(fe_frobenius)
void fe_frobenius(fe c, const fe a, unsigned times);
#endif

/* c = a^(2^MB_FROBENIUS_RUN), where c is not a, for the methods of `frobenius` that have a table.
 * That is the longest run of an inversion, and one short of the final exponentiation's. */
#define MB_FROBENIUS_RUN ((MB_FIELD_BITS - 1) / 2)
void fe_frobenius_run(fe c, const fe a);

static inline void fe_copy(fe c, const fe a) {
    limbs_copy(c, a, MB_FIELD_LIMBS);
}

/* c = the polynomial of degree below m whose coefficients are `bits`. */
void fe_set(fe c, limb bits);

/* Returns 0 or 1. */
static inline limb fe_is_zero(const fe a) {
    limb any = 0;
    for (small_count left = MB_FIELD_LIMBS; left; left--) {
        any |= *a++;
    }
    return limb_is_zero(any);
}

#endif
