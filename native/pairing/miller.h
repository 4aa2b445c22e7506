/* Miller's algorithm on a sextic twist. Each variant of the pairing is a miller_loop built on it.
 */
#ifndef MOTEBENCH_MILLER_H
#define MOTEBENCH_MILLER_H

#include "motebench/ate.h"
#include "sextic_lines.h"

typedef struct {
    line_argument p;
    twist_projective t;
} miller_state;

#define miller_import MB_SYMBOL(miller_import)
#define miller_restart MB_SYMBOL(miller_restart)
#define miller_function MB_SYMBOL(miller_function)
#define miller_add MB_SYMBOL(miller_add)
#define miller_position MB_SYMBOL(miller_position)

void miller_import(twist_point *r, const g2_point *q);

/* T = q. */
void miller_restart(miller_state *state, const twist_point *q);

/* f = f_{n,Q}(P) and T = nQ, for the variant's own n, whose digits are MB_MILLER_DIGITS. */
void miller_function(fp12 *f, miller_state *state, const ec_point *p, const g2_point *q);

/* Multiplies f by the chord of T and q, and adds q to T if it `moves`, as the last need not. */
void miller_add(fp12 *f, miller_state *state, const twist_point *q, bool moves);

/* r = T, for one inversion. */
void miller_position(twist_point *r, const miller_state *state);

#endif
