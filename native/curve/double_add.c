/* For a family of curves that gains nothing by fusing the two. */
#include "motebench/curve.h"

void ec_double_add(ec_projective *r, const ec_affine *p) {
    ec_double(r);
    ec_add_distinct(r, p);
}

void ec_double_add_public(ec_projective *r, const ec_affine *p) {
    ec_double_public(r);
    ec_add_public(r, p);
}
