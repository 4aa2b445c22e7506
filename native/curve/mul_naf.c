/* Hankerson, Menezes and Vanstone, Guide to Elliptic Curve Cryptography, 3.36. */
#include "naf.h"

void ec_multiply(ec_projective *r, const scalar k, const ec_affine *p) {
    naf_term term;
    ec_affine multiple;
    naf_prepare(&term, k, p);
    ec_set_infinity(r);
    for (int place = MB_SCALAR_BITS + 1; place; place--) {
        if (term.next->place == place)
            naf_double_add(r, &term, &multiple);
        else
            ec_double_public(r);
    }
}
