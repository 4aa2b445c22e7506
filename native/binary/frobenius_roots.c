#include "motebench/binary_kernels.h"

void fe_frobenius(fe c, const fe a, unsigned times) {
    fe_sqrt(c, a);
    while (++times < MB_FIELD_BITS) {
        fe_sqrt(c, c);
    }
}
