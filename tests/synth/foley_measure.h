// Describing a sound by its spectrum, envelope and grain, to compare it with another.
#ifndef EAR_TESTS_SYNTH_FOLEY_MEASURE_H
#define EAR_TESTS_SYNTH_FOLEY_MEASURE_H

#include "dsp/fft.h"
#include "support/audio.h"

enum {
    BANDS = 22 // third octaves from 100 Hz to 12.5 kHz
};

typedef struct spectrum {
    double *power;
    size_t bins;
    double bin_hz;
} spectrum;

typedef struct features {
    double bands_db[BANDS]; // shares of the whole, no lower than -40
    double centroid_hz;
    double half_ms, most_ms; // from 2% of the energy to 50% and to 90%
    double kurtosis;         // 3 for steady noise, more for separate grains
} features;

static inline spectrum spectrum_of(test_audio mono) {
    size_t size = 16384;
    while (size < mono.frames)
        size *= 2;
    float *padded = test_keep(size, sizeof(float));
    float *re = test_keep(size / 2 + 1, sizeof(float)),
          *im = test_keep(size / 2 + 1, sizeof(float));
    memcpy(padded, mono.samples, mono.frames * sizeof(float));
    ear_fft *fft = ear_fft_create(NULL, size);
    assert_non_null(fft);
    ear_fft_forward(fft, padded, re, im);
    ear_fft_destroy(fft);
    spectrum s = {test_keep(size / 2, sizeof(double)), size / 2, mono.rate / (double)size};
    for (size_t k = 0; k < s.bins; k++)
        s.power[k] = (double)re[k] * re[k] + (double)im[k] * im[k];
    return s;
}

static inline double ms_to_share(test_audio mono, double share) {
    double left = share * pow(audio_rms(mono), 2) * (double)mono.frames;
    size_t i = 0;
    for (; i < mono.frames && left > 0; i++)
        left -= (double)mono.samples[i] * mono.samples[i];
    return 1000.0 * (double)i / mono.rate;
}

// Of the first difference, within each 20 ms that is no more than 20 dB under the loudest.
static inline double kurtosis_of(test_audio mono) {
    size_t width = (size_t)mono.rate / 50, count = (mono.frames - 1) / width;
    double *second = test_keep(count, sizeof(double)), *fourth = test_keep(count, sizeof(double));
    double loudest = 0, sum = 0, used = 0;
    for (size_t i = 0; i < count * width; i++) {
        double step = (double)mono.samples[i + 1] - mono.samples[i];
        second[i / width] += step * step;
        fourth[i / width] += step * step * step * step;
        loudest = fmax(loudest, second[i / width]);
    }
    for (size_t w = 0; w < count; w++) {
        if (second[w] > loudest / 100) {
            sum += (double)width * fourth[w] / (second[w] * second[w]);
            used++;
        }
    }
    return sum / used;
}

static inline features features_of(test_audio mono) {
    spectrum s = spectrum_of(mono);
    features f = {.kurtosis = kurtosis_of(mono)};
    double bands[BANDS] = {0}, total = 0;
    for (size_t k = 1; k < s.bins; k++) {
        double hertz = (double)k * s.bin_hz;
        long band = lround(3 * log2(hertz / 100));
        if (band < 0 || band >= BANDS)
            continue;
        bands[band] += s.power[k];
        total += s.power[k];
        f.centroid_hz += hertz * s.power[k];
    }
    f.centroid_hz /= total;
    for (int b = 0; b < BANDS; b++)
        f.bands_db[b] = 10 * log10(fmax(bands[b] / total, 1e-4));
    double start = ms_to_share(mono, 0.02);
    f.half_ms = ms_to_share(mono, 0.5) - start;
    f.most_ms = ms_to_share(mono, 0.9) - start;
    return f;
}

// The RMS difference of the bands in dB, with each doubling of a time or of the kurtosis counted as
// 2 dB more, at right angles. 10 ms is added to the times, since tiny ones all sound alike.
static inline double distance(const features *a, const features *b) {
    double sum = 0;
    for (int i = 0; i < BANDS; i++)
        sum += pow(a->bands_db[i] - b->bands_db[i], 2) / BANDS;
    sum += pow(2 * log2((a->half_ms + 10) / (b->half_ms + 10)), 2);
    sum += pow(2 * log2((a->most_ms + 10) / (b->most_ms + 10)), 2);
    return sqrt(sum + pow(2 * log2(a->kurtosis / b->kurtosis), 2));
}

static inline int by_size(const void *a, const void *b) {
    double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

// How many stretches of 375 Hz, from 750 Hz to 9 kHz, hold a peak 14 dB over their median.
static inline int partials_of(test_audio mono) {
    spectrum s = spectrum_of(mono);
    size_t width = (size_t)(375 / s.bin_hz);
    int count = 0;
    for (size_t stretch = 2; stretch < 24; stretch++) {
        double *power = s.power + stretch * width;
        qsort(power, width, sizeof(double), by_size);
        count += power[width - 1] > 25 * power[width / 2];
    }
    return count;
}

// The normalized correlation of `a` with `b` taken `lag` frames later.
static inline double correlation(test_audio a, test_audio b, size_t lag) {
    double ab = 0, aa = 0, bb = 0;
    for (size_t i = 0; i < a.frames && i + lag < b.frames; i++) {
        double x = a.samples[i], y = b.samples[i + lag];
        ab += x * y;
        aa += x * x;
        bb += y * y;
    }
    return ab / sqrt(aa * bb);
}

#endif
