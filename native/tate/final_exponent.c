#include "final_exponent.h"
#include "tate_exponents.h"

/* Below this many bits, the ladder does not earn back its inversion. */
#define LUCAS_MIN_BITS 16

static void power(ext *g, const MB_FLASH limb *exponent, unsigned bits) {
    if (MB_LUCAS && bits >= LUCAS_MIN_BITS)
        power_lucas(g, exponent, bits);
    else
        power_binary(g, exponent, bits);
}

/* The power (p^k - 1) / Phi_k(p), after which f has norm 1. */
static void easy_part(ext *f) {
    ext t;
    ext_inv(&t, f);
    ext_conjugate(f);
    ext_mul(f, f, &t);
    if (MB_HALF_DEGREE == 3) {
        ext_frobenius(&t, f);
        ext_mul(f, f, &t);
    }
}

/* The power Phi_k(p) / r. That is the cofactor h for k = 2, and else h (p + s) + c.
 * With the ate loop, h and c are 1. */
static void hard_part(ext *f) {
    static const MB_FLASH limb h[] = MB_EXPONENT_H;
#if MB_HALF_DEGREE == 1
    power(f, h, MB_EXPONENT_H_BITS);
#else
    static const MB_FLASH limb s[] = MB_EXPONENT_S, c[] = MB_EXPONENT_C;
    ext to_h, to_hp;
    ext_copy(&to_h, f);
    power(&to_h, h, MB_EXPONENT_H_BITS);
    power(f, c, MB_EXPONENT_C_BITS);
    ext_frobenius(&to_hp, &to_h);
    ext_mul(f, f, &to_hp);
    power(&to_h, s, MB_EXPONENT_S_BITS);
    if (MB_EXPONENT_S_IS_NEGATIVE)
        ext_conjugate(&to_h);
    ext_mul(f, f, &to_h);
#endif
}

void final_exponentiation(ext *f) {
    easy_part(f);
    hard_part(f);
    half_to_canonical(&f->re);
    half_to_canonical(&f->im);
}
