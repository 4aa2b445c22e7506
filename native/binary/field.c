/* The part of a binary field that no ISA replaces. */
#include "polynomial.h"

void fe_set(fe c, limb bits) {
    polynomial_clear(c, MB_FIELD_LIMBS);
    c[0] = bits;
}

limb fe_is_zero(const fe a) {
    limb any = 0;
    for (small_count left = MB_FIELD_LIMBS; left; left--) {
        any |= *a++;
    }
    return limb_is_zero(any);
}

#if MB_FROBENIUS_BY_ROOTS
void fe_frobenius(fe c, const fe a, unsigned times) {
    fe_sqrt(c, a);
    while (++times < MB_FIELD_BITS) {
        fe_sqrt(c, c);
    }
}
#endif
