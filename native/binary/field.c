/* The part of a binary field that no ISA replaces. */
#include "polynomial.h"

void fe_set(fe c, limb bits) {
    polynomial_clear(c, MB_FIELD_LIMBS);
    c[0] = bits;
}
