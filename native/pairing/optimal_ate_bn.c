/* Vercauteren, "Optimal pairings": n + p - p^2 + p^3 = 0 modulo r, for n = 6x + 2. */
#include "miller.h"

void miller_loop(fp12 *f, const ec_point *p, const g2_point *q) {
    miller_state state;
    twist_point term;
    miller_function(f, &state, p, q);
    miller_import(&term, q);
    twist_frobenius(&term, 1);
    miller_add(f, &state, &term, true);
    twist_frobenius(&term, 1);
    fp2_neg(&term.y, &term.y);
    miller_add(f, &state, &term, false);
}
