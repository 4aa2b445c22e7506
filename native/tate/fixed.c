/* The ate pairing f_{t-1,Q}(P) of Hess, Smart and Vercauteren, "The Eta pairing revisited", 2006.
 * Q is the generator of G2, so all its lines are known when the library is built. */
#include "ate_lines.h"
#include "final_exponent.h"
#include "motebench/tate.h"

/* Its value at (x, y) is slope * x + constant + y w. */
typedef struct {
    half slope, constant;
    limb is_tangent;
} fixed_line;

static const MB_FLASH fixed_line lines[] = MB_ATE_LINES;

static void follow_lines(ext *f, const ec_point *p) {
    ec_affine at;
    fixed_line l;
    ec_import(&at, p);
    ext_set_one(f);
    for (unsigned i = 0; i < sizeof lines / sizeof *lines; i++) {
        half_load(&l.slope, &lines[i].slope);
        half_load(&l.constant, &lines[i].constant);
        /* Asked to read this field itself, avr-gcc 5.4 looks for it in RAM. */
        limbs_load(&l.is_tangent, &lines[i].is_tangent, 1);
        if (l.is_tangent)
            ext_sqr(f, f);
        half_mul_fe(&l.slope, &l.slope, at.x);
        half_add(&l.constant, &l.constant, &l.slope);
        ext_mul_sparse(f, &l.constant, at.y);
    }
}

void pairing_fixed(ext *e, const ec_point *p) {
    static const MB_FLASH limb omitted[] = MB_EXPONENT_OMITTED;
    if (p->infinity) {
        ext_set_canonical_one(e);
        return;
    }
    follow_lines(e, p);
    /* The cofactor, where the final exponentiation leaves it out. */
    if (MB_EXPONENT_OMITTED_BITS > 1)
        power_binary(e, omitted, MB_EXPONENT_OMITTED_BITS);
    final_exponentiation(e);
}
