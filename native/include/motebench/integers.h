/* Small tools for integers, which no ISA replaces. Unless a function says otherwise, it does not
 * branch on, or index by, a limb's value. Lengths are 1 or more. */
#ifndef MOTEBENCH_INTEGERS_H
#define MOTEBENCH_INTEGERS_H

#include "motebench/limbs.h"

#define limbs_load MB_SYMBOL(limbs_load)
#define limbs_clear MB_SYMBOL(limbs_clear)
#define limbs_is_zero MB_SYMBOL(limbs_is_zero)
#define limbs_equal MB_SYMBOL(limbs_equal)
#define limbs_from_bytes MB_SYMBOL(limbs_from_bytes)
#define limbs_to_bytes MB_SYMBOL(limbs_to_bytes)

/* All ones for 1, and 0 for 0. A compiler that saw through this could turn its uses into branches.
 */
static inline limb mask_of(limb bit) {
    volatile limb hidden = bit;
    return (limb)(0 - hidden);
}

static inline limb limb_top_bit(limb a) {
    return (limb)(a >> (MB_LIMB_BITS - 1));
}

/* The low limb of a * b. C's own product would end early on ARM for a short operand. */
static inline limb limb_mul_low(limb a, limb b) {
    limb product = 0;
    limbs_mul_add(&product, &a, b, 1);
    return product;
}

/* 1 for 0, else 0. Hiding each step keeps a compiler from seeing a comparison. */
static inline limb limb_is_zero(limb a) {
    volatile limb negated = (limb)(0 - a);
    volatile limb nonzero = limb_top_bit(a | negated);
    return nonzero ^ 1;
}

/* Bit `index` of a, which is public. */
static inline limb limbs_bit(const limb *a, unsigned index) {
    return (a[index / MB_LIMB_BITS] >> (index % MB_LIMB_BITS)) & 1;
}

void limbs_load(limb *c, const MB_FLASH limb *a, small_count length);
void limbs_clear(limb *c, small_count length);

/* Both return 0 or 1. */
limb limbs_is_zero(const limb *a, small_count length);
limb limbs_equal(const limb *a, const limb *b, small_count length);

/* Between `size` big-endian bytes, perhaps none, and the `length` limbs that can hold them. */
void limbs_from_bytes(limb *c, small_count length, const uint8_t *bytes, small_count size);
void limbs_to_bytes(uint8_t *bytes, small_count size, const limb *a);

#endif
