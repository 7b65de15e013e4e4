#include "cook/head/voice_fit.h"

#include "base/maths.h"
#include "base/memory.h"
#include "cook/head/equalise.h"
#include "dsp/fft.h"

#include <math.h>
#include <string.h>

enum {
    FRAMES = EAR_SPECTRUM_FRAMES,
    BINS = EAR_SPECTRUM_BINS,
    FADE_TAPS = 12,
    PASSES = 3
};

#define GAIN_FLOOR 1e-3F // a deeper notch would ring for longer than the transform

typedef struct fitter {
    ear_fft *fft;
    float correction[BINS];
    ear_ear_gains reached[EAR_HEAD_POINTS];
} fitter;

// By the cepstrum: folding it onto positive time keeps the gains, and gives them the least delay.
static void design_taps(const fitter *self, const float *gains, float *taps) {
    float re[BINS], im[BINS] = {0}, samples[FRAMES];
    for (size_t bin = 0; bin < BINS; bin++)
        re[bin] = logf(EAR_MAX(gains[bin] * self->correction[bin], GAIN_FLOOR));
    ear_fft_inverse(self->fft, re, im, samples);
    for (size_t i = 1; i < FRAMES / 2; i++) {
        samples[i] *= 2;
        samples[FRAMES - i] = 0;
    }
    ear_fft_forward(self->fft, samples, re, im);
    for (size_t bin = 0; bin < BINS; bin++) {
        float gain = expf(re[bin]);
        re[bin] = gain * cosf(im[bin]);
        im[bin] = gain * sinf(im[bin]);
    }
    im[0] = im[BINS - 1] = 0;
    ear_fft_inverse(self->fft, re, im, samples);
    for (size_t i = 0; i < EAR_HEAD_TAPS; i++)
        taps[i] = samples[i] * EAR_MIN((float)(EAR_HEAD_TAPS - i) / FADE_TAPS, 1);
}

static void transform_taps(const fitter *self, const float *taps, float *re, float *im) {
    float samples[FRAMES] = {0};
    memcpy(samples, taps, EAR_HEAD_TAPS * sizeof *taps);
    ear_fft_forward(self->fft, samples, re, im);
}

// Cutting the filters short costs some power, which the next pass asks for on top.
static void correct(fitter *self, const ear_head_point *points, const ear_head_response *filters) {
    for (size_t point = 0; point < EAR_HEAD_POINTS; point++) {
        for (size_t ear = 0; ear < 2; ear++) {
            float re[BINS], im[BINS];
            transform_taps(self, filters[point].taps[ear], re, im);
            for (size_t bin = 0; bin < BINS; bin++)
                self->reached[point].of[ear][bin] = sqrtf(re[bin] * re[bin] + im[bin] * im[bin]);
        }
    }
    double power[BINS];
    ear_diffuse_power(self->reached, points, power);
    for (size_t bin = 0; bin < BINS; bin++)
        self->correction[bin] /= (float)sqrt(EAR_MAX(power[bin], 0.25));
}

// The far ear's taps are duller, and so already lag a little.
static double lag_of_taps(const fitter *self, const ear_head_response *response) {
    float re[2][BINS], im[2][BINS];
    for (size_t ear = 0; ear < 2; ear++)
        transform_taps(self, response->taps[ear], re[ear], im[ear]);
    ear_cross_spectrum cross;
    for (size_t bin = 0; bin < EAR_CROSS_BINS; bin++) {
        cross.re[bin] = re[0][bin] * re[1][bin] + im[0][bin] * im[1][bin];
        cross.im[bin] = im[0][bin] * re[1][bin] - re[0][bin] * im[1][bin];
    }
    return ear_interaural_lag(&cross, NULL);
}

// Half to each side of the lead, as far as the near ear has room.
static void share_lag(double lag, float delays[2]) {
    double early = EAR_MAX(EAR_HEAD_LEAD - fabs(lag) / 2, EAR_EAR_DELAY_MIN);
    double late = EAR_MIN(early + fabs(lag), EAR_EAR_DELAY_MAX);
    delays[0] = (float)(lag > 0 ? late : early);
    delays[1] = (float)(lag > 0 ? early : late);
}

static void fit(fitter *self, const ear_head_point *points, const ear_ear_gains *gains,
                const double *lags, ear_head_response *out) {
    for (size_t bin = 0; bin < BINS; bin++)
        self->correction[bin] = 1;
    for (size_t pass = 0; pass < PASSES; pass++) {
        if (pass > 0)
            correct(self, points, out);
        for (size_t point = 0; point < EAR_HEAD_POINTS; point++)
            for (size_t ear = 0; ear < 2; ear++)
                design_taps(self, gains[point].of[ear], out[point].taps[ear]);
    }
    for (size_t point = 0; point < EAR_HEAD_POINTS; point++)
        share_lag(lags[point] - lag_of_taps(self, &out[point]), out[point].delays);
}

bool ear_fit_voice_filters(const ear_allocator *allocator, const ear_head_point *points,
                           const ear_ear_gains *gains, const double *lags, ear_head_response *out) {
    fitter *self = ear_alloc(allocator, 1, sizeof *self);
    bool ready = self && (self->fft = ear_fft_create(allocator, FRAMES)) != NULL;
    if (ready) {
        fit(self, points, gains, lags, out);
        ear_fft_destroy(self->fft);
    }
    ear_free(allocator, self);
    return ready;
}
