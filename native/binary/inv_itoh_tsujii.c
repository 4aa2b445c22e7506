#include "polynomial.h"

#if MB_FROBENIUS_BY_ROOTS
#define step fe_sqrt
#define steps(c, a, times) fe_frobenius(c, a, MB_FIELD_BITS - (times))
#else
#define step fe_sqr
#define steps fe_frobenius
#endif

/* Itoh and Tsujii: 1/a is the product of the m - 1 other conjugates of a, which squares and square
 * roots both step through. The run of factors doubles, and grows by one, along the bits of m - 1.
 */
static void multiply_conjugates(fe c, const fe a) {
    fe power, shifted;
    unsigned ones = 1;
    fe_copy(power, a);
    for (unsigned bit = MB_INVERSION_TOP_BIT >> 1; ones < MB_FIELD_BITS - 1; bit >>= 1) {
        steps(shifted, power, ones);
        fe_mul(power, power, shifted);
        ones *= 2;
        if ((MB_FIELD_BITS - 1) & bit) {
            step(power, power);
            fe_mul(power, power, a);
            ones++;
        }
    }
    step(c, power);
}

mb_status fe_inv(fe c, const fe a) {
    multiply_conjugates(c, a);
    return MB_REJECTED & -(mb_status)fe_is_zero(c);
}
