// What the built-in sounds share: noise, filters, slow drifts, and their final shaping.
#ifndef EAR_SYNTH_FOLEY_SIGNAL_H
#define EAR_SYNTH_FOLEY_SIGNAL_H

#include "base/maths.h"
#include "base/random.h"

#include <math.h>

enum {
    // Envelopes move, and faint state is cut to zero, once a block. Every length is whole blocks.
    EAR_FOLEY_BLOCK = 32,
    // What rings on past a loop's end, and is then added to its start.
    EAR_FOLEY_OVERHANG = 300 * EAR_FOLEY_BLOCK,
};

static inline uint32_t ear_foley_frames(double ms) {
    return (uint32_t)ear_round(ms * EAR_SAMPLE_RATE / 1000 / EAR_FOLEY_BLOCK) * EAR_FOLEY_BLOCK;
}

// From -1 to 1, with a triangular distribution.
static inline double ear_foley_noise(ear_random *random) {
    uint64_t bits = ear_random_next(random);
    return (double)((int64_t)(bits >> 32) - (int64_t)(bits & UINT32_MAX)) * 0x1p-32;
}

// A ratio within so many octaves of 1.
static inline double ear_foley_spread(ear_random *random, double octaves) {
    return ear_exp2(ear_random_between(random, -octaves, octaves));
}

// What is left after a frame of a decay that takes `ms` to fall to 1/e.
static inline double ear_foley_decay(double ms) {
    return ear_exp2(-1.4426950408889634 * 1000 / (ms * EAR_SAMPLE_RATE));
}

// Keeps what decays from ever becoming denormal.
static inline double ear_foley_cut(double value) {
    return fabs(value) < 1e-10 ? 0 : value;
}

// A state-variable filter of trapezoidal integrators, which can be tuned while it runs.
typedef struct ear_foley_filter {
    double a1, a2, a3, damping;
    double band_state, low_state;
} ear_foley_filter;

typedef struct ear_foley_outputs {
    double low, band, high; // the band's peak gain is 1
} ear_foley_outputs;

void ear_foley_filter_tune(ear_foley_filter *filter, double hertz, double q);

static inline ear_foley_outputs ear_foley_filter_run(ear_foley_filter *filter, double in) {
    double error = in - filter->low_state;
    double band = filter->a1 * filter->band_state + filter->a2 * error;
    double low = filter->low_state + filter->a2 * filter->band_state + filter->a3 * error;
    filter->band_state = 2 * band - filter->band_state;
    filter->low_state = 2 * low - filter->low_state;
    band *= filter->damping;
    return (ear_foley_outputs){low, band, in - band - low};
}

static inline void ear_foley_filter_cut(ear_foley_filter *filter) {
    filter->band_state = ear_foley_cut(filter->band_state);
    filter->low_state = ear_foley_cut(filter->low_state);
}

// A smooth random curve from -1 to 1 that turns `knots` times as `phase` goes from 0 to 1, and then
// repeats.
double ear_foley_drift(uint64_t seed, uint32_t knots, double phase);

// Fades the ends, takes out DC, and brings it to a loudness with its peaks held under a ceiling.
void ear_foley_finish_shot(float *samples, uint32_t frames, double lufs);

// The same for a loop, whose overhang follows its frames. Whatever a linear filter makes of the
// input runs on across the seam exactly as it would inside.
void ear_foley_finish_loop(float *samples, uint32_t frames, double lufs);

#endif
