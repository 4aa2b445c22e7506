/* Exhaustive checks of a tiny group. `multiples` holds 0G, 1G, ..., (r - 1)G from the model, and
 * each function returns how many cases went wrong. */
#include "motebench/curve.h"

static void set(limb *c, small_count length, int value) {
    const uint8_t bytes[] = {(uint8_t)(value >> 8), (uint8_t)value};
    small_count size = length * sizeof(limb) > 1 ? 2 : 1;
    limbs_from_bytes(c, length, bytes + 2 - size, size);
}

static int differs(const ec_point *p, const ec_point *q) {
    if (p->infinity || q->infinity)
        return p->infinity != q->infinity;
    return !limbs_equal(p->x, q->x, MB_COORD_LIMBS) || !limbs_equal(p->y, q->y, MB_COORD_LIMBS);
}

static int misses(const ec_projective *p, const ec_point *q) {
    ec_point exported;
    ec_export(&exported, p);
    return differs(&exported, q);
}

/* The left side is a running sum, so its z takes many values, and passes through infinity. */
int wrong_sums(const ec_point *multiples, int r) {
    int wrong = 0;
    ec_affine generator, right;
    ec_projective left, by_public, by_secret;
    ec_load(&generator, &ec_generator);
    ec_lift(&left, &generator);
    for (int i = 1; i <= r; i++, ec_add_public(&left, &generator)) {
        for (int j = 1; j < r; j++) {
            ec_import(&right, &multiples[j]);
            by_public = by_secret = left;
            ec_add_public(&by_public, &right);
            wrong += misses(&by_public, &multiples[(i + j) % r]);
            ec_add_secret(&by_secret, &right);
            wrong += misses(&by_secret, &multiples[(i + j) % r]);

            /* Every exceptional case of 2 left + right, and a sample of the others. */
            bool is_ruled_out = i == r || j == i || j == r - i || j == 2 * i % r;
            if (!is_ruled_out && (2 * i + j) % r && j % 64 != 1)
                continue;
            by_public = by_secret = left;
            ec_double_add_public(&by_public, &right);
            wrong += misses(&by_public, &multiples[(2 * i + j) % r]);
            if (!is_ruled_out) {
                ec_double_add(&by_secret, &right);
                wrong += misses(&by_secret, &multiples[(2 * i + j) % r]);
            }
        }
    }
    return wrong;
}

/* Every scalar of r's length, those from r upwards too, on every `stride`th point. */
int wrong_products(const ec_point *multiples, int r, int stride) {
    int wrong = 0;
    scalar k;
    ec_point product;
    for (int i = 0; i < 1 << MB_SCALAR_BITS; i++) {
        set(k, MB_SCALAR_LIMBS, i);
        ec_mul_base(&product, k);
        wrong += differs(&product, &multiples[i % r]);
        for (int j = 0; j < r; j += stride) {
            ec_mul(&product, k, &multiples[j]);
            wrong += differs(&product, &multiples[i * j % r]);
        }
    }
    return wrong;
}

int wrong_double_products(const ec_point *multiples, int r, int stride) {
    int wrong = 0;
    scalar k, l;
    ec_point sum;
    for (int i = 0; i < 1 << MB_SCALAR_BITS; i++) {
        for (int j = 0; j <= r; j += stride) {
            int point = (i + j) % r;
            set(k, MB_SCALAR_LIMBS, i);
            set(l, MB_SCALAR_LIMBS, j);
            ec_mul_double(&sum, k, l, &multiples[point]);
            wrong += differs(&sum, &multiples[(i + j * point) % r]);
        }
    }
    return wrong;
}

/* Of all pairs of coordinates, reduced or not, the r - 1 finite multiples alone must pass. */
int wrong_verdicts(const ec_point *multiples, int r) {
    int wrong = 0, accepted = 0;
    ec_point p = {.infinity = 0};
    for (int i = 0; i < r; i++)
        wrong += ec_check(&multiples[i]) != MB_OK;
    for (int x = 0; x < 1 << MB_FIELD_BITS; x++) {
        for (int y = 0; y < 1 << MB_FIELD_BITS; y++) {
            set(p.x, MB_COORD_LIMBS, x);
            set(p.y, MB_COORD_LIMBS, y);
            accepted += ec_check(&p) == MB_OK;
        }
    }
    return wrong + (accepted != r - 1);
}
