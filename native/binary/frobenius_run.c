#include "motebench/binary_kernels.h"

void fe_frobenius(fe c, const fe a, unsigned times) {
    if (times >= MB_FROBENIUS_RUN) {
        fe image;
        fe_frobenius_run(image, a);
        fe_copy(c, image);
        a = c;
        times -= MB_FROBENIUS_RUN;
    }
    if (times) {
        fe_sqr_times(c, a, times);
    }
}
