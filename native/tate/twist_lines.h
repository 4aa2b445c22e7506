/* The steps of Miller's algorithm on G2, for k = 4. Each moves T and gives the value at P of the
 * line that it moved along, up to a factor in GF(p^2).
 *
 * T is in Jacobian coordinates whose z stays in GF(p), since a slope's denominator can be replaced
 * by its norm. Powers of z then cost one product where they would cost three. */
#ifndef MOTEBENCH_TWIST_LINES_H
#define MOTEBENCH_TWIST_LINES_H

#include "motebench/tate.h"

/* T = (x / z^2, y / z^3). On the twist, and at the same z, P is (-px u, py w). */
typedef struct {
    half x, y;
    fe zz;     /* z^2 / 2 */
    fe px, py; /* P's x times z^2 / 2, and its y times z^3 / 2 */
} twist_state;

/* A point which at any z is (x zz, y py). */
typedef struct {
    half x, y;
} twist_addend;

#define twist_start MB_SYMBOL(twist_start)
#define twist_record MB_SYMBOL(twist_record)
#define twist_double MB_SYMBOL(twist_double)
#define twist_add MB_SYMBOL(twist_add)

/* T = q. Both points are finite. */
void twist_start(twist_state *t, const ec_point *p, const g2_point *q);

/* q = T. */
void twist_record(twist_addend *q, const twist_state *t);

/* The line's value is `line` + py w, with the new py. */
void twist_double(half *line, twist_state *t);

/* T += q, or T -= q. T is neither q nor -q. */
void twist_add(half *line, twist_state *t, const twist_addend *q, bool subtract);

#endif
