/* Squaring is linear over GF(2), so a run of squarings adds up a row for each set bit. */
#include "frobenius_rows.h"
#include "motebench/binary_kernels.h"

/* fe_add reads them where they are, which an AVR cannot. */
static const limb rows[MB_FIELD_BITS][MB_FIELD_LIMBS] = MB_FROBENIUS_ROWS;

void fe_frobenius_run(fe c, const fe a) {
    fe_set(c, 0);
    for (small_count i = 0; i < MB_FIELD_LIMBS; i++) {
        const limb(*row)[MB_FIELD_LIMBS] = &rows[i * MB_LIMB_BITS];
        for (limb bits = a[i]; bits; bits >>= 1, row++) {
            if (bits & 1) {
                fe_add(c, c, *row);
            }
        }
    }
}
