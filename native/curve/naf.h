/* A term kP in non-adjacent form, of width MB_EC_WINDOW. */
#ifndef MOTEBENCH_NAF_H
#define MOTEBENCH_NAF_H

#include "motebench/curve.h"

#define NAF_POINTS (1 << (MB_EC_WINDOW - 2))

typedef struct {
    const naf_digit *next;
    naf_digit digits[MB_NAF_DIGITS(MB_EC_WINDOW)];
    ec_affine multiples[NAF_POINTS];
} naf_term;

/* Where a digit's multiple is in a table of P, 3P, 5P, ... */
static inline unsigned naf_index(const naf_digit *digit) {
    return (unsigned)(digit->value < 0 ? -digit->value : digit->value) / 2;
}

static inline void naf_negate(ec_affine *multiple, const naf_digit *digit) {
    if (digit->value < 0)
        ec_negate_if(multiple, (limb)-1);
}

static inline void naf_prepare(naf_term *term, const scalar k, const ec_affine *p) {
    ec_odd_multiples(term->multiples, p, NAF_POINTS);
    term->next = scalar_to_naf(term->digits, k, MB_EC_WINDOW);
}

/* r = 2r + dP, for the next digit d that is not 0. */
static inline void naf_double_add(ec_projective *r, naf_term *term, ec_affine *scratch) {
    ec_copy_affine(scratch, &term->multiples[naf_index(term->next)]);
    naf_negate(scratch, term->next--);
    ec_double_add_public(r, scratch);
}

#endif
