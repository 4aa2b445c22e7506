#include "twist_lines.h"
#include "curve/weierstrass.h"

void twist_start(twist_state *t, const ec_point *p, const g2_point *q) {
    half_from_canonical(&t->x, q->x);
    half_from_canonical(&t->y, q->y);
    fe_set_one(t->zz);
    fe_half(t->zz, t->zz);
    fe_from_canonical(t->px, p->x);
    fe_half(t->px, t->px);
    fe_from_canonical(t->py, p->y);
    fe_half(t->py, t->py);
}

/* P's order is odd, so py is not 0. */
void twist_record(twist_addend *q, const twist_state *t) {
    fe of_both, inverse;
    fe_mul(of_both, t->zz, t->py);
    fe_inv(of_both, of_both);
    fe_mul(inverse, of_both, t->py);
    half_mul_fe(&q->x, &t->x, inverse);
    fe_mul(inverse, of_both, t->zz);
    half_mul_fe(&q->y, &t->y, inverse);
}

/* c -= a b. */
static void subtract_multiple(half_product *c, const half *a, const fe b) {
    fe_product term;
    EACH_POWER_OF_U(j) {
        product_mul(term, a->c[j], b);
        product_sub(c->c[j], c->c[j], term);
    }
}

/* Turns the fraction slope / run into slope / norm, with the norm in GF(p). Overwrites run. */
static void rationalise(half *slope, fe norm, half *run) {
    fe_product sum, term;
    product_sqr(sum, run->c[0]);
    product_sqr(term, run->c[1]);
    product_add(sum, sum, term);
    product_add(sum, sum, term);
    product_reduce(norm, sum);
    fe_neg(run->c[1], run->c[1]);
    half_mul(slope, slope, run);
}

/* Moves T along the line of this rise and run, to a z that makes the slope whole. The line's other
 * point is at other_x, or is T if that is null. `line` holds the rise, and run is overwritten. */
static void follow(half *line, twist_state *t, half *run, const half *other_x) {
    half *slope = line, *old_x = run;
    half_product sum;
    fe square, cube;
    rationalise(slope, cube, run);
    fe_sqr(square, cube);
    fe_mul(cube, cube, square);
    fe_mul(t->zz, t->zz, square);
    fe_mul(t->px, t->px, square);
    fe_mul(t->py, t->py, cube);
    half_mul_fe(old_x, &t->x, square);

    half_product_sqr(&sum, slope);
    if (other_x)
        subtract_multiple(&sum, other_x, square);
    half_reduce(&t->x, &sum);
    half_sub(&t->x, &t->x, old_x); /* x' = slope^2 - x1 - x2 */
    if (!other_x)
        half_sub(&t->x, &t->x, old_x);

    half_sub(run, old_x, &t->x);
    half_product_mul(&sum, slope, run);
    subtract_multiple(&sum, &t->y, cube);
    half_reduce(&t->y, &sum); /* y' = slope (x1 - x') - y1 */

    /* The line passes through (x', -y'). */
    fe_copy(run->c[0], t->x.c[0]);
    fe_add(run->c[1], t->x.c[1], t->px);
    half_mul(line, slope, run);
    half_add(line, line, &t->y);
}

/* 3x^2 + (a / u^2) z^4 = 3x^2 - 2a zz^2. */
static void tangent_rise(half *rise, half *scratch, const twist_state *t) {
    static const MB_FLASH limb a[] = MB_CURVE_A;
    half_product square;
    fe_product term;
    half_product_sqr(&square, &t->x);
    if (MB_CURVE_A_FORM == A_IS_MINUS_3) {
        product_sqr(term, t->zz);
        product_add(square.c[0], square.c[0], term);
        product_add(square.c[0], square.c[0], term);
    }
    half_reduce(scratch, &square);
    half_add(rise, scratch, scratch);
    half_add(rise, rise, scratch);
    if (MB_CURVE_A_FORM != A_IS_MINUS_3) {
        limb *product = scratch->c[0];
        fe_sqr(product, t->zz);
        fe_mul_flash(product, product, a);
        fe_double(product, product);
        fe_sub(rise->c[0], rise->c[0], product);
    }
}

void twist_double(half *line, twist_state *t) {
    half run;
    tangent_rise(line, &run, t);
    half_add(&run, &t->y, &t->y);
    follow(line, t, &run, NULL);
}

void twist_add(half *line, twist_state *t, const twist_addend *q, bool subtract) {
    half x, run;
    half_mul_fe(&x, &q->x, t->zz);
    half_mul_fe(line, &q->y, t->py);
    if (subtract)
        half_add(line, &t->y, line);
    else
        half_sub(line, &t->y, line);
    half_sub(&run, &t->x, &x);
    follow(line, t, &run, &x);
}
