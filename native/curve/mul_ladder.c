/* The Montgomery ladder on co-Z points, in constant time and with no table: Goundar, Joye and
 * Miyaji, "Co-Z addition formulae and binary ladders on elliptic curves", 2010. 11M + 5S a bit. */
#include "weierstrass.h"

/* r = the sum of p and the point with which it spans a line of this rise. */
static void finish_co_z(ec_affine *r, const ec_affine *p, const coord rise, const coord x_sum) {
    coord t;
    coord_sqr(t, rise);
    coord_sub(t, t, x_sum);
    coord_sub(r->x, p->x, t);
    coord_mul(r->x, r->x, rise);
    coord_sub(r->y, r->x, p->y);
    coord_copy(r->x, t);
}

/* For points that share their z, and are neither equal nor opposite, q becomes p + q, and their z
 * is to be multiplied by `factor`. p stays the same point, or with `subtracts` becomes p - q.
 * 4M + 2S, and 1M + 1S for the difference: Rivain, "Fast and regular algorithms for scalar
 * multiplication over elliptic curves", 2011, appendix A.2. */
static void add_co_z(ec_affine *p, ec_affine *q, coord factor, bool subtracts) {
    coord x_sum, rise, other_rise;
    coord_sub(factor, q->x, p->x);
    coord_sub(rise, q->y, p->y);
    if (subtracts) {
        coord_sub(other_rise, rise, q->y);
        coord_sub(other_rise, other_rise, q->y);
    }
    coord_sqr(x_sum, factor);
    coord_mul(p->x, p->x, x_sum);
    coord_mul(q->x, q->x, x_sum);
    coord_add(x_sum, p->x, q->x);
    coord_sub(q->x, q->x, p->x);
    coord_mul(p->y, p->y, q->x);
    finish_co_z(q, p, rise, x_sum);
    if (subtracts)
        finish_co_z(p, p, other_rise, x_sum);
}

static void swap_if(ec_affine pair[2], limb bit) {
    limb mask = mask_of(bit);
    for (small_count i = 0; i < MB_COORD_LIMBS; i++) {
        limb x = (pair[0].x[i] ^ pair[1].x[i]) & mask, y = (pair[0].y[i] ^ pair[1].y[i]) & mask;
        pair[0].x[i] ^= x, pair[1].x[i] ^= x;
        pair[0].y[i] ^= y, pair[1].y[i] ^= y;
    }
}

/* r = (2^MB_SCALAR_BITS + k) P, from the low MB_SCALAR_BITS bits of k. */
static void climb(ec_projective *r, const limb *k, const ec_affine *p) {
    ec_affine pair[2];
    limb *factor = r->x, swapped = 0;
    ec_lift(r, p);
    ec_double(r);
    ec_rescale(&pair[0], p->x, p->y, r->z);
    coord_copy(pair[1].x, r->x);
    coord_copy(pair[1].y, r->y);

    /* (A, B) becomes (A - B, A + B) and then (2A, A + B), where A is the rung to be doubled. */
    for (unsigned i = MB_SCALAR_BITS; i--;) {
        limb bit = limbs_bit(k, i);
        swap_if(pair, bit ^ swapped);
        swapped = bit;
        add_co_z(&pair[0], &pair[1], factor, true);
        coord_mul(r->z, r->z, factor);
        add_co_z(&pair[1], &pair[0], factor, false);
        coord_mul(r->z, r->z, factor);
    }
    swap_if(pair, swapped);
    coord_copy(r->x, pair[0].x);
    coord_copy(r->y, pair[0].y);
}

/* The rungs meet infinity or each other's negative only where k is -2, -1, 0 or 1 modulo r. */
static void repair(ec_projective *r, const scalar k, const ec_affine *p) {
    ec_projective multiple;
    ec_affine negated;
    scalar distance, small;
    ec_copy_affine(&negated, p);
    ec_negate_if(&negated, (limb)-1);
    ec_lift(&multiple, p);
    limbs_clear(small, MB_SCALAR_LIMBS);
    small[0] = 1;
    mod_sub(distance, small, k, &group_order);
    for (small[0] = 0; small[0] < 4; small[0]++) {
        ec_copy_if(r, &multiple, mask_of(limbs_equal(distance, small, MB_SCALAR_LIMBS)));
        ec_add_secret(&multiple, &negated);
    }
}

void ec_multiply(ec_projective *r, const scalar k, const ec_affine *p) {
    scalar reduced;
    limb padded[MB_SCALAR_LIMBS + 1];
    limbs_copy(reduced, k, MB_SCALAR_LIMBS);
    mod_correct(reduced, 0, &group_order);

    /* k + r or k + 2r has exactly one bit more than r, which hides the length of k. */
    limbs_copy(padded, reduced, MB_SCALAR_LIMBS);
    padded[MB_SCALAR_LIMBS] = mod_add_if(padded, 1, &group_order);
    mod_add_if(padded, limbs_bit(padded, MB_SCALAR_BITS) ^ 1, &group_order);
    climb(r, padded, p);
    repair(r, reduced, p);
}
