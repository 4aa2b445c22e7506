/* Integers modulo r, the order of the suite's group, in constant time. An output may be the same
 * array as an input. modular.h serves them too, with &group_order. */
#ifndef MOTEBENCH_SCALAR_H
#define MOTEBENCH_SCALAR_H

#include "motebench/modular.h"

/* Below 2^MB_SCALAR_BITS, and so below 2r. */
typedef limb scalar[MB_SCALAR_LIMBS];

#define group_order MB_SYMBOL(group_order)
#define scalar_reduce MB_SYMBOL(scalar_reduce)
#define scalar_mul MB_SYMBOL(scalar_mul)
#define scalar_is_key MB_SYMBOL(scalar_is_key)
#define scalar_decode MB_SYMBOL(scalar_decode)
#define scalar_make_odd MB_SYMBOL(scalar_make_odd)
#define scalar_signed_digit MB_SYMBOL(scalar_signed_digit)
#define scalar_to_naf MB_SYMBOL(scalar_to_naf)

extern const MB_FLASH modulus group_order;

/* c = a modulo r, for an integer of any length that does not overlap c. */
void scalar_reduce(scalar c, const limb *a, small_count length);

void scalar_mul(scalar c, const scalar a, const scalar b);

/* 1 if any limbs a are in 1..r-1, else 0. */
limb scalar_is_key(const scalar a);

/* Reads MB_SCALAR_BYTES big-endian bytes, and returns scalar_is_key of them. */
limb scalar_decode(scalar c, const uint8_t *bytes);

/* c is odd, at most r, and congruent to k or -k. Returns 1 for -k, else 0. */
limb scalar_make_odd(scalar c, const scalar k);

/* An odd k is one sum of `length` >= MB_SCALAR_BITS terms +-2^i. This gathers the `count` signs at
 * first, first + stride, ... Bit j of the result is set where sign j equals the last of them, and
 * *negative is 1 if that last one is minus, else 0. */
limb scalar_signed_digit(limb *negative, const scalar k, unsigned length, unsigned first,
                         unsigned stride, small_count count);

/* An odd digit of a non-adjacent form, of weight 2^(place - 1). Places start at 1 because avr-gcc
 * 5.4 may emit a branch that is out of range in a loop that counts down to -1. */
typedef struct {
    int16_t value, place;
} naf_digit;

#define MB_NAF_DIGITS(width) (MB_SCALAR_BITS / (width) + 2)

/* The non-adjacent form of width 2 to 10, in variable time. Writes a place of 0 and then the
 * digits other than 0, the least first, at most MB_NAF_DIGITS in all. Returns the last of them. */
const naf_digit *scalar_to_naf(naf_digit *digits, const scalar k, small_count width);

#endif
