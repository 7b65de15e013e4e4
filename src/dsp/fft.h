// The Fourier transform of real samples, with the same bits on every CPU.
#ifndef EAR_DSP_FFT_H
#define EAR_DSP_FFT_H

#include <earshot/core.h>

enum {
    EAR_FFT_SIZE_MIN = 32,
    EAR_FFT_SIZE_MAX = 1 << 20,
};

// It holds its own scratch, so it serves one thread at a time. Only creating it allocates.
typedef struct ear_fft ear_fft;

// Null when out of memory, or if `size` is not a power of two within the limits.
ear_fft *ear_fft_create(const ear_allocator *allocator, size_t size);
void ear_fft_destroy(ear_fft *fft);

// From `size` samples to size / 2 + 1 bins, unscaled: bin k is the sum of x[t] e^(-2 pi i k t /
// size).
void ear_fft_forward(ear_fft *fft, const float *samples, float *re, float *im);

// Undoes ear_fft_forward, scale included. The first and last of `im` must be zero.
void ear_fft_inverse(ear_fft *fft, const float *re, const float *im, float *samples);

#endif
