/* Squaring in the cyclotomic subgroup of GF(p^12).
 *
 * Write an element as a + b w + c w^2 over GF(p^4) = GF(p^2)[s], where s = w^3, and let ' negate s.
 * Its square is (3a^2 - 2a') + (3s c^2 + 2b') w + (3b^2 - 2c') w^2: Granger and Scott, "Faster
 * squaring in the cyclotomic subgroup of sixth degree extensions". The new b and c do not depend on
 * a, so a long run leaves it out: Karabina, "Squaring in cyclotomic subgroups". */
#include "motebench/fp12.h"
#include "motebench/wipe.h"

/* A shorter run does not repay the inversion that recovers a. */
#define SHORTEST_COMPRESSED_RUN 6

/* square = (low + high s)^2, by three squares in GF(p^2). */
static void fp4_sqr_by_six(fp2 square[2], const fp2 *low, const fp2 *high) {
    fp2_product low_squared, high_squared, cross;
    fp2_add(&square[1], low, high);
    fp2_product_sqr(&cross, &square[1]);
    fp2_product_sqr(&low_squared, low);
    fp2_product_sqr(&high_squared, high);
    fp2_product_sub(&cross, &cross, &low_squared);
    fp2_product_sub(&cross, &cross, &high_squared);
    fp2_product_add_xi(&low_squared, &low_squared, &high_squared);
    fp2_reduce(&square[0], &low_squared);
    fp2_reduce(&square[1], &cross);
}

static void real_part_of_square(fe_product c, const fp2 *a) {
    fe sum, difference;
    fe_add(sum, a->re, a->im);
    fe_sub(difference, a->re, a->im);
    product_mul(c, sum, difference);
}

/* The same by five products in GF(p), where s^2 = 1 + i. With high = c + d i, and the square
 * (y0 + y1 i) + (y2 + y3 i) s,
 *
 *   Re (low +- high)^2                 = y0 + 2cd +- y2
 *   Im (low +- (1 + i/2) high)^2 / 2   = y1/2 - cd/4 +- (y3/2 + y2/4)
 *
 * Each left side is one product, and cd is the fifth. */
static void fp4_sqr_by_five(fp2 square[2], const fp2 *low, const fp2 *high) {
    fe_product re_plus, re_minus, im_plus, im_minus, t;
    fp2 *z = &square[0], *half = &square[1];
    fp2_half(half, high);

    fp2_add(z, low, high);
    real_part_of_square(re_plus, z);
    fe_sub(z->re, z->re, half->im);
    fe_add(z->im, z->im, half->re);
    product_mul(im_plus, z->re, z->im);

    fp2_sub(z, low, high);
    real_part_of_square(re_minus, z);
    fe_add(z->re, z->re, half->im);
    fe_sub(z->im, z->im, half->re);
    product_mul(im_minus, z->re, z->im);

    limb *y0 = square[0].re, *y1 = square[0].im, *y2 = square[1].re, *y3 = square[1].im;
    product_mul(t, half->re, high->im); /* cd/2 */
    product_sub(re_plus, re_plus, re_minus);
    product_reduce(y2, re_plus);
    fe_half(y2, y2);
    product_sub(re_plus, im_plus, im_minus);
    product_reduce(y3, re_plus);
    fe_half(y0, y2);
    fe_sub(y3, y3, y0);
    product_add(im_plus, im_plus, im_minus);
    product_add(im_plus, im_plus, t);
    product_reduce(y1, im_plus);
    product_add(t, t, t);
    product_add(t, t, t);
    product_sub(re_minus, re_minus, t);
    product_reduce(y0, re_minus);
    fe_add(y0, y0, y2);
}

static void fp4_sqr(fp2 square[2], const fp2 *low, const fp2 *high) {
    if (MB_XI_REAL == 1)
        fp4_sqr_by_five(square, low, high);
    else
        fp4_sqr_by_six(square, low, high);
}

/* c = 3 square - 2c. */
static void triple_minus_double(fp2 *c, const fp2 *square) {
    fp2_sub(c, square, c);
    fp2_add(c, c, c);
    fp2_add(c, c, square);
}

/* c = 3 square + 2c. */
static void triple_plus_double(fp2 *c, const fp2 *square) {
    fp2_add(c, c, square);
    fp2_add(c, c, c);
    fp2_add(c, c, square);
}

static void square_a(fp12 *f) {
    fp2 square[2];
    fp4_sqr(square, fp12_term(f, 0), fp12_term(f, 3));
    triple_minus_double(fp12_term(f, 0), &square[0]);
    triple_plus_double(fp12_term(f, 3), &square[1]);
}

static void square_b_and_c(fp12 *f) {
    fp2 b_squared[2], c_squared[2];
    fp4_sqr(b_squared, fp12_term(f, 1), fp12_term(f, 4));
    fp4_sqr(c_squared, fp12_term(f, 2), fp12_term(f, 5));
    triple_minus_double(fp12_term(f, 2), &b_squared[0]);
    triple_plus_double(fp12_term(f, 5), &b_squared[1]);
    triple_minus_double(fp12_term(f, 4), &c_squared[0]);
    fp2_mul_xi(&c_squared[0], &c_squared[1]);
    triple_plus_double(fp12_term(f, 1), &c_squared[0]);
}

/* Karabina's theorem 3.1, with a = a0 + a1 s and so on: a1 = (3 c0^2 + xi c1^2 - 2 b1) / 4 b0, or
 * 2 c0 c1 / b1 if b0 = 0. Only the element 1 has b = 0, and there c = 0 makes a1 = 0. */
static MB_OWN_FRAME void recover_a1(fp12 *f) {
    const fp2 *b0 = fp12_term(f, 1), *b1 = fp12_term(f, 4);
    const fp2 *c0 = fp12_term(f, 2), *c1 = fp12_term(f, 5);
    fp2 *top = fp12_term(f, 3), *bottom = fp12_term(f, 0);
    if (fe_is_zero(b0->re) && fe_is_zero(b0->im)) {
        fp2_mul(top, c0, c1);
        fp2_add(top, top, top);
        fp2_copy(bottom, b1);
    } else {
        fp2_product sum, square;
        fp2_product_sqr(&square, c0);
        fp2_product_add(&sum, &square, &square);
        fp2_product_add(&sum, &sum, &square);
        fp2_product_sqr(&square, c1);
        fp2_product_add_xi(&sum, &sum, &square);
        fp2_reduce(top, &sum);
        fp2_sub(top, top, b1);
        fp2_sub(top, top, b1);
        fp2_add(bottom, b0, b0);
        fp2_add(bottom, bottom, bottom);
    }
    if (fp2_inv(bottom, bottom) == MB_OK)
        fp2_mul(top, top, bottom);
}

/* a0 = xi (2 a1^2 + b0 c1 - 3 b1 c0) + 1. */
static MB_OWN_FRAME void recover_a0(fp12 *f) {
    fp2 *a0 = fp12_term(f, 0), t;
    const fp2 *b1 = fp12_term(f, 4);
    fp2_product sum, product;
    fp2_product_sqr(&sum, fp12_term(f, 3));
    fp2_product_add(&sum, &sum, &sum);
    fp2_product_mul(&product, fp12_term(f, 1), fp12_term(f, 5));
    fp2_product_add(&sum, &sum, &product);
    fp2_add(&t, b1, b1);
    fp2_add(&t, &t, b1);
    fp2_product_mul(&product, &t, fp12_term(f, 2));
    fp2_product_sub(&sum, &sum, &product);
    fp2_reduce(&t, &sum);
    fp2_set_one(a0);
    fp2_add_xi(a0, a0, &t);
}

void cyclotomic_sqr(fp12 *c, small_count times) {
    bool compressed = MB_COMPRESSED_SQUARING && times >= SHORTEST_COMPRESSED_RUN;
    while (times--) {
        square_b_and_c(c);
        if (!compressed)
            square_a(c);
    }
    if (compressed) {
        recover_a1(c);
        recover_a0(c);
    }
}
