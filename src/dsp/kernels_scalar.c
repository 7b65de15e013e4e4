// The reference kernels.
#include "dsp/kernel_sets.h"

#include <math.h>

static float weigh(const float samples[EAR_BATCH], const ear_batch *batch, size_t lane) {
    return (samples[0] * batch->gains[0][lane] + samples[1] * batch->gains[1][lane]) +
           (samples[2] * batch->gains[2][lane] + samples[3] * batch->gains[3][lane]);
}

static void mix_int16(float *left, float *right, const ear_batch *batch, const ear_batch *next) {
    (void)next;
    for (size_t i = 0; i < EAR_BLOCK; i++) {
        float samples[EAR_BATCH];
        for (size_t s = 0; s < EAR_BATCH; s++)
            samples[s] = ((const int16_t *)batch->sources[s])[i];
        left[i] += weigh(samples, batch, 0);
        right[i] += weigh(samples, batch, 1);
    }
}

static void mix_float(float *left, float *right, const ear_batch *batch) {
    for (size_t i = 0; i < EAR_BLOCK; i++) {
        float samples[EAR_BATCH];
        for (size_t s = 0; s < EAR_BATCH; s++)
            samples[s] = ((const float *)batch->sources[s])[i];
        left[i] += weigh(samples, batch, 0);
        right[i] += weigh(samples, batch, 1);
    }
}

static void mix_ramp(float *out, const float *in, float gain, float slope, size_t count) {
    for (size_t i = 0; i < count; i++)
        out[i] += in[i] * (gain + slope * (float)i);
}

static void multiply(float *out, const float *gains, size_t count) {
    for (size_t i = 0; i < count; i++)
        out[i] *= gains[i];
}

static void convert(float *out, const int16_t *in, size_t count) {
    for (size_t i = 0; i < count; i++)
        out[i] = in[i];
}

static float peak(const float *in, size_t count) {
    float highest = 0;
    for (size_t i = 0; i < count; i++)
        if (fabsf(in[i]) > highest)
            highest = fabsf(in[i]);
    return highest;
}

// Integer sums are exact in any order, so each set may add as it likes. The whole sum can pass 32
// bits, but the banks are scaled so that neither half can: pairs of taps go to the two by turns.
static float filter_at(const ear_sinc_bank *bank, const int16_t *window, uint64_t position) {
    const int16_t *row = ear_sinc_row(bank->rows, position, bank->taps, bank->phase_bits);
    const int16_t *samples = window + (position >> 32);
    int32_t blend = ear_sinc_blend(position, bank->phase_bits);
    int32_t halves[2] = {0, 0};
    for (size_t tap = 0; tap < bank->taps; tap++) {
        int32_t coefficient = row[tap] + ((row[bank->taps + tap] * blend + 0x4000) >> 15);
        halves[tap >> 1 & 1] += coefficient * samples[tap];
    }
    return ((float)halves[0] + (float)halves[1]) * bank->scale;
}

void ear_resample_rest(float *out, const ear_resampling *job, size_t first, size_t count) {
    for (size_t i = first; i < count; i++)
        out[i] =
            filter_at(job->bank, job->window, job->fraction + ear_travel(job->step, job->glide, i));
}

static void resample(float *out, const ear_resampling *job, size_t count) {
    ear_resample_rest(out, job, 0, count);
}

static void multiply_spectra(float *sum, const float *a, const float *b, size_t bins) {
    for (size_t re = 0, im = bins; re < bins; re++, im++) {
        sum[re] += a[re] * b[re] - a[im] * b[im];
        sum[im] += a[re] * b[im] + a[im] * b[re];
    }
}

const ear_kernels ear_scalar_kernels = {
    EAR_KERNELS_SCALAR, mix_int16,        mix_float, mix_ramp, multiply, convert, peak,
    resample,           multiply_spectra,
};
