/* Hankerson, Menezes and Vanstone, Guide to Elliptic Curve Cryptography, 3.51. */
#include "base_multiples.h"
#include "naf.h"

static const MB_FLASH ec_affine base_multiples[1 << (MB_BASE_WINDOW - 2)] = MB_BASE_MULTIPLES;

void ec_multiply_double(ec_projective *r, const scalar k, const scalar l, const ec_affine *p) {
    naf_digit digits[MB_NAF_DIGITS(MB_BASE_WINDOW)];
    const naf_digit *next = scalar_to_naf(digits, k, MB_BASE_WINDOW);
    naf_term term;
    ec_affine multiple;
    naf_prepare(&term, l, p);
    ec_set_infinity(r);
    for (int place = MB_SCALAR_BITS + 1; place; place--) {
        bool adds_p = term.next->place == place;
        if (adds_p)
            naf_double_add(r, &term, &multiple);
        if (next->place == place) {
            ec_load(&multiple, &base_multiples[naf_index(next)]);
            naf_negate(&multiple, next--);
            if (adds_p)
                ec_add_public(r, &multiple);
            else
                ec_double_add_public(r, &multiple);
        } else if (!adds_p) {
            ec_double_public(r);
        }
    }
}
