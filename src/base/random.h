// Seeded random numbers (SplitMix64), the same on every CPU.
#ifndef EAR_BASE_RANDOM_H
#define EAR_BASE_RANDOM_H

#include <stdint.h>

typedef struct ear_random {
    uint64_t state;
} ear_random;

static inline uint64_t ear_scramble(uint64_t x) {
    x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9U;
    x = (x ^ x >> 27) * 0x94D049BB133111EBU;
    return x ^ x >> 31;
}

// A sequence that depends on these three alone, so that one draw never shifts another.
static inline ear_random ear_random_start(uint64_t seed, uint64_t subject, uint64_t count) {
    return (ear_random){ear_scramble(ear_scramble(ear_scramble(seed + 1) ^ subject) + count)};
}

static inline uint64_t ear_random_next(ear_random *random) {
    return ear_scramble(random->state += 0x9E3779B97F4A7C15U);
}

// From 0 up to, but not including, `limit`.
static inline uint32_t ear_random_below(ear_random *random, uint32_t limit) {
    return (uint32_t)((ear_random_next(random) >> 32) * limit >> 32);
}

static inline double ear_random_between(ear_random *random, double low, double high) {
    return low + (high - low) * ((double)(ear_random_next(random) >> 11) * 0x1p-53);
}

#endif
