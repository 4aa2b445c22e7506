#include "motebench/modular.h"

limb mod_is_reduced(const limb *a, const MB_FLASH modulus *m) {
    limb t[MB_MAX_LIMBS];
    limbs_load(t, m->value, m->length);
    return limbs_sub(t, a, t, m->length);
}

void mod_correct(limb *c, limb carry, const MB_FLASH modulus *m) {
    small_count n = m->length;
    limb t[MB_MAX_LIMBS];
    limbs_load(t, m->value, n);
    limb borrow = limbs_sub(t, c, t, n);
    limbs_copy_if(c, t, mask_of(carry | (borrow ^ 1)), n);
}

limb mod_add_if(limb *c, limb bit, const MB_FLASH modulus *m) {
    limb t[MB_MAX_LIMBS], mask = mask_of(bit), *next = t;
    const MB_FLASH limb *value = m->value;
    small_count left = m->length;
    do
        *next++ = *value++ & mask;
    while (--left);
    return limbs_add(c, c, t, m->length);
}

void mod_add(limb *c, const limb *a, const limb *b, const MB_FLASH modulus *m) {
    mod_correct(c, limbs_add(c, a, b, m->length), m);
}

void mod_sub(limb *c, const limb *a, const limb *b, const MB_FLASH modulus *m) {
    mod_add_if(c, limbs_sub(c, a, b, m->length), m);
}

/* Handbook of Applied Cryptography, 14.42. The quotient's estimate is at most 2 too small. */
void mod_barrett(limb *c, limb *a, const MB_FLASH modulus *m) {
    small_count n = m->length, wider = n + 1;
    limb estimate[2 * MB_MAX_LIMBS + 2], t[MB_MAX_LIMBS + 1];

    limbs_clear(estimate, wider);
    for (small_count i = 0; i < wider; i++)
        estimate[i + wider] = limbs_mul_add(estimate + i, a + n - 1, m->reciprocal[i], wider);

    /* The remainder is below 3m, so only the low n + 1 limbs of quotient * m matter. */
    limbs_clear(t, wider);
    for (small_count i = 0; i < n; i++)
        limbs_mul_add(t + i, estimate + wider, m->value[i], wider - i);
    limbs_sub(a, a, t, wider);

    limbs_load(estimate, m->value, n);
    estimate[n] = 0;
    for (small_count i = 0; i < 2; i++)
        limbs_copy_if(a, t, mask_of(limbs_sub(t, a, estimate, wider) ^ 1), wider);
    limbs_copy(c, a, n);
}
