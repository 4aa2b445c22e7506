/* Products in GF(p^6) by Toom and Cook's method, and in GF(p^12) with twelve reductions.
 *
 * The method is transposed: b is interpolated before the products, so that the divisions by 2 and
 * most of the additions are of elements and not of their double-width products.
 * M is a multiplication in GF(p^2). */
#include "motebench/fp12.h"
#include "motebench/wipe.h"

/* 5M. Coefficient j of the product is h[j] a2 + h[j + 1] a1 + h[j + 2] a0, where h is
 * (xi b1, xi b2, b0, b1, b2). Weights w(x) at x = 1, -1, i and 0 make h[n] the sum of w(x) x^n,
 * with w(infinity) added to h[4]. The coefficient is then the sum of x^j w(x) A(x), where A(x) = a2
 * + a1 x + a0 x^2. */
static void fp6_product_mul(fp6_product *c, const fp6 *a, const fp6 *b) {
    const fp2 *a0 = &a->c[0], *a1 = &a->c[1], *a2 = &a->c[2];
    const fp2 *b0 = &b->c[0], *b1 = &b->c[1], *b2 = &b->c[2];
    fp2_product *c0 = &c->c[0], *c1 = &c->c[1], *c2 = &c->c[2];
    union {
        fp2 weights[2];
        fp2_product product;
    } t;
    fp2 x, w, *plus = &t.weights[0], *minus = &t.weights[1];
    fp2 *even = (fp2 *)c1; /* borrowed until its own product comes */

    fp2_add_xi(minus, b1, b2);
    fp2_half(minus, minus); /* w(1) - w(-1) */
    fe_sub(w.re, minus->im, b1->im);
    fe_sub(w.im, b1->re, minus->re); /* w(i) */
    fp2_sub(&x, a2, a0);
    fe_sub(x.re, x.re, a1->im);
    fe_add(x.im, x.im, a1->re); /* A(i) */
    fp2_product_mul(c2, &x, &w);

    fp2_add(plus, b0, &w); /* w(1) + w(-1) */
    fp2_add(&w, &w, plus); /* w(1) + w(-1) + w(i) */
    fp2_add(plus, plus, minus);
    fp2_half(plus, plus);
    fp2_sub(minus, plus, minus);
    fp2_add(even, a0, a2);
    fp2_add(&x, even, a1);
    fp2_product_mul(c0, &x, plus);
    fp2_sub(&x, even, a1);
    fp2_product_mul(c1, &x, minus);

    fp2_product_sub(&t.product, c0, c1);
    fp2_product_add(c0, c0, c1);
    product_sub(c1->re, t.product.re, c2->im);
    product_add(c1->im, t.product.im, c2->re);
    fp2_product_sub(&t.product, c0, c2);
    fp2_product_add(c0, c0, c2);

    fp2_sub(&x, b2, &w); /* w(infinity) */
    fp2_product_mul(c2, a0, &x);
    fp2_product_add(c2, c2, &t.product);
    fp2_mul_xi(&x, b1);
    fp2_sub(&x, &x, &w); /* w(0) */
    fp2_product_mul(&t.product, a2, &x);
    fp2_product_add(c0, c0, &t.product);
}

void fp6_mul(fp6 *c, const fp6 *a, const fp6 *b) {
    fp6_product product;
    fp6_product_mul(&product, a, b);
    for (small_count i = 0; i < 3; i++)
        fp2_reduce(&c->c[i], &product.c[i]);
}

/* 4M. The products at 1 and -1 give c1 and s = a0 b0 + a1 b1. Then c2 = s + (a2 - a0) b0 and
 * c0 = s + (xi a2 - a1) b1. */
void fp6_product_mul_linear(fp6_product *c, const fp6 *a, const fp2 b[2]) {
    const fp2 *a0 = &a->c[0], *a1 = &a->c[1], *a2 = &a->c[2];
    fp2_product *c0 = &c->c[0], *c1 = &c->c[1], *c2 = &c->c[2];
    union {
        fp2 weight;
        fp2_product product;
    } t;
    fp2 x;
    fp2_add(&t.weight, &b[0], &b[1]);
    fp2_half(&t.weight, &t.weight);
    fp2_add(&x, a0, a1);
    fp2_product_mul(c0, &x, &t.weight);
    fp2_sub(&t.weight, &t.weight, &b[1]);
    fp2_sub(&x, a0, a1);
    fp2_product_mul(c2, &x, &t.weight);
    fp2_product_sub(c1, c0, c2);
    fp2_product_add(c0, c0, c2);

    fp2_sub(&x, a2, a0);
    fp2_product_mul(c2, &x, &b[0]);
    fp2_product_add(c2, c2, c0);
    fp2_mul_xi(&x, a2);
    fp2_sub(&x, &x, a1);
    fp2_product_mul(&t.product, &x, &b[1]);
    fp2_product_add(c0, c0, &t.product);
}

/* c = cb, by the three products of fp12_differences. b must not be c. */
static MB_OWN_FRAME void mul_in_place(fp12 *c, const fp12 *b) {
    fp6_product shared;
    union {
        fp6 sum;
        fp6_product product;
    } t;
    fp6_add(&t.sum, &b->c[0], &b->c[1]);
    fp6_product_mul(&shared, &c->c[0], &t.sum);
    fp12_differences(c);
    for (small_count i = 0; i < 2; i++) {
        fp6_product_mul(&t.product, &c->c[i], &b->c[!i]);
        fp6_reduce_sum(&c->c[i], &t.product, &shared);
    }
}

void fp12_mul(fp12 *c, const fp12 *a, const fp12 *b) {
    if (a == b) {
        fp12_sqr(c, a);
        return;
    }
    if (c != a && c != b)
        fp12_copy(c, a);
    mul_in_place(c, c == b ? a : b);
}
