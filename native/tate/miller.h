/* Miller's algorithm for the Tate pairing. Its values matter only up to a factor in the lower half
 * of the field, which the final exponentiation removes. So vertical lines are left out: Barreto,
 * Kim, Lynn and Scott, "Efficient algorithms for pairing-based cryptosystems", 2002. */
#ifndef MOTEBENCH_TATE_MILLER_H
#define MOTEBENCH_TATE_MILLER_H

#include "lines.h"
#include "motebench/tate.h"

/* A line's value at Q is rise * per_rise + offset * per_offset + run * w. */
typedef struct {
    half per_rise, per_offset;
    ec_projective t;
} miller_state;

#define miller_aim MB_SYMBOL(miller_aim)
#define miller_double MB_SYMBOL(miller_double)
#define miller_add MB_SYMBOL(miller_add)
#define miller_loop MB_SYMBOL(miller_loop)

/* Sets Q, which is finite, and leaves T alone. */
void miller_aim(miller_state *state, const g2_point *q);

/* Squares f, multiplies it by the tangent at T, and doubles T. */
void miller_double(ext *f, miller_state *state);

/* Multiplies f by the chord of T and p, and adds p to T. */
void miller_add(ext *f, miller_state *state, const ec_affine *p);

/* What final_exponentiation turns into the pairing of two finite points. The option tate_loop
 * chooses it: f = f_{r,P}(Q) for any Q on the twist, but for the ate loop, which needs Q in G2. */
void miller_loop(ext *f, const ec_point *p, const g2_point *q);

#endif
