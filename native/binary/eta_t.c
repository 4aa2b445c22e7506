#include "motebench/eta_t.h"

#include "binary_curve.h"
#include "miller.h"

/* The chord through -P and its last multiple, whose slope is xp + 1:
 * (xp (xp + xq) + xq + yp + yq) + (xp + xq + 1) s + t */
static void chord(fe4 f, const miller_points *at) {
    fe_add(f[1], at->xp, at->xq);
    fe_mul(f[0], f[1], at->xp);
    fe_add(f[0], f[0], at->xq);
    fe_add(f[0], f[0], at->yp);
    fe_add(f[0], f[0], at->yq);
    f[1][0] ^= 1;
    fe_set(f[2], 1);
    fe_set(f[3], 0);
}

/* f = f^((q^2 - 1)(q + 1 - 2^MB_MILLER_STEPS)), for f other than 0. */
static void final_exponentiation(fe4 f, fe4 spare) {
    fe4_make_unitary(f);

    /* Four squarings fix s and t, and from here on the conjugate is the inverse. */
    for (small_count i = 0; i < 4; i++) {
        fe_frobenius(spare[i], f[i], MB_MILLER_STEPS);
    }
    fe4_conjugate(spare);
    fe4_mul(spare, spare, f);
    fe4_frobenius(f);
    fe4_mul(f, f, spare);
}

void eta_t(fe4 e, const ec_point *p, const ec_point *q) {
    union {
        miller_points at;
        fe4 spare;
    } work;

    if (p->infinity || q->infinity) {
        for (small_count i = 0; i < 4; i++) {
            fe_set(e[i], i == 0);
        }
        return;
    }
    fe_copy(work.at.xp, p->x);
    fe_copy(work.at.yp, p->y);
    fe_copy(work.at.xq, q->x);
    fe_copy(work.at.yq, q->y);
    /* x -> x + 1 takes y^2 + y = x^3 + x^2 onto y^2 + y = x^3 + x. */
    work.at.xp[0] ^= MB_CURVE_A2;
    work.at.xq[0] ^= MB_CURVE_A2;

    chord(e, &work.at);
    eta_miller_loop(e, &work.at);
    final_exponentiation(e, work.spare);
}
