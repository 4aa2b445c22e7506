/* Lee, Lee and Park, "Efficient and generalized pairing computation on abelian varieties". With
 * n = 6x + 2 and f = f_{n,Q}, it is f (f l_{nQ,Q})^p l_{p(n + 1)Q,nQ}. */
#include "miller.h"

void miller_loop(fp12 *f, const ec_point *p, const g2_point *q) {
    miller_state state;
    twist_point multiple, term;
    fp12 first;
    miller_function(&first, &state, p, q);
    miller_position(&multiple, &state);

    fp12_copy(f, &first);
    miller_import(&term, q);
    miller_add(f, &state, &term, true);
    fp12_frobenius(f, 1);
    fp12_mul(f, f, &first);

    /* Frobenius of a projective point: x and y as for an affine one, and z conjugated. */
    twist_frobenius((twist_point *)&state.t, 1);
    fp2_conjugate(&state.t.z);
    miller_add(f, &state, &multiple, false);
}
