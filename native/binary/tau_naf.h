/* Scalars in base tau, the Frobenius map of a Koblitz curve, which takes the place of doubling
 * (Solinas, Efficient arithmetic on Koblitz curves). It all takes variable time.
 *
 * tau^2 = mu tau - 2, where mu is 1 if a2 = 1, else -1. An odd digit u of width w stands for the
 * element of least norm that is congruent to u modulo tau^w. */
#ifndef MOTEBENCH_BINARY_TAU_NAF_H
#define MOTEBENCH_BINARY_TAU_NAF_H

#include "group_law.h"
#include "tau_constants.h"

#define TAU_POINTS (1 << (MB_EC_WINDOW - 2))

typedef struct {
    uint8_t width;
    uint8_t tau; /* the integer that is congruent to tau modulo tau^width */
    int8_t values[MB_TAU_MOST_POINTS][2]; /* of 1, 3, 5, ..., as coefficients of 1 and tau */
} tau_digit_set;

/* A term kP, of width MB_EC_WINDOW. */
typedef struct {
    ec_affine multiples[TAU_POINTS];
    int8_t digits[MB_TAU_DIGITS];
} tau_term;

#define tau_digits MB_SYMBOL(tau_digits)
#define tau_expansions MB_SYMBOL(tau_expansions)
#define tau_recode MB_SYMBOL(tau_recode)
#define tau_prepare MB_SYMBOL(tau_prepare)
#define tau_apply MB_SYMBOL(tau_apply)
#define tau_add MB_SYMBOL(tau_add)
#define tau_add_affine MB_SYMBOL(tau_add_affine)

/* The digits of width MB_EC_WINDOW, and each of 1, 3, 5, ... in those of width 2, least first. */
extern const MB_FLASH tau_digit_set tau_digits;
extern const MB_FLASH int8_t tau_expansions[TAU_POINTS][MB_TAU_EXPANSION_DIGITS];

/* The non-adjacent form, least digit first, of an element that acts as k does on the subgroup. */
void tau_recode(int8_t digits[MB_TAU_DIGITS], const scalar k, const MB_FLASH tau_digit_set *set);

/* p has order r. */
void tau_prepare(tau_term *term, const scalar k, const ec_affine *p);

/* r = tau r */
void tau_apply(ec_projective *r);

/* Adds what a digit stands for to r, from the multiples for 1, 3, 5, ... */
void tau_add(ec_projective *r, const ec_affine *multiples, int8_t digit);

/* r += p in 2M + 1S, where `slope` comes in as 1 / (x1 + x2). Overwrites it. */
void tau_add_affine(ec_affine *r, const ec_affine *p, fe slope);

static inline void tau_apply_affine(ec_affine *r, const ec_affine *p) {
    fe_sqr(r->x, p->x);
    fe_sqr(r->y, p->y);
}

static inline void tau_negate(ec_affine *p) {
    fe_add(p->y, p->y, p->x);
}

static inline unsigned tau_index(int8_t digit) {
    return (unsigned)(digit < 0 ? -digit : digit) / 2;
}

#endif
