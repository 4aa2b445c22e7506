/* The lines of Miller's algorithm on a sextic twist, up to factors that the final exponentiation
 * removes. Nothing here handles infinity or a vertical line: points of order r meet neither. */
#ifndef MOTEBENCH_SEXTIC_LINES_H
#define MOTEBENCH_SEXTIC_LINES_H

#include "motebench/fp12.h"
#include "sextic_twist.h"

/* The running point (x / z, y / z). */
typedef struct {
    fp2 x, y, z;
} twist_projective;

/* Where the lines are evaluated: a point of G1. */
typedef struct {
    fe minus_x, y;
} line_argument;

/* A line's value: single + (pair[0] + pair[1] v) w on a D-type twist, and
 * pair[0] + pair[1] v + single v w on an M-type twist. */
typedef struct {
    fp2 single, pair[2];
} sparse_line;

#define Y_TERM(line) (&(line)->single)
#define X_TERM(line) (&(line)->pair[MB_M_TWIST])
#define CONSTANT_TERM(line) (&(line)->pair[!MB_M_TWIST])

#define tangent_line MB_SYMBOL(tangent_line)
#define chord_line MB_SYMBOL(chord_line)
#define fp12_set_line MB_SYMBOL(fp12_set_line)
#define fp12_mul_line MB_SYMBOL(fp12_mul_line)

/* The tangent at t, evaluated at p. t becomes 2t. Between the first and the last tangent of a run,
 * t may be in a form that only this function knows. */
void tangent_line(sparse_line *line, twist_projective *t, const line_argument *p, bool first,
                  bool last);

/* The chord of t and q, evaluated at p. t becomes t + q, if it `moves`. */
void chord_line(sparse_line *line, twist_projective *t, const twist_point *q,
                const line_argument *p, bool moves);

/* f becomes the line, or is multiplied by it. The second may overwrite the line. */
void fp12_set_line(fp12 *f, const sparse_line *line);
void fp12_mul_line(fp12 *f, sparse_line *line);

#endif
