#include "motebench/integers.h"

void limbs_load(limb *c, const MB_FLASH limb *a, small_count length) {
    do
        *c++ = *a++;
    while (--length);
}

void limbs_clear(limb *c, small_count length) {
    do
        *c++ = 0;
    while (--length);
}

limb limbs_is_zero(const limb *a, small_count length) {
    limb bits = 0;
    do
        bits |= *a++;
    while (--length);
    return limb_is_zero(bits);
}

limb limbs_equal(const limb *a, const limb *b, small_count length) {
    limb difference = 0;
    do
        difference |= *a++ ^ *b++;
    while (--length);
    return limb_is_zero(difference);
}

void limbs_from_bytes(limb *c, small_count length, const uint8_t *bytes, small_count size) {
    limbs_clear(c, length);
    while (size--) {
        limb *target = &c[size / sizeof(limb)];
        *target = (limb)((double_limb)*target << 8 | *bytes++);
    }
}

void limbs_to_bytes(uint8_t *bytes, small_count size, const limb *a) {
    while (size--)
        *bytes++ = (uint8_t)(a[size / sizeof(limb)] >> (size % sizeof(limb) * 8));
}
