/* Doubling that keeps, in place of x, the term in X of the next line.
 *
 * With e = 3 b' z^2, the tangent at (X, Y) is 2yz Y + u + (y^2 - e), where u = -3x^2 X. With
 * h = (y^2 + e) / 2 and g = (y^2 - 3e) / 2, the double is (2xy g : 3h^2 - g^2 : 4y^3 z), and so the
 * next u is 4u y^2 g^2. Only the last step of a run needs x, and the twist's equation gives
 * x u = -X z (3y^2 - e). No point of order r has x = 0, so u is not 0. */
#include "sextic_lines.h"

static void triple(fp2 *c) {
    fp2 twice;
    fp2_add(&twice, c, c);
    fp2_add(c, c, &twice);
}

/* 3M + 5S in GF(p^2), and one product by an element. */
void tangent_line(sparse_line *line, twist_projective *t, const line_argument *p, bool first,
                  bool last) {
    fp2 yy, g, h, *u = X_TERM(line), *constant = CONSTANT_TERM(line);
    if (first) {
        fp2_sqr(&t->x, &t->x);
        fp2_mul_fe(&t->x, &t->x, p->minus_x);
        triple(&t->x);
    }
    fp2_copy(u, &t->x);
    fp2_sqr(&yy, &t->y);
    fp2_sqr(&g, &t->z);
    fp2_add(&t->z, &t->z, &t->y);
    fp2_sqr(&t->z, &t->z);
    fp2_sub(&t->z, &t->z, &g);
    fp2_sub(&t->z, &t->z, &yy); /* 2yz */
    fp2_mul_fe(Y_TERM(line), &t->z, p->y);
    twist_mul_3b(&h, &g);
    fp2_sub(constant, &yy, &h);
    fp2_add(&h, &h, &yy);
    fp2_half(&h, &h);
    fp2_sub(&g, constant, &h);
    fp2_add(&yy, &yy, &yy);

    if (last) {
        fp2_add(&t->x, &yy, constant);
        fp2_mul(&t->x, &t->x, &g);
        fp2_mul(&t->x, &t->x, &t->z);
        fp2_mul_fe(&t->x, &t->x, p->minus_x);
    }
    fp2_sqr(&g, &g);
    fp2_sqr(&t->y, &h);
    triple(&t->y);
    fp2_sub(&t->y, &t->y, &g);
    fp2_mul(&t->z, &t->z, &yy);
    if (last) { /* x' is known only times u */
        fp2_mul(&t->y, &t->y, u);
        fp2_mul(&t->z, &t->z, u);
    } else {
        fp2_mul(&g, &g, &yy);
        fp2_mul(&t->x, &t->x, &g);
        fp2_add(&t->x, &t->x, &t->x);
    }
}
