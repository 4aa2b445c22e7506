#include "motebench/binary_kernels.h"

void fe_mul_each(fe *c, fe *a, const fe b) {
    fe_mul(c[0], a[0], b);
    fe_mul(c[1], a[1], b);
}
