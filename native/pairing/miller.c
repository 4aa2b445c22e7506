#include "miller.h"
#include "miller_constants.h"
#include "motebench/wipe.h"

void miller_import(twist_point *r, const g2_point *q) {
    fp2_from_canonical(&r->x, (const fp2 *)q->x);
    fp2_from_canonical(&r->y, (const fp2 *)q->y);
}

void miller_restart(miller_state *state, const twist_point *q) {
    fp2_copy(&state->t.x, &q->x);
    fp2_copy(&state->t.y, &q->y);
    fp2_set_one(&state->t.z);
}

/* Each line is in a frame of its own, since the square of f needs the RAM. */
MB_OWN_FRAME void miller_add(fp12 *f, miller_state *state, const twist_point *q, bool moves) {
    sparse_line line;
    chord_line(&line, &state->t, q, &state->p, moves);
    fp12_mul_line(f, &line);
}

static const MB_FLASH int8_t digits[] = MB_MILLER_DIGITS; /* of |n|, from the leading 1 */

static MB_OWN_FRAME void miller_double(fp12 *f, miller_state *state, small_count i) {
    sparse_line line;
    tangent_line(&line, &state->t, &state->p, digits[i - 1], digits[i] || i == sizeof digits - 1);
    if (i == 1)
        fp12_set_line(f, &line);
    else
        fp12_mul_line(f, &line);
}

void miller_function(fp12 *f, miller_state *state, const ec_point *p, const g2_point *q) {
    twist_point term;
    fe_from_canonical(state->p.minus_x, p->x);
    fe_neg(state->p.minus_x, state->p.minus_x);
    fe_from_canonical(state->p.y, p->y);
    miller_import(&term, q);
    miller_restart(state, &term);

    int8_t sign = 1; /* term = sign Q */
    for (small_count i = 1; i < sizeof digits; i++) {
        if (i > 1)
            fp12_sqr(f, f);
        miller_double(f, state, i);
        if (!digits[i])
            continue;
        if (digits[i] != sign)
            fp2_neg(&term.y, &term.y);
        sign = digits[i];
        miller_add(f, state, &term, true);
    }
    if (MB_MILLER_IS_NEGATIVE) {
        fp12_conjugate(f);
        fp2_neg(&state->t.y, &state->t.y);
    }
}

void miller_position(twist_point *r, const miller_state *state) {
    fp2_inv(&r->y, &state->t.z);
    fp2_mul(&r->x, &r->y, &state->t.x);
    fp2_mul(&r->y, &r->y, &state->t.y);
}
