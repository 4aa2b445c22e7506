#include "motebench/fp6.h"

void fp2_mul_xi(fp2 *c, const fp2 *a) {
    fe_sub(c->re, a->re, a->im);
    fe_add(c->im, a->re, a->im);
    for (int i = 1; i < MB_XI_REAL; i++)
        fp2_add(c, c, a);
}

void fp2_add_xi(fp2 *c, const fp2 *a, const fp2 *b) {
    fe_sub(c->re, a->re, b->im);
    fe_add(c->im, a->im, b->re);
    for (int i = 0; i < MB_XI_REAL; i++)
        fp2_add(c, c, b);
}

void fp2_product_add_xi(fp2_product *c, const fp2_product *a, const fp2_product *b) {
    product_sub(c->re, a->re, b->im);
    product_add(c->im, a->im, b->re);
    for (int i = 0; i < MB_XI_REAL; i++)
        fp2_product_add(c, c, b);
}

void fp6_add(fp6 *c, const fp6 *a, const fp6 *b) {
    for (small_count i = 0; i < 3; i++)
        fp2_add(&c->c[i], &a->c[i], &b->c[i]);
}

void fp6_sub(fp6 *c, const fp6 *a, const fp6 *b) {
    for (small_count i = 0; i < 3; i++)
        fp2_sub(&c->c[i], &a->c[i], &b->c[i]);
}

void fp6_add_v(fp6 *c, const fp6 *a, const fp6 *b) {
    fp2_add_xi(&c->c[0], &a->c[0], &b->c[2]);
    fp2_add(&c->c[1], &a->c[1], &b->c[0]);
    fp2_add(&c->c[2], &a->c[2], &b->c[1]);
}

void fp6_reduce_sum(fp6 *c, fp6_product *a, const fp6_product *b) {
    for (small_count i = 0; i < 3; i++) {
        fp2_product_add(&a->c[i], &a->c[i], &b->c[i]);
        fp2_reduce(&c->c[i], &a->c[i]);
    }
}

/* The adjugate over the norm: Scott, "Implementing cryptographic pairings". */
mb_status fp6_inv(fp6 *c, const fp6 *a) {
    const fp2 *a0 = &a->c[0], *a1 = &a->c[1], *a2 = &a->c[2];
    fp2 *c0 = &c->c[0], *c1 = &c->c[1], *c2 = &c->c[2];
    fp2 norm, t, xi_a2;
    fp2_mul_xi(&xi_a2, a2);

    fp2_sqr(c0, a0); /* c0 = a0^2 - xi a1 a2 */
    fp2_mul(&t, a1, &xi_a2);
    fp2_sub(c0, c0, &t);
    fp2_mul(c1, a2, &xi_a2); /* c1 = xi a2^2 - a0 a1 */
    fp2_mul(&t, a0, a1);
    fp2_sub(c1, c1, &t);
    fp2_sqr(c2, a1); /* c2 = a1^2 - a0 a2 */
    fp2_mul(&t, a0, a2);
    fp2_sub(c2, c2, &t);

    fp2_mul(&norm, a0, c0); /* norm = a0 c0 + xi a2 c1 + xi a1 c2 */
    fp2_mul(&t, &xi_a2, c1);
    fp2_add(&norm, &norm, &t);
    fp2_mul(&t, a1, c2);
    fp2_add_xi(&norm, &norm, &t);

    mb_status status = fp2_inv(&norm, &norm);
    for (small_count i = 0; i < 3; i++)
        fp2_mul(&c->c[i], &c->c[i], &norm);
    return status;
}
