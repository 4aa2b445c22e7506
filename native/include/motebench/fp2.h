/* GF(p^2) = GF(p)[i] / (i^2 + MB_FP2_BETA), where MB_FP2_BETA is 1 or 2.
 *
 * Coefficients are elements of prime_field.h, and each function is the namesake of one there. An
 * output may be the same object as an input. Time depends on a value only through fe_inv, and in
 * fp2_sqrt. */
#ifndef MOTEBENCH_FP2_H
#define MOTEBENCH_FP2_H

#include "fp2_constants.h"
#include "motebench/product.h"

typedef struct {
    fe re, im;
} fp2;

typedef struct {
    fe_product re, im;
} fp2_product;

#define fp2_add MB_SYMBOL(fp2_add)
#define fp2_sub MB_SYMBOL(fp2_sub)
#define fp2_neg MB_SYMBOL(fp2_neg)
#define fp2_half MB_SYMBOL(fp2_half)
#define fp2_conjugate MB_SYMBOL(fp2_conjugate)
#define fp2_mul MB_SYMBOL(fp2_mul)
#define fp2_mul_fe MB_SYMBOL(fp2_mul_fe)
#define fp2_mul_flash MB_SYMBOL(fp2_mul_flash)
#define fp2_sqr MB_SYMBOL(fp2_sqr)
#define fp2_inv MB_SYMBOL(fp2_inv)
#define fp2_sqrt MB_SYMBOL(fp2_sqrt)
#define fp2_from_canonical MB_SYMBOL(fp2_from_canonical)
#define fp2_product_add MB_SYMBOL(fp2_product_add)
#define fp2_product_sub MB_SYMBOL(fp2_product_sub)
#define fp2_product_mul MB_SYMBOL(fp2_product_mul)
#define fp2_product_sqr MB_SYMBOL(fp2_product_sqr)
#define fp2_reduce MB_SYMBOL(fp2_reduce)

static inline void fp2_copy(fp2 *c, const fp2 *a) {
    limbs_copy((limb *)c, (const limb *)a, 2 * MB_FIELD_LIMBS);
}

static inline void fp2_load(fp2 *c, const MB_FLASH fp2 *a) {
    limbs_load((limb *)c, (const MB_FLASH limb *)a, 2 * MB_FIELD_LIMBS);
}

static inline void fp2_set_zero(fp2 *c) {
    limbs_clear((limb *)c, 2 * MB_FIELD_LIMBS);
}

static inline void fp2_set_one(fp2 *c) {
    fe_set_one(c->re);
    fe_set_zero(c->im);
}

void fp2_add(fp2 *c, const fp2 *a, const fp2 *b);
void fp2_sub(fp2 *c, const fp2 *a, const fp2 *b);
void fp2_neg(fp2 *c, const fp2 *a);
void fp2_half(fp2 *c, const fp2 *a);

/* c = c^p. */
void fp2_conjugate(fp2 *c);

void fp2_mul(fp2 *c, const fp2 *a, const fp2 *b);
void fp2_mul_flash(fp2 *c, const fp2 *a, const MB_FLASH fp2 *b);
void fp2_sqr(fp2 *c, const fp2 *a);

/* b must not be a coefficient of c. */
void fp2_mul_fe(fp2 *c, const fp2 *a, const fe b);

/* Rejects 0. */
mb_status fp2_inv(fp2 *c, const fp2 *a);

/* Either square root. Rejects a non-square. */
mb_status fp2_sqrt(fp2 *c, const fp2 *a);

void fp2_from_canonical(fp2 *c, const fp2 *a);

void fp2_product_add(fp2_product *c, const fp2_product *a, const fp2_product *b);
void fp2_product_sub(fp2_product *c, const fp2_product *a, const fp2_product *b);
void fp2_product_mul(fp2_product *c, const fp2 *a, const fp2 *b);
void fp2_product_sqr(fp2_product *c, const fp2 *a);

/* It may overwrite a. */
void fp2_reduce(fp2 *c, fp2_product *a);

#endif
