/* Section 4 of Aranha, Karabina, Longa, Gebotys and Lopez, "Faster explicit formulas for computing
 * pairings over ordinary curves". The point is scaled by 4, which spares two halvings. */
#include "sextic_lines.h"

static void triple(fp2 *c, const fp2 *a) {
    fp2_add(c, a, a);
    fp2_add(c, c, a);
}

/* c = 2cb = (c + b)^2 - c^2 - b^2. */
static void double_product(fp2 *c, const fp2 *b, const fp2 *cc, const fp2 *bb) {
    fp2_add(c, c, b);
    fp2_sqr(c, c);
    fp2_sub(c, c, cc);
    fp2_sub(c, c, bb);
}

/* 2M + 7S in GF(p^2), and two products by an element. With e = 3 b' z^2, the line at (X, Y) is
 * 2yz Y - 3x^2 X + (y^2 - e). */
void tangent_line(sparse_line *line, twist_projective *t, const line_argument *p, bool first,
                  bool last) {
    fp2 yy, e, s;
    (void)first, (void)last;
    fp2_sqr(&yy, &t->y);
    fp2_sqr(&s, &t->x);
    triple(&e, &s);
    fp2_mul_fe(X_TERM(line), &e, p->minus_x);
    double_product(&t->x, &t->y, &s, &yy);
    fp2_sqr(&s, &t->z);
    twist_mul_3b(&e, &s);
    double_product(&t->z, &t->y, &s, &yy);
    fp2_mul_fe(Y_TERM(line), &t->z, p->y);
    fp2_sub(CONSTANT_TERM(line), &yy, &e);

    triple(&s, &e);
    fp2_add(&t->y, &yy, &s);
    fp2_sub(&s, &yy, &s);
    fp2_mul(&t->x, &t->x, &s); /* x' = 2xy (y^2 - 3e) */
    fp2_add(&e, &e, &e);
    fp2_sqr(&e, &e);
    triple(&s, &e);
    fp2_sqr(&t->y, &t->y);
    fp2_sub(&t->y, &t->y, &s); /* y' = (y^2 + 3e)^2 - 12 e^2 */
    fp2_mul(&t->z, &t->z, &yy);
    fp2_add(&t->z, &t->z, &t->z);
    fp2_add(&t->z, &t->z, &t->z); /* z' = 8 y^3 z */
}
