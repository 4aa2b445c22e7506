#include "motebench/prime_field.h"

void fe_half(fe c, const fe a) {
    fe_copy(c, a);
    limbs_halve(c, mod_add_if(c, c[0] & 1, &field_prime), MB_FIELD_LIMBS);
}
