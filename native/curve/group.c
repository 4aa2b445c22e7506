/* The operations that any group has, a second one included. */
#include "motebench/curve.h"

mb_status ec_check(const ec_point *p) {
    ec_affine a;
    if (p->infinity)
        return MB_OK;
    if (!ec_on_curve(p))
        return MB_FALSE;
    ec_import(&a, p);
    return ec_in_subgroup(&a) ? MB_OK : MB_FALSE;
}

static void add_point(ec_projective *sum, const ec_point *p) {
    ec_affine a;
    if (!p->infinity) {
        ec_import(&a, p);
        ec_add_public(sum, &a);
    }
}

void ec_add(ec_point *r, const ec_point *p, const ec_point *q) {
    ec_projective sum;
    ec_set_infinity(&sum);
    add_point(&sum, p);
    add_point(&sum, q);
    ec_export(r, &sum);
}

void ec_mul(ec_point *r, const scalar k, const ec_point *p) {
    ec_projective product;
    ec_affine a;
    if (p->infinity) {
        ec_set_infinity(&product);
    } else {
        ec_import(&a, p);
        ec_multiply(&product, k, &a);
    }
    ec_export(r, &product);
}

void ec_set_infinity(ec_projective *r) {
    limbs_clear(r->x, MB_COORD_LIMBS);
    limbs_clear(r->y, MB_COORD_LIMBS);
    limbs_clear(r->z, MB_COORD_LIMBS);
}

void ec_load(ec_affine *r, const MB_FLASH ec_affine *p) {
    limbs_load(r->x, p->x, MB_COORD_LIMBS);
    limbs_load(r->y, p->y, MB_COORD_LIMBS);
}

/* The low limb of z nearly always settles that a point is finite. */
void ec_add_public(ec_projective *r, const ec_affine *p) {
    if (!r->z[0] && ec_is_infinity(r)) {
        ec_lift(r, p);
        return;
    }
    ec_add_distinct(r, p);
    if (!r->z[0] && ec_is_infinity(r) && limbs_is_zero(r->x, MB_COORD_LIMBS)) {
        ec_lift(r, p);
        ec_double(r);
    }
}

void ec_add_signed(ec_projective *r, const ec_affine *p, bool negative) {
    ec_affine negated;
    if (negative) {
        ec_copy_affine(&negated, p);
        ec_negate_if(&negated, (limb)-1);
        p = &negated;
    }
    ec_add_public(r, p);
}

void ec_multiply_public(ec_projective *r, const limb *k, unsigned bits, const ec_affine *p) {
    ec_set_infinity(r);
    while (bits--) {
        ec_double(r);
        if (limbs_bit(k, bits))
            ec_add_public(r, p);
    }
}
