/* Costs count multiplications M and squarings S. */
#include "group_law.h"

void ec_import(ec_affine *r, const ec_point *p) {
    fe_copy(r->x, p->x);
    fe_copy(r->y, p->y);
}

void ec_export(ec_point *r, const ec_projective *p) {
    r->infinity = ec_is_infinity(p);
    fe_inv(r->y, p->z);
    fe_mul(r->x, p->x, r->y);
    fe_sqr(r->y, r->y);
    fe_mul(r->y, p->y, r->y);
}

void ec_lift(ec_projective *r, const ec_affine *p) {
    fe_copy(r->x, p->x);
    fe_copy(r->y, p->y);
    fe_set(r->z, 1);
}

/* -(x, y) = (x, y + a1 x + a3) */
void ec_negate_if(ec_affine *p, limb mask) {
    if (MB_CURVE_A1) {
        for (small_count i = 0; i < MB_FIELD_LIMBS; i++) {
            p->y[i] ^= p->x[i] & mask;
        }
    }
    p->y[0] ^= MB_CURVE_A3 & mask;
}

/* 2M + 4S for a2 = 1, and 1M more for a2 = 0. The curve's equation turns López and Dahab's y'
 * (Hankerson, Menezes and Vanstone, Guide to Elliptic Curve Cryptography, 3.24) into a square. */
static void double_koblitz(ec_projective *r) {
    fe t;
    fe_mul(t, r->x, r->z);
    fe_add(r->x, r->x, r->z);
    fe_sqr(r->x, r->x);
    fe_sqr(r->z, t); /* z' = (xz)^2 */
    fe_add(t, t, r->x);
    fe_sqr(r->x, r->x); /* x' = (x + z)^4 */
    fe_add(t, t, r->y);
    fe_mul(r->y, r->y, t);
    fe_sqr(r->y, r->y); /* y' = (y (y + xz + (x + z)^2))^2 + (1 + a2)(x' + z') z' */
    if (!MB_CURVE_A2) {
        fe_add(t, r->x, r->z);
        fe_mul(t, t, r->z);
        fe_add(r->y, r->y, t);
    }
}

/* 1M + 6S, from 2 (x, y) = (x + 1, y + x + a2)^4. */
static void double_supersingular(ec_projective *r) {
    fe t;
    fe_mul(t, r->x, r->z);
    fe_add(r->y, r->y, t);
    fe_add(r->x, r->x, r->z);
    fe_sqr(r->z, r->z);
    if (MB_CURVE_A2) {
        fe_add(r->y, r->y, r->z);
    }
    fe_sqr(r->z, r->z);
    fe_sqr_times(r->x, r->x, 2);
    fe_sqr_times(r->y, r->y, 2);
}

void ec_double(ec_projective *r) {
    if (MB_CURVE_A1) {
        double_koblitz(r);
    } else {
        double_supersingular(r);
    }
}

/* r += p by the chord, in 8M + 5S (the Guide, 3.25). Opposite points give z = 0. Equal points have
 * no chord, and give x = z = 0. */
void ec_add_distinct(ec_projective *r, const ec_affine *p) {
    fe rise, run, t;
    fe_sqr(rise, r->z);
    fe_mul(rise, rise, p->y);
    fe_add(rise, rise, r->y);
    fe_mul(t, r->z, p->x);
    fe_add(t, t, r->x);
    fe_mul(run, r->z, t); /* the slope is rise / run */

    fe_sqr(r->z, run);
    fe_sqr(t, t);
    fe_mul(t, t, run);
    fe_sqr(r->x, rise);
    fe_add(r->x, r->x, t);
    fe_mul(rise, rise, run);
    /* x' / z' = slope^2 + a1 slope + a2 + x1 + x2, and rise / z' becomes slope + a1. */
    if (MB_CURVE_A1 && !MB_CURVE_A2) {
        fe_add(r->x, r->x, rise);
    }
    if (MB_CURVE_A1) {
        fe_add(rise, rise, r->z);
    }
    if (MB_CURVE_A2) {
        fe_add(r->x, r->x, MB_CURVE_A1 ? rise : r->z);
    }

    fe_mul(t, r->z, p->x);
    fe_add(t, t, r->x);
    fe_mul(rise, rise, t);
    if (MB_CURVE_A1) {
        fe_add(t, p->y, p->x);
    } else {
        fe_copy(t, p->y);
        t[0] ^= MB_CURVE_A3;
    }
    fe_sqr(r->y, r->z);
    fe_mul(r->y, r->y, t);
    fe_add(r->y, r->y, rise); /* y' / z'^2 = (slope + a1)(x2 + x' / z') + the y of -p */
}

void ec_add_secret(ec_projective *r, const ec_affine *p) {
    ec_projective multiple;
    limb was_infinity = ec_is_infinity(r);
    ec_add_distinct(r, p);
    limb was_equal = ec_is_infinity(r) & fe_is_zero(r->x) & (was_infinity ^ 1);

    ec_lift(&multiple, p);
    ec_copy_if(r, &multiple, mask_of(was_infinity));
    ec_double(&multiple);
    ec_copy_if(r, &multiple, mask_of(was_equal));
}

/* Montgomery's trick: the inverse of a product, times all its factors but one. */
void fe_inv_each(fe *c, fe *a, small_count count) {
    fe_copy(c[0], a[0]);
    for (small_count i = 1; i < count; i++) {
        fe_mul(c[i], c[i - 1], a[i]);
    }
    fe_inv(c[count - 1], c[count - 1]);
    for (small_count i = count - 1; i; i--) {
        fe_mul(a[i], a[i], c[i]);
        fe_mul(c[i], c[i], c[i - 1]);
        fe_copy(c[i - 1], a[i]);
    }
}

/* Adding P twice costs less than the inversion that would make 2P affine. */
void ec_odd_multiples(ec_affine *table, const ec_affine *p, small_count count) {
    fe z[(1 << (MB_EC_WINDOW - 1)) - 1], inverses[(1 << (MB_EC_WINDOW - 1)) - 1];
    ec_projective sum;
    ec_copy_affine(table, p);
    ec_lift(&sum, p);
    for (small_count i = 1; i < count; i++) {
        if (i == 1) {
            ec_double(&sum);
        } else {
            ec_add_distinct(&sum, p);
        }
        ec_add_distinct(&sum, p);
        fe_copy(table[i].x, sum.x);
        fe_copy(table[i].y, sum.y);
        fe_copy(z[i - 1], sum.z);
    }
    if (count > 1) {
        fe_inv_each(inverses, z, count - 1);
    }
    for (small_count i = 1; i < count; i++) {
        limb *inverse = inverses[i - 1];
        fe_mul(table[i].x, table[i].x, inverse);
        fe_sqr(inverse, inverse);
        fe_mul(table[i].y, table[i].y, inverse);
    }
}
