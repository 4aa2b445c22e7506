/* Nogami et al., "Integer variable chi-based ate pairing", as in Gouvea and Lopez's Algorithm 3,
 * whose lines 7 to 9 must multiply rather than assign: -6x = 1 + p + p^3 + p^10 modulo r. */
#include "miller.h"

/* f = f^(1 + p + p^3 + p^10), where p^10 = p^4 p^6. */
static void add_frobenius_powers(fp12 *f) {
    fp12 power;
    fp12_copy(&power, f);
    fp12_frobenius(&power, 1);
    fp12_mul(f, f, &power);
    fp12_frobenius(&power, 2);
    fp12_mul(f, f, &power);
    fp12_frobenius(&power, 1);
    fp12_mul_conjugate(f, &power);
}

void miller_loop(fp12 *f, const ec_point *p, const g2_point *q) {
    miller_state state;
    twist_point term, first_sum;
    miller_function(f, &state, p, q); /* n = -x */
    add_frobenius_powers(f);

    miller_position(&term, &state);
    twist_frobenius(&term, 1);
    miller_add(f, &state, &term, true);
    miller_position(&first_sum, &state); /* (1 + p) nQ */

    twist_frobenius(&term, 2);
    miller_restart(&state, &term);
    twist_frobenius(&term, 1);
    fp2_neg(&term.y, &term.y);
    miller_add(f, &state, &term, true); /* T = (p^3 + p^10) nQ */
    miller_add(f, &state, &first_sum, false);
}
