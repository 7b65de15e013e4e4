// Every kernel, for vectors of 128 bits. In place of wide_gather_four and wide_scatter_four it
// needs:
//
// - narrow_transpose, of four vectors in place;
// - the type `narrow_taps`, of eight 16-bit lanes, with narrow_all, and narrow_coefficients, which
// is
//   those of a row moved by a blend of its changes;
// - narrow_halves, from the four partial sums of two outputs to the reference's two halves of each
//   (the even sums and the odd), as floats; and narrow_add_pairs, which adds neighbouring lanes.
#ifndef EAR_DSP_KERNELS_NARROW_H
#define EAR_DSP_KERNELS_NARROW_H

static EAR_ALWAYS_INLINE void wide_gather_four(wide *frames, float *const *sources, size_t at) {
    EAR_UNROLLED
    for (size_t s = 0; s < 4; s++)
        frames[s] = wide_load(sources[s] + at);
    narrow_transpose(frames);
}

static EAR_ALWAYS_INLINE void wide_scatter_four(float *const *sources, size_t at, wide *frames) {
    narrow_transpose(frames);
    EAR_UNROLLED
    for (size_t s = 0; s < 4; s++)
        wide_store(sources[s] + at, frames[s]);
}

#include "dsp/kernels_wide.h"
#include "dsp/kernels_wide_space.h"

static inline wide_int partial_sums(const ear_resampling *job, size_t index) {
    const ear_sinc_bank *bank = job->bank;
    uint64_t position = job->fraction + ear_travel(job->step, job->glide, index);
    const int16_t *row = ear_sinc_row(bank->rows, position, bank->taps, bank->phase_bits);
    const int16_t *samples = job->window + (position >> 32);
    narrow_taps blend = narrow_all(ear_sinc_blend(position, bank->phase_bits));
    wide_int sums = wide_int_zero();
    for (size_t tap = 0; tap < bank->taps; tap += 8)
        sums =
            wide_add_products(sums, narrow_coefficients(row + tap, row + bank->taps + tap, blend),
                              wide_int_load(samples + tap));
    return sums;
}

static inline wide halves_of_two(const ear_resampling *job, size_t index) {
    wide_int first = partial_sums(job, index);
    return narrow_halves(first, partial_sums(job, index + 1));
}

static void resample(float *out, const ear_resampling *job, size_t count) {
    size_t i = 0;
    for (; i + WIDTH <= count; i += WIDTH) {
        ear_prefetch_ahead(job, i / 8);
        wide first = halves_of_two(job, i);
        wide sums = narrow_add_pairs(first, halves_of_two(job, i + 2));
        wide_store(out + i, wide_multiply(sums, wide_all(ear_resampling_scale(job))));
    }
    ear_resample_rest(out, job, i, count);
}

#endif
