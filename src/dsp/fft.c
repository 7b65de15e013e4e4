// Even and odd samples become one complex signal of half the length. That goes through radix-4
// Stockham passes, which sort as they go, and the two spectra are then told apart by symmetry.
//
// All arithmetic is on four independent values at once, so a compiler can use vector instructions
// without reordering a single sum.
#include "dsp/fft.h"

#include "base/cpu.h"
#include "base/maths.h"
#include "base/memory.h"

#include <string.h>

enum {
    LANES = 4
};

typedef struct split {
    float *re, *im;
} split;

typedef struct lanes {
    float re[LANES], im[LANES];
} lanes;

struct ear_fft {
    const ear_allocator *allocator;
    size_t points;    // of the complex signal
    split work[2];    // each pass reads one and writes the other
    split twiddle[3]; // e^(-2 pi i k / points) for k = p, 2p and 3p, where p < points / 4
    split half_step;  // e^(-pi i k / points)
    float *memory;
};

static inline lanes load(const float *re, const float *im, size_t at) {
    lanes x;
    memcpy(x.re, re + at, sizeof x.re);
    memcpy(x.im, im + at, sizeof x.im);
    return x;
}

static inline void store(float *re, float *im, size_t at, lanes x) {
    memcpy(re + at, x.re, sizeof x.re);
    memcpy(im + at, x.im, sizeof x.im);
}

static inline lanes repeat(float re, float im) {
    return (lanes){{re, re, re, re}, {im, im, im, im}};
}

// The conjugates of the values at `at`, `at` - 1 and so on.
static inline lanes load_mirrored(const float *re, const float *im, size_t at) {
    lanes x;
    for (size_t i = 0; i < LANES; i++) {
        x.re[i] = re[at - i];
        x.im[i] = -im[at - i];
    }
    return x;
}

static inline lanes add(lanes a, lanes b) {
    for (size_t i = 0; i < LANES; i++) {
        a.re[i] += b.re[i];
        a.im[i] += b.im[i];
    }
    return a;
}

static inline lanes subtract(lanes a, lanes b) {
    for (size_t i = 0; i < LANES; i++) {
        a.re[i] -= b.re[i];
        a.im[i] -= b.im[i];
    }
    return a;
}

static inline lanes multiply(lanes a, lanes b) {
    lanes x;
    for (size_t i = 0; i < LANES; i++) {
        x.re[i] = a.re[i] * b.re[i] - a.im[i] * b.im[i];
        x.im[i] = a.re[i] * b.im[i] + a.im[i] * b.re[i];
    }
    return x;
}

static inline lanes scale(lanes a, float re, float im) {
    for (size_t i = 0; i < LANES; i++) {
        a.re[i] *= re;
        a.im[i] *= im;
    }
    return a;
}

static inline lanes times_i(lanes a) {
    lanes x;
    for (size_t i = 0; i < LANES; i++) {
        x.re[i] = -a.im[i];
        x.im[i] = a.re[i];
    }
    return x;
}

// The four-point transform of the values a quarter of the signal apart.
static EAR_ALWAYS_INLINE void butterfly(split in, size_t at, size_t quarter, lanes out[4]) {
    lanes a = load(in.re, in.im, at);
    lanes b = load(in.re, in.im, at + quarter);
    lanes c = load(in.re, in.im, at + 2 * quarter);
    lanes d = load(in.re, in.im, at + 3 * quarter);
    lanes turned = times_i(subtract(b, d));
    out[0] = add(add(a, c), add(b, d));
    out[1] = subtract(subtract(a, c), turned);
    out[2] = subtract(add(a, c), add(b, d));
    out[3] = add(subtract(a, c), turned);
}

// Here neighbours have different twiddles, and the results are interleaved.
static void first_pass(const ear_fft *fft, split in, split out) {
    size_t quarter = fft->points / 4;
    const split *w = fft->twiddle;
    for (size_t p = 0; p < quarter; p += LANES) {
        lanes x[4];
        butterfly(in, p, quarter, x);
        lanes a = x[0];
        lanes b = multiply(x[1], load(w[0].re, w[0].im, p));
        lanes c = multiply(x[2], load(w[1].re, w[1].im, p));
        lanes d = multiply(x[3], load(w[2].re, w[2].im, p));
        for (size_t i = 0; i < LANES; i++)
            store(out.re, out.im, 4 * (p + i),
                  (lanes){{a.re[i], b.re[i], c.re[i], d.re[i]},
                          {a.im[i], b.im[i], c.im[i], d.im[i]}});
    }
}

// Each run of `stride` neighbours shares its twiddles.
static void later_pass(const ear_fft *fft, split in, split out, size_t stride) {
    size_t quarter = fft->points / 4;
    const split *w = fft->twiddle;
    for (size_t p = 0; p < quarter; p += stride) {
        lanes w1 = repeat(w[0].re[p], w[0].im[p]);
        lanes w2 = repeat(w[1].re[p], w[1].im[p]);
        lanes w3 = repeat(w[2].re[p], w[2].im[p]);
        for (size_t q = 0; q < stride; q += LANES) {
            lanes x[4];
            butterfly(in, p + q, quarter, x);
            store(out.re, out.im, 4 * p + q, x[0]);
            store(out.re, out.im, 4 * p + q + stride, multiply(x[1], w1));
            store(out.re, out.im, 4 * p + q + 2 * stride, multiply(x[2], w2));
            store(out.re, out.im, 4 * p + q + 3 * stride, multiply(x[3], w3));
        }
    }
}

static void last_pass_of_two(split x, size_t half) {
    for (size_t q = 0; q < half; q += LANES) {
        lanes a = load(x.re, x.im, q);
        lanes b = load(x.re, x.im, q + half);
        store(x.re, x.im, q, add(a, b));
        store(x.re, x.im, q + half, subtract(a, b));
    }
}

// Transforms work[0], and returns whichever work array holds the result.
static split transform(const ear_fft *fft) {
    first_pass(fft, fft->work[0], fft->work[1]);
    size_t side = 1;
    size_t stride = 4;
    for (; stride * 4 <= fft->points; stride *= 4, side ^= 1)
        later_pass(fft, fft->work[side], fft->work[side ^ 1], stride);
    if (stride < fft->points)
        last_pass_of_two(fft->work[side], stride);
    return fft->work[side];
}

void ear_fft_forward(ear_fft *fft, const float *samples, float *re, float *im) {
    size_t points = fft->points;
    split z = fft->work[0];
    split w = fft->half_step;
    for (size_t k = 0; k < points; k += LANES) {
        const float *x = samples + 2 * k;
        store(z.re, z.im, k, (lanes){{x[0], x[2], x[4], x[6]}, {x[1], x[3], x[5], x[7]}});
    }
    z = transform(fft);
    z.re[points] = z.re[0];
    z.im[points] = z.im[0];
    for (size_t k = 0; k < points; k += LANES) {
        lanes a = load(z.re, z.im, k);
        lanes b = load_mirrored(z.re, z.im, points - k);
        lanes odd = times_i(multiply(subtract(a, b), load(w.re, w.im, k)));
        store(re, im, k, scale(subtract(add(a, b), odd), 0.5F, 0.5F));
    }
    re[points] = z.re[0] - z.im[0];
    im[points] = 0;
}

// The inverse is the conjugate of the forward transform of the conjugate.
void ear_fft_inverse(ear_fft *fft, const float *re, const float *im, float *samples) {
    size_t points = fft->points;
    split z = fft->work[0];
    split w = fft->half_step;
    float unit = 0.5F / (float)points;
    for (size_t k = 0; k < points; k += LANES) {
        lanes a = load(re, im, k);
        lanes b = load_mirrored(re, im, points - k);
        lanes odd = times_i(multiply(subtract(a, b), scale(load(w.re, w.im, k), 1, -1)));
        store(z.re, z.im, k, scale(add(add(a, b), odd), unit, -unit));
    }
    z = transform(fft);
    for (size_t k = 0; k < points; k += LANES) {
        lanes x = scale(load(z.re, z.im, k), 1, -1);
        for (size_t i = 0; i < LANES; i++) {
            samples[2 * (k + i)] = x.re[i];
            samples[2 * (k + i) + 1] = x.im[i];
        }
    }
}

// A cache line after each array holds the wrapped value, and keeps arrays out of one cache set.
static const size_t gap = EAR_CACHE_LINE / sizeof(float);

static split take_split(float **memory, size_t count) {
    split taken = {*memory, *memory + count + gap};
    *memory += 2 * (count + gap);
    return taken;
}

static split take_roots(float **memory, size_t count, double turns_each) {
    split roots = take_split(memory, count);
    for (size_t k = 0; k < count; k++) {
        roots.re[k] = (float)ear_cos_turns((double)k * turns_each);
        roots.im[k] = (float)-ear_sin_turns((double)k * turns_each);
    }
    return roots;
}

ear_fft *ear_fft_create(const ear_allocator *allocator, size_t size) {
    if (size < EAR_FFT_SIZE_MIN || size > EAR_FFT_SIZE_MAX || (size & (size - 1)) != 0)
        return NULL;
    size_t points = size / 2;
    ear_fft *fft = ear_alloc(allocator, 1, sizeof *fft);
    float *memory =
        ear_alloc(allocator, 6 * (points + gap) + 6 * (points / 4 + gap), sizeof(float));
    if (!fft || !memory) {
        ear_free(allocator, fft);
        ear_free(allocator, memory);
        return NULL;
    }
    *fft = (ear_fft){.allocator = allocator, .points = points, .memory = memory};
    fft->work[0] = take_split(&memory, points);
    fft->work[1] = take_split(&memory, points);
    fft->half_step = take_roots(&memory, points, 1 / (double)size);
    for (size_t i = 0; i < 3; i++)
        fft->twiddle[i] = take_roots(&memory, points / 4, (double)(i + 1) / (double)points);
    return fft;
}

void ear_fft_destroy(ear_fft *fft) {
    if (!fft)
        return;
    ear_free(fft->allocator, fft->memory);
    ear_free(fft->allocator, fft);
}
