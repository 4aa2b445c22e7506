/* From the least digit up, as in Yao's method: tau^i P goes to the bucket of digit i, and each
 * bucket's sum is multiplied by its digit at the end. P stays affine and needs no table. The sums
 * are independent, so a round of them shares one inversion, and each takes 5M + 1S. */
#include "tau_naf.h"

#define SLOTS 16

/* Stands for the sum of digits[i] points[i]. A digit is odd and positive, or 0 in a vacant slot. */
typedef struct {
    uint8_t digits[SLOTS];
    ec_affine points[SLOTS];
} buckets;

/* Finds the run x1 + x2 of a chord for p + q, and returns false if that sum is infinity. Equal
 * points are replaced by others with the same sum, since 2 = mu tau - tau^2. Those differ in x
 * unless the point's order divides 4, so no run in the subgroup is 0. */
static bool find_run(fe run, ec_affine *p, ec_affine *q) {
    fe_add(run, p->x, q->x);
    if (run[0] || !fe_is_zero(run)) {
        return true;
    }
    if (!limbs_equal(p->y, q->y, MB_FIELD_LIMBS)) {
        return false;
    }
    tau_apply_affine(p, p);
    tau_apply_affine(q, p);
    tau_negate(q);
    if (!MB_CURVE_A2) {
        tau_negate(p);
    }
    fe_add(run, p->x, q->x);
    return true;
}

/* Adds up the points of each bucket in pairs. Returns whether there was any pair. */
static bool add_pairs(buckets *all) {
    small_count single[TAU_POINTS], count = 0;
    ec_affine *pairs[SLOTS / 2][2];
    fe runs[SLOTS / 2], inverses[SLOTS / 2];
    bool paired = false;
    for (small_count i = 0; i < TAU_POINTS; i++) {
        single[i] = SLOTS;
    }
    for (small_count i = 0; i < SLOTS; i++) {
        if (!all->digits[i]) {
            continue;
        }
        small_count bucket = all->digits[i] / 2, other = single[bucket];
        single[bucket] = other == SLOTS ? i : SLOTS;
        if (other != SLOTS) {
            paired = true;
            all->digits[i] = 0;
            pairs[count][0] = &all->points[other];
            pairs[count][1] = &all->points[i];
            if (find_run(runs[count], pairs[count][0], pairs[count][1])) {
                count++;
            } else {
                all->digits[other] = 0;
            }
        }
    }
    if (count) {
        fe_inv_each(inverses, runs, count);
    }
    while (count--) {
        tau_add_affine(pairs[count][0], pairs[count][1], inverses[count]);
    }
    return paired;
}

/* There are more slots than buckets, so a round frees one if all are taken. */
static small_count vacant_slot(buckets *all) {
    for (;;) {
        for (small_count i = 0; i < SLOTS; i++) {
            if (!all->digits[i]) {
                return i;
            }
        }
        add_pairs(all);
    }
}

/* Adds the sum of digits[i] tau^i p. Overwrites p. */
static void scatter(buckets *all, ec_affine *p, const int8_t *digits, unsigned length) {
    unsigned power = 0;
    for (unsigned i = 0; i < length; i++) {
        if (digits[i]) {
            for (; power < i; power++) {
                tau_apply_affine(p, p);
            }
            small_count slot = vacant_slot(all);
            ec_copy_affine(&all->points[slot], p);
            all->digits[slot] = (uint8_t)(digits[i] < 0 ? -digits[i] : digits[i]);
            if (digits[i] < 0) {
                tau_negate(&all->points[slot]);
            }
        }
    }
}

void ec_multiply(ec_projective *r, const scalar k, const ec_affine *p) {
    buckets all;
    ec_affine point;
    int8_t digits[MB_TAU_DIGITS];
    for (small_count i = 0; i < SLOTS; i++) {
        all.digits[i] = 0;
    }
    tau_recode(digits, k, &tau_digits);
    ec_copy_affine(&point, p);
    scatter(&all, &point, digits, MB_TAU_DIGITS);
    while (add_pairs(&all)) {
    }

    /* Each digit, written with the digits 1 and -1, moves its point to the bucket of 1. */
    for (small_count i = 0; i < SLOTS; i++) {
        if (TAU_POINTS > 1 && all.digits[i] > 1) {
            for (small_count j = 0; j < MB_TAU_EXPANSION_DIGITS; j++) {
                digits[j] = tau_expansions[all.digits[i] / 2][j];
            }
            all.digits[i] = 0;
            ec_copy_affine(&point, &all.points[i]);
            scatter(&all, &point, digits, MB_TAU_EXPANSION_DIGITS);
        }
    }
    while (add_pairs(&all)) {
    }

    ec_set_infinity(r);
    for (small_count i = 0; i < SLOTS; i++) {
        if (all.digits[i]) {
            ec_lift(r, &all.points[i]);
        }
    }
}
