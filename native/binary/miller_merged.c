/* Two steps at once, in ten multiplications instead of fourteen. They come in pairs that have a
 * factor in common. The function with divisor 4(V) + (-4V) - 5(O) replaces two tangents. With
 * u = sqrt(xp), c = xq + u, d = yq + sqrt(yp) and n = xq u = c u + xp, its value is
 *
 *   (g + 1) + (g + h + c + 1) s + (c + s) t,  where g = c d + n^2 + n and h = g + c u + xq^2 + d.
 */
#include "miller.h"

typedef struct {
    fe g, h, c;
    fe2 low, high, product; /* scratch */
} conic;

/* Also takes the points two steps on. */
static void find_conic(conic *by, miller_points *at) {
    limb *d = by->low[0], *u = by->low[1], *n = at->xp;
    limb *cd = by->product[0], *cu = by->product[1];
    fe_sqrt(u, at->xp);
    fe_sqrt(at->yp, at->yp);
    fe_add(by->c, at->xq, u);
    fe_add(d, at->yq, at->yp);
    fe_mul_each(by->product, by->low, by->c);

    fe_add(n, n, cu);
    fe_sqr(by->g, n);
    fe_add(by->g, by->g, n);
    fe_add(by->g, by->g, cd);
    fe_sqr(at->xq, at->xq);
    fe_add(by->h, by->g, cu);
    fe_add(by->h, by->h, at->xq);
    fe_add(by->h, by->h, d);

    fe_sqrt(at->xp, u);
    fe_sqrt(at->yp, at->yp);
    fe_sqr(at->xq, at->xq);
    fe_sqr_times(at->yq, at->yq, 2);
}

/* With fij for fi + fj, the eight products and the new coefficients are
 *
 *   (A0, A1) = (f03, f123) g            f0 = A0 + B1 + C1 + f02
 *   (B0, B1) = (f02, f13) (g + c + 1)   f1 = A1 + B0 + B1 + C0 + f13
 *   (C0, C1) = (f01, f1) h              f2 = A0 + B0 + D1 + f01
 *   (D0, D1) = (f23, f3) (h + c)        f3 = A1 + B1 + D0 + f0
 */
static void multiply_by_conic(fe4 f, conic *by) {
    fe *low = by->low, *high = by->high, *product = by->product;
    fe_add(low[0], f[0], f[2]);
    fe_add(low[1], f[1], f[3]);
    fe_add(high[0], f[0], f[3]);
    fe_add(high[1], low[1], f[2]);
    fe_mul_each(high, high, by->g);

    fe_add(by->g, by->g, by->c);
    by->g[0] ^= 1;
    fe_mul_each(product, low, by->g);
    fe_add(low[0], low[0], high[0]);
    fe_add(low[0], low[0], product[1]);
    fe_add(high[1], high[1], product[1]);
    fe_add(low[1], low[1], high[1]);
    fe_add(low[1], low[1], product[0]);
    fe_add(high[0], high[0], product[0]);
    fe_add(high[1], high[1], f[0]);

    fe_add(f[0], f[0], f[1]);
    fe_add(high[0], high[0], f[0]);
    fe_mul_each(product, f, by->h);
    fe_add(f[0], low[0], product[1]);
    fe_add(f[1], low[1], product[0]);

    fe_add(f[2], f[2], f[3]);
    fe_add(by->h, by->h, by->c);
    fe_mul_each(product, f + 2, by->h);
    fe_add(f[2], high[0], product[1]);
    fe_add(f[3], high[1], product[0]);
}

void eta_miller_loop(fe4 f, miller_points *at) {
    conic by;
    for (unsigned left = MB_MILLER_STEPS / 2; left; left--) {
        find_conic(&by, at);
        multiply_by_conic(f, &by);
    }
}
