/* GF(p^6) = GF(p^2)[v] / (v^3 - xi), where i^2 = -1 and xi = MB_XI_REAL + i.
 *
 * An output may be the same object as an input unless the function says otherwise. */
#ifndef MOTEBENCH_FP6_H
#define MOTEBENCH_FP6_H

#include "fp12_constants.h"
#include "motebench/fp2.h"

typedef struct {
    fp2 c[3];
} fp6;

typedef struct {
    fp2_product c[3];
} fp6_product;

#define fp2_add_xi MB_SYMBOL(fp2_add_xi)
#define fp2_product_add_xi MB_SYMBOL(fp2_product_add_xi)
#define fp2_mul_xi MB_SYMBOL(fp2_mul_xi)
#define fp6_add MB_SYMBOL(fp6_add)
#define fp6_sub MB_SYMBOL(fp6_sub)
#define fp6_add_v MB_SYMBOL(fp6_add_v)
#define fp6_mul MB_SYMBOL(fp6_mul)
#define fp6_inv MB_SYMBOL(fp6_inv)
#define fp6_product_mul_linear MB_SYMBOL(fp6_product_mul_linear)
#define fp6_reduce_sum MB_SYMBOL(fp6_reduce_sum)

/* c = xi a, and c = a + xi b. What xi multiplies must not be c. */
void fp2_mul_xi(fp2 *c, const fp2 *a);
void fp2_add_xi(fp2 *c, const fp2 *a, const fp2 *b);
void fp2_product_add_xi(fp2_product *c, const fp2_product *a, const fp2_product *b);

void fp6_add(fp6 *c, const fp6 *a, const fp6 *b);
void fp6_sub(fp6 *c, const fp6 *a, const fp6 *b);

/* c = a + v b, where b is not c. */
void fp6_add_v(fp6 *c, const fp6 *a, const fp6 *b);

void fp6_mul(fp6 *c, const fp6 *a, const fp6 *b);

/* Rejects 0. c must not be a. */
mb_status fp6_inv(fp6 *c, const fp6 *a);

/* c = a (b[0] + b[1] v). */
void fp6_product_mul_linear(fp6_product *c, const fp6 *a, const fp2 b[2]);

/* c = a + b, reduced. It overwrites a. */
void fp6_reduce_sum(fp6 *c, fp6_product *a, const fp6_product *b);

#endif
