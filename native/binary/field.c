/* The part of a binary field that no ISA replaces. */
#include "polynomial.h"

void fe_set(fe c, limb bits) {
    polynomial_clear(c, MB_FIELD_LIMBS);
    c[0] = bits;
}

void fe_sqr_times(fe c, const fe a, unsigned times) {
    MB_ASSERT(times >= 1);
    do {
        fe_sqr(c, a);
        a = c;
    } while (--times);
}
