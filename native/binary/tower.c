#include "motebench/binary_tower.h"

void fe2_add(fe2 c, fe2 a, fe2 b) {
    fe_add(c[0], a[0], b[0]);
    fe_add(c[1], a[1], b[1]);
}

/* Karatsuba: (a0 b0 + a1 b1) + ((a0 + a1)(b0 + b1) + a0 b0) s */
void fe2_mul(fe2 c, fe2 a, fe2 b) {
    fe cross, other;
    fe_add(cross, a[0], a[1]);
    fe_add(other, b[0], b[1]);
    fe_mul(cross, cross, other);
    fe_mul(other, a[1], b[1]);
    fe_mul(c[0], a[0], b[0]);
    fe_add(c[1], cross, c[0]);
    fe_add(c[0], c[0], other);
}

/* (a0^2 + a1^2) + a1^2 s */
static void fe2_sqr(fe2 c, fe2 a) {
    fe_sqr(c[0], a[0]);
    fe_sqr(c[1], a[1]);
    fe_add(c[0], c[0], c[1]);
}

/* c += a s, which is a1 + (a0 + a1) s. The arrays do not overlap. */
static void fe2_add_times_s(fe2 c, fe2 a) {
    fe_add(c[0], c[0], a[1]);
    fe_add(c[1], c[1], a[0]);
    fe_add(c[1], c[1], a[1]);
}

/* The conjugate (a0 + a1) + a1 s over the norm a0 (a0 + a1) + a1^2. In place. */
static mb_status fe2_invert(fe2 a) {
    fe norm, square;
    fe_add(norm, a[0], a[1]);
    fe_mul(norm, norm, a[0]);
    fe_sqr(square, a[1]);
    fe_add(norm, norm, square);
    mb_status status = fe_inv(norm, norm);
    fe_add(a[0], a[0], a[1]);
    fe_mul(a[0], a[0], norm);
    fe_mul(a[1], a[1], norm);
    return status;
}

/* Karatsuba: (A0 B0 + A1 B1 s) + ((A0 + A1)(B0 + B1) + A0 B0) t */
void fe4_mul(fe4 c, fe4 a, fe4 b) {
    fe2 cross, other;
    fe2_add(cross, a, a + 2);
    fe2_add(other, b, b + 2);
    fe2_mul(cross, cross, other);
    fe2_mul(other, a + 2, b + 2);
    fe2_mul(c, a, b);
    fe2_add(c + 2, cross, c);
    fe2_add_times_s(c, other);
}

/* (A0^2 + A1^2 s) + A1^2 t */
void fe4_sqr(fe4 c, fe4 a) {
    fe2_sqr(c, a);
    fe2_sqr(c + 2, a + 2);
    fe2_add_times_s(c, c + 2);
}

/* The conjugate (A0 + A1) + A1 t over the norm A0 (A0 + A1) + A1^2 s. */
mb_status fe4_inv(fe4 c, fe4 a) {
    fe2 norm, square;
    fe2_add(norm, a, a + 2);
    fe2_mul(norm, norm, a);
    fe2_sqr(square, a + 2);
    fe2_add_times_s(norm, square);
    mb_status status = fe2_invert(norm);
    fe2_add(c, a, a + 2);
    fe2_mul(c, c, norm);
    fe2_mul(c + 2, a + 2, norm);
    return status;
}

/* The conjugate of a^2 over the norm, which is A0 A1 plus the low half of a^2. */
void fe4_make_unitary(fe4 a) {
    fe2 norm;
    fe2_mul(norm, a, a + 2);
    fe4_sqr(a, a);
    fe2_add(norm, norm, a);
    fe2_invert(norm);
    fe4_conjugate(a);
    fe2_mul(a, a, norm);
    fe2_mul(a + 2, a + 2, norm);
}

void fe4_conjugate(fe4 a) {
    fe2_add(a, a, a + 2);
}

/* s^q = s + 1, and t^q = t + s if m = 1 mod 4, else t + s + 1. */
void fe4_frobenius(fe4 a) {
    fe_add(a[0], a[0], a[1]);
    fe_add(a[2], a[2], a[3]);
    fe2_add_times_s(a, a + 2);
    if (MB_FIELD_BITS % 4 == 3) {
        fe4_conjugate(a);
    }
}
