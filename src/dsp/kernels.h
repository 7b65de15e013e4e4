// The inner loops, in one table per instruction set. Every set gives the same bits as the scalar
// one, which is their specification. Pointers need no alignment.
#ifndef EAR_DSP_KERNELS_H
#define EAR_DSP_KERNELS_H

#include "dsp/sinc.h"

#include <earshot/engine.h>

enum {
    EAR_BLOCK = 256, // frames that the mixer works on at once
    EAR_BATCH = 4,   // sources added to a pair of lanes in one pass
};

// A block of each source, at steady gains.
typedef struct ear_batch {
    const void *sources[EAR_BATCH];
    float gains[EAR_BATCH][2];
} ear_batch;

// Positions are 32.32 fixed point. Output i is read at fraction + i * step + i * (i - 1) / 2 *
// glide.
typedef struct ear_resampling {
    const ear_sinc_bank *bank;
    const int16_t *window; // from taps / 2 - 1 frames before the first position
    uint32_t fraction;
    uint64_t step;
    int64_t glide;
    // What will be read after this, to fetch meanwhile at `ahead_stride` bytes per eight outputs.
    uintptr_t ahead, ahead_stride;
} ear_resampling;

typedef struct ear_kernels {
    ear_kernel_set set;

    // lane += (s0 * g0 + s1 * g1) + (s2 * g2 + s3 * g3). `next` is only fetched into the cache.
    void (*mix_int16)(float *left, float *right, const ear_batch *batch, const ear_batch *next);
    void (*mix_float)(float *left, float *right, const ear_batch *batch);

    // out[i] += in[i] * (gain + slope * i)
    void (*mix_ramp)(float *out, const float *in, float gain, float slope, size_t count);

    // out[i] *= gains[i]
    void (*multiply)(float *out, const float *gains, size_t count);

    void (*convert)(float *out, const int16_t *in, size_t count);
    float (*peak)(const float *in, size_t count);

    // At most a block.
    void (*resample)(float *out, const ear_resampling *job, size_t count);

    // sum += a * b, in complex numbers. Each holds `bins` real parts and then as many imaginary
    // ones, and `bins` is a multiple of 8.
    void (*multiply_spectra)(float *sum, const float *a, const float *b, size_t bins);
} ear_kernels;

// Null where this build or this CPU lacks the set.
const ear_kernels *ear_kernels_for(ear_kernel_set set);

// "scalar", "sse2" and so on; null past the last.
const char *ear_kernel_set_name(ear_kernel_set set);

// How far a position moves in `count` frames.
static inline uint64_t ear_travel(uint64_t step, int64_t glide, uint64_t count) {
    return count * step + count * (count - 1) / 2 * (uint64_t)glide;
}

#endif
