/* A sum of products in GF(p), whose reduction may still be due.
 *
 * With lazy reduction it is a double-width number below p * R, and a whole sum is reduced at once.
 * Otherwise it is an element, which takes half the RAM. The towers are written once, for both. */
#ifndef MOTEBENCH_PRODUCT_H
#define MOTEBENCH_PRODUCT_H

#include "motebench/prime_field.h"

/* The output of product_mul or product_sqr must not overlap an input. product_reduce may overwrite
 * its input. */
#if MB_LAZY_REDUCTION
typedef fe_wide fe_product;
#define product_mul int_mul
#define product_sqr int_sqr
#define product_add wide_add
#define product_sub wide_sub
#define product_reduce fe_reduce
#else
typedef fe fe_product;
#define product_mul fe_mul
#define product_sqr fe_sqr
#define product_add fe_add
#define product_sub fe_sub
#define product_reduce fe_copy
#endif

#endif
