#include "final_exponent.h"

static bool bit(const MB_FLASH limb *exponent, unsigned index) {
    return exponent[index / MB_LIMB_BITS] >> (index % MB_LIMB_BITS) & 1;
}

void power_binary(ext *g, const MB_FLASH limb *exponent, unsigned bits) {
    ext base;
    ext_copy(&base, g);
    for (bits--; bits--;) {
        ext_sqr(g, g);
        if (bit(exponent, bits))
            ext_mul(g, g, &base);
    }
}

/* Scott and Barreto, "Compressed pairings", 2004. With g^n = a_n + b_n w, the traces v_n = 2 a_n
 * obey v_{m+n} = v_m v_n - v_{m-n}. The ladder keeps v_n and v_{n+1}. */
void power_lucas(ext *g, const MB_FLASH limb *exponent, unsigned bits) {
    half v[2], t;
    limb *two = t.c[0];
    half_set_one(&t);
    fe_double(two, two);
    half_add(&g->re, &g->re, &g->re);
    half_copy(&v[0], &t);
    half_copy(&v[1], &g->re);
    while (bits--) {
        bool set = bit(exponent, bits);
        half *even = &v[set], *odd = &v[!set];
        half_mul(odd, odd, even);
        half_sub(odd, odd, &g->re);
        half_sqr(even, even);
        fe_sub(even->c[0], even->c[0], two);
    }
    /* v_{n+1} = v_1 a_n + 2 delta b_1 b_n. Where b_1 is 0, so is b_n. */
    EACH_POWER_OF_U(j) {
        fe_half(v[0].c[j], v[0].c[j]);
    }
    half_mul(&t, &g->re, &v[0]);
    half_sub(&v[1], &v[1], &t);
    half_mul_delta(&t, &g->im);
    half_add(&t, &t, &t);
    half_inv(&t, &t);
    half_mul(&g->im, &v[1], &t);
    half_copy(&g->re, &v[0]);
}
