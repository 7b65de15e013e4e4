// Sixteen lanes can follow the phase of a head only up to about 1.5 kHz, which is also as far as
// hearing does. Above that only gains are fitted: each pass asks for the right gain at whatever
// phase the last pass reached. The filters are cut to length in every pass, so the fit allows for
// it.
#include "cook/head/decoder_fit.h"

#include "base/maths.h"
#include "base/memory.h"
#include "dsp/fft.h"
#include "spatial/harmonics.h"

#include <math.h>
#include <string.h>

enum {
    LANES = EAR_DECODER_LANES,
    FRAMES = 2 * EAR_DECODER_TAPS,
    BINS = FRAMES / 2 + 1,
    PADDED_BINS = (BINS + 7) / 8 * 8, // so that loops over them need no remainder
    PASSES = 24
};

#define BIN_HERTZ ((double)EAR_SAMPLE_RATE / FRAMES)
#define PHASE_KEPT_HERTZ 1400.0
#define PHASE_FREE_HERTZ 1900.0
#define ALIGNED_HERTZ 4000.0

typedef struct spectrum {
    float re[PADDED_BINS], im[PADDED_BINS];
} spectrum;

typedef struct fit_point {
    float harmonics[LANES];
    float pull[LANES]; // what this point adds to each lane of a least-squares fit
    float share;
    spectrum wanted;
    float gains[PADDED_BINS];
} fit_point;

typedef struct fitter {
    ear_fft *fft;
    fit_point points[EAR_HEAD_POINTS];
    spectrum lanes[LANES];
    float freedom[PADDED_BINS]; // 0 where the phase is kept, 1 where it is free
    float wanted_power[PADDED_BINS];
    float boost[PADDED_BINS]; // makes up the power that a fit loses
} fitter;

static double ramp(double value, double from, double to) {
    return EAR_CLAMP((value - from) / (to - from), 0, 1);
}

static void add_scaled(spectrum *restrict sum, const spectrum *restrict part, float scale) {
    for (size_t bin = 0; bin < PADDED_BINS; bin++) {
        sum->re[bin] += scale * part->re[bin];
        sum->im[bin] += scale * part->im[bin];
    }
}

static void turn(spectrum *values, size_t bin, double angle) {
    double re = values->re[bin], im = values->im[bin];
    values->re[bin] = (float)(re * cos(angle) - im * sin(angle));
    values->im[bin] = (float)(re * sin(angle) + im * cos(angle));
}

// Above the frequencies whose phase is kept, every direction is eased back to the lead. Fitted from
// there, they stay nearly in step, and so do not cancel in W, which is their mean.
static void set_wanted(fitter *self, fit_point *point, const int16_t *taps, double delay) {
    float samples[FRAMES] = {0};
    for (size_t i = 0; i < EAR_HEAD_TAPS; i++)
        samples[i] = (float)taps[i] / EAR_HEAD_TAP_UNIT;
    spectrum *wanted = &point->wanted;
    ear_fft_forward(self->fft, samples, wanted->re, wanted->im);
    for (size_t bin = 0; bin < BINS; bin++) {
        double hertz = (double)bin * BIN_HERTZ;
        double own_hertz =
            EAR_MIN(hertz, PHASE_FREE_HERTZ) * (1 - ramp(hertz, PHASE_FREE_HERTZ, ALIGNED_HERTZ));
        double turns =
            (hertz * EAR_HEAD_LEAD + own_hertz * (delay - EAR_HEAD_LEAD)) / EAR_SAMPLE_RATE;
        turn(wanted, bin, -2 * EAR_PI * turns);
        point->gains[bin] = hypotf(wanted->re[bin], wanted->im[bin]);
        self->wanted_power[bin] += point->share * point->gains[bin] * point->gains[bin];
    }
}

// The harmonics are orthogonal, and so nearly so on the grid that nothing need be inverted.
static void set_point(fit_point *point, const ear_head_point *place) {
    point->share = (float)place->share;
    ear_harmonics_of(place->direction, point->harmonics);
    for (unsigned lane = 0; lane < LANES; lane++)
        point->pull[lane] =
            point->share * (float)(2 * ear_harmonic_order(lane) + 1) * point->harmonics[lane];
}

static void cut_to_length(const fitter *self, spectrum *lane, float *taps) {
    float samples[FRAMES];
    lane->im[0] = lane->im[BINS - 1] = 0;
    ear_fft_inverse(self->fft, lane->re, lane->im, samples);
    memset(samples + EAR_DECODER_TAPS, 0, (FRAMES - EAR_DECODER_TAPS) * sizeof *samples);
    ear_fft_forward(self->fft, samples, lane->re, lane->im);
    memcpy(taps, samples, EAR_DECODER_TAPS * sizeof *taps);
}

// From what the lanes give at a point to what they should give besides.
static spectrum shortfall(const fitter *self, const fit_point *point, const spectrum *reached) {
    spectrum out;
    for (size_t bin = 0; bin < PADDED_BINS; bin++) {
        float re = reached->re[bin], im = reached->im[bin];
        float loose = self->freedom[bin] * point->gains[bin] / sqrtf(re * re + im * im + 1e-12F);
        float kept = 1 - self->freedom[bin];
        out.re[bin] = self->boost[bin] * (loose * re + kept * point->wanted.re[bin]) - re;
        out.im[bin] = self->boost[bin] * (loose * im + kept * point->wanted.im[bin]) - im;
    }
    return out;
}

static void improve(fitter *self) {
    spectrum changes[LANES] = {0};
    for (size_t i = 0; i < EAR_HEAD_POINTS; i++) {
        const fit_point *point = &self->points[i];
        spectrum reached = {0};
        for (size_t lane = 0; lane < LANES; lane++)
            add_scaled(&reached, &self->lanes[lane], point->harmonics[lane]);
        spectrum missing = shortfall(self, point, &reached);
        for (size_t lane = 0; lane < LANES; lane++)
            add_scaled(&changes[lane], &missing, point->pull[lane]);
    }
    for (size_t lane = 0; lane < LANES; lane++)
        add_scaled(&self->lanes[lane], &changes[lane], 1);
}

static void adjust_boost(fitter *self) {
    for (size_t bin = 0; bin < BINS; bin++) {
        float power = 1e-12F;
        for (unsigned lane = 0; lane < LANES; lane++) {
            float re = self->lanes[lane].re[bin], im = self->lanes[lane].im[bin];
            power += (re * re + im * im) / (float)(2 * ear_harmonic_order(lane) + 1);
        }
        float boost = self->boost[bin] * sqrtf(self->wanted_power[bin] / power);
        self->boost[bin] = EAR_CLAMP(boost, 0.5F, 2);
    }
}

static void fit(fitter *self, float out[LANES][EAR_DECODER_TAPS]) {
    for (size_t bin = 0; bin < BINS; bin++)
        self->boost[bin] = 1;
    improve(self); // with no freedom yet, which gives the phases to start from
    for (size_t bin = 0; bin < BINS; bin++)
        self->freedom[bin] =
            (float)ramp((double)bin * BIN_HERTZ, PHASE_KEPT_HERTZ, PHASE_FREE_HERTZ);
    for (size_t pass = 0; pass < PASSES; pass++) {
        improve(self);
        for (size_t lane = 0; lane < LANES; lane++)
            cut_to_length(self, &self->lanes[lane], out[lane]);
        adjust_boost(self);
    }
}

bool ear_fit_decoder(const ear_allocator *allocator, const ear_head_point *points,
                     const ear_head_side *side, float out[EAR_DECODER_LANES][EAR_DECODER_TAPS]) {
    fitter *self = ear_alloc(allocator, 1, sizeof *self);
    bool ready = self && (self->fft = ear_fft_create(allocator, FRAMES)) != NULL;
    if (ready) {
        for (size_t i = 0; i < EAR_HEAD_POINTS; i++) {
            set_point(&self->points[i], &points[i]);
            set_wanted(self, &self->points[i], side->taps[i],
                       (double)side->delays[i] / EAR_HEAD_DELAY_UNIT);
        }
        fit(self, out);
        ear_fft_destroy(self->fft);
    }
    ear_free(allocator, self);
    return ready;
}
