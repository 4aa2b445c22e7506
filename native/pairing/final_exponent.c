#include "final_exponent.h"
#include "twist_constants.h"

/* With f = a + b w and the norm n = a^2 - v b^2, f^(p^6 - 1) = (a - b w)^2 / n, which is
 * (2a / n)(a - b w) - 1. */
static void divide_conjugate(fp12 *f, fp12 *scratch) {
    fp6 *a = &f->c[0], *b = &f->c[1], *norm = &scratch->c[0], *t = &scratch->c[1];
    fp12_copy(scratch, f);
    fp12_conjugate(f);
    fp6_mul(norm, a, a);
    fp6_mul(t, t, b);
    fp6_add_v(norm, norm, t);
    fp6_inv(t, norm);
    fp6_mul(t, t, a);
    fp6_add(t, t, t);
    fp6_mul(a, a, t);
    fp6_mul(b, b, t);
    fe_set_one(t->c[0].re);
    fe_sub(a->c[0].re, a->c[0].re, t->c[0].re);
}

void raise_to_easy_part(fp12 *f, fp12 *scratch) {
    divide_conjugate(f, scratch);
    fp12_copy(scratch, f);
    fp12_frobenius(scratch, 2);
    fp12_mul(f, f, scratch);
}

void cyclotomic_pow_x(fp12 *c, const fp12 *a) {
    static const MB_FLASH int8_t digits[] = MB_X_DIGITS; /* of |x|, from the leading 1 */
    small_count squarings = 0;
    fp12_copy(c, a);
    for (small_count i = 1; i < sizeof digits; i++) {
        squarings++;
        if (!digits[i])
            continue;
        cyclotomic_sqr(c, squarings);
        squarings = 0;
        if (digits[i] > 0)
            fp12_mul(c, c, a);
        else
            fp12_mul_conjugate(c, a);
    }
    cyclotomic_sqr(c, squarings);
    if (MB_X_IS_NEGATIVE)
        fp12_conjugate(c);
}
