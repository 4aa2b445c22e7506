#include "motebench/binary_kernels.h"

void fe_sqr_times(fe c, const fe a, unsigned times) {
    MB_ASSERT(times >= 1);
    fe_sqr(c, a);
    while (--times) {
        fe_sqr(c, c);
    }
}
