#include "cook/head/spectra.h"

#include "base/maths.h"
#include "base/memory.h"
#include "dsp/fft.h"

#include <math.h>
#include <string.h>

enum {
    FINE_BINS_MIN = 2, // of the file's, in each of ours
    LAG_MAX = 56       // frames; the widest heads reach about 42
};

#define LAG_CUTOFF_HERTZ 1500.0

typedef struct analyser {
    const ear_sofa *sofa;
    size_t size;
    ear_fft *fft;
    float *samples, *values, *re[2], *im[2];
} analyser;

// Each of our bins is a mean of the file's under a triangle. So there is nothing to resample, and
// the ripple of a long response is averaged, not sampled.
static void rebin(const analyser *self, float *out, size_t count) {
    double step = EAR_BIN_HERTZ * (double)self->size / self->sofa->rate;
    for (size_t bin = 0; bin < count; bin++) {
        double middle = (double)bin * step;
        double sum = 0, total = 0;
        size_t first = (size_t)ceil(EAR_MAX(middle - step, 0));
        for (size_t i = first; i <= self->size / 2 && (double)i < middle + step; i++) {
            double weight = step - fabs((double)i - middle);
            sum += weight * self->values[i];
            total += weight;
        }
        out[bin] = total > 0 ? (float)(sum / total) : 0;
    }
}

static void find_gains(const analyser *self, size_t ear, const float *response, float *gains) {
    float *re = self->re[ear], *im = self->im[ear];
    memcpy(self->samples, response, self->sofa->frames * sizeof *response);
    ear_fft_forward(self->fft, self->samples, re, im);
    for (size_t i = 0; i <= self->size / 2; i++)
        self->values[i] = re[i] * re[i] + im[i] * im[i];
    rebin(self, gains, EAR_SPECTRUM_BINS);
    for (size_t bin = 0; bin < EAR_SPECTRUM_BINS; bin++)
        gains[bin] = sqrtf(EAR_MAX(gains[bin], 0));
}

// Of the two responses last transformed.
static void find_cross(const analyser *self, ear_cross_spectrum *cross) {
    for (size_t i = 0; i <= self->size / 2; i++)
        self->values[i] = self->re[0][i] * self->re[1][i] + self->im[0][i] * self->im[1][i];
    rebin(self, cross->re, EAR_CROSS_BINS);
    for (size_t i = 0; i <= self->size / 2; i++)
        self->values[i] = self->im[0][i] * self->re[1][i] - self->re[0][i] * self->im[1][i];
    rebin(self, cross->im, EAR_CROSS_BINS);
}

static void analyse_all(analyser *self, float *room, ear_spectra *spectra) {
    self->samples = room;
    self->values = room + self->size;
    for (size_t ear = 0; ear < 2; ear++) {
        self->re[ear] = room + (2 + 2 * ear) * self->size;
        self->im[ear] = self->re[ear] + self->size;
    }
    for (size_t i = 0; i < self->sofa->count; i++) {
        for (size_t ear = 0; ear < 2; ear++)
            find_gains(self, ear, self->sofa->measurements[i].responses[ear],
                       spectra[i].gains.of[ear]);
        find_cross(self, &spectra[i].cross);
    }
}

ear_spectra *ear_sofa_spectra(const ear_sofa *sofa) {
    analyser self = {.sofa = sofa, .size = EAR_FFT_SIZE_MIN};
    while (self.size < sofa->frames ||
           (double)self.size < FINE_BINS_MIN * sofa->rate / EAR_BIN_HERTZ)
        self.size *= 2;
    self.fft = ear_fft_create(sofa->allocator, self.size);
    float *room = ear_alloc(sofa->allocator, 6 * self.size, sizeof *room);
    ear_spectra *spectra =
        self.fft && room ? ear_alloc(sofa->allocator, sofa->count, sizeof *spectra) : NULL;
    if (spectra)
        analyse_all(&self, room, spectra);
    ear_free(sofa->allocator, room);
    ear_fft_destroy(self.fft);
    return spectra;
}

static double correlation_at(const ear_cross_spectrum *cross, const double *weights, int lag) {
    double angle = 2 * EAR_PI * lag / EAR_SPECTRUM_FRAMES;
    double turn_re = cos(angle), turn_im = sin(angle);
    double re = 0, im = 0;
    for (size_t bin = EAR_CROSS_BINS; bin-- > 0;) {
        double turned = re * turn_re - im * turn_im;
        im = re * turn_im + im * turn_re + weights[bin] * cross->im[bin];
        re = turned + weights[bin] * cross->re[bin];
    }
    return re;
}

double ear_interaural_lag(const ear_cross_spectrum *cross, const float *gains) {
    double weights[EAR_CROSS_BINS] = {0};
    for (size_t bin = 1; bin < EAR_CROSS_BINS; bin++) {
        double gain = gains ? gains[bin] : 1;
        weights[bin] = gain * gain / (1 + pow((double)bin * EAR_BIN_HERTZ / LAG_CUTOFF_HERTZ, 16));
    }
    int best = 0;
    double peak = correlation_at(cross, weights, 0);
    for (int lag = -LAG_MAX; lag <= LAG_MAX; lag++) {
        double value = correlation_at(cross, weights, lag);
        best = value > peak ? lag : best;
        peak = EAR_MAX(peak, value);
    }
    double before = correlation_at(cross, weights, best - 1);
    double after = correlation_at(cross, weights, best + 1);
    double bend = 2 * peak - before - after;
    return best + (bend > 0 ? EAR_CLAMP((after - before) / (2 * bend), -0.5, 0.5) : 0);
}
