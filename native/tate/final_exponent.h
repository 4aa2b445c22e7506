#ifndef MOTEBENCH_TATE_FINAL_EXPONENT_H
#define MOTEBENCH_TATE_FINAL_EXPONENT_H

#include "motebench/quadratic.h"

#define final_exponentiation MB_SYMBOL(final_exponentiation)
#define power_binary MB_SYMBOL(power_binary)
#define power_lucas MB_SYMBOL(power_lucas)

/* f = f^((p^k - 1) / r), in canonical form. f is not 0. With the ate loop, the number of points on
 * the curve takes the place of r. */
void final_exponentiation(ext *f);

/* g = g^exponent, where the exponent is public and its top bit is bit `bits` - 1. Lucas's ladder
 * needs a g of norm 1. */
void power_binary(ext *g, const MB_FLASH limb *exponent, unsigned bits);
void power_lucas(ext *g, const MB_FLASH limb *exponent, unsigned bits);

#endif
