// Air rushing past the ears: bands of noise that swell and rise in pitch with the gusts.
#include "base/memory.h"
#include "synth/foley_makers.h"
#include "synth/foley_signal.h"

enum {
    FRAMES = 6 * EAR_SAMPLE_RATE,
    STRIDE = 6 * EAR_FOLEY_BLOCK, // frames between tunings
    BANDS = 4,
    SEED = 530, // one whose gusts resemble themselves at no shift
};

static const double lufs = -20;

static const struct band {
    double hertz, q, gain;
    double bend, swell; // octaves of pitch and of gain at a full gust
    uint32_t flutters;  // in the whole loop
    double flutter;     // their depth
} bands[BANDS] = {
    {95, 1.1, 2.4, 0.25, 0.3, 89, 0.6},    // buffeting
    {380, 0.9, 1.0, 0.55, 0.45, 37, 0.2},  // the roar
    {820, 7.0, 0.7, 0.55, 0.9, 17, 0.6},   // a whistle of shed vortices
    {1700, 0.6, 0.16, 0.6, 0.8, 127, 0.3}, // flapping clothes
};

// The counts of knots share no factor, so nothing repeats inside the loop.
static double gust_at(double phase) {
    return 0.55 * ear_foley_drift(SEED, 7, phase) + 0.45 * ear_foley_drift(SEED + 1, 12, phase) +
           0.25 * ear_foley_drift(SEED + 2, 29, phase);
}

float *ear_foley_make_wind(const ear_allocator *allocator, uint32_t *frames) {
    float *samples = ear_alloc(allocator, FRAMES + EAR_FOLEY_OVERHANG, sizeof(float));
    if (!samples)
        return NULL;
    ear_random random = ear_random_start(SEED, EAR_FOLEY_WIND, 0);
    ear_foley_filter filters[BANDS] = {0}, top = {0};
    ear_foley_filter_tune(&top, 6000, 0.6);
    for (uint32_t first = 0; first < FRAMES + EAR_FOLEY_OVERHANG; first += STRIDE) {
        double phase = (double)first / FRAMES, gust = gust_at(phase), gains[BANDS];
        for (uint32_t b = 0; b < BANDS; b++) {
            const struct band *band = &bands[b];
            double flutter = band->flutter * ear_foley_drift(SEED + 3 + b, band->flutters, phase);
            gains[b] = band->gain * ear_exp2(band->swell * gust) * (1 + flutter);
            ear_foley_filter_tune(&filters[b], band->hertz * ear_exp2(band->bend * gust), band->q);
            ear_foley_filter_cut(&filters[b]);
        }
        ear_foley_filter_cut(&top);
        for (uint32_t i = first; i < first + STRIDE; i++) {
            // One draw holds sixteen bits for each band.
            uint64_t bits = ear_random_next(&random);
            double sum = 0;
            for (uint32_t b = 0; b < BANDS; b++, bits >>= 16) {
                double noise = i < FRAMES ? ((int)(bits & 0xFFFF) - 32767.5) * 0x1p-15 : 0;
                sum += ear_foley_filter_run(&filters[b], gains[b] * noise).band;
            }
            samples[i] = (float)ear_foley_cut(ear_foley_filter_run(&top, sum).low);
        }
    }
    ear_foley_finish_loop(samples, FRAMES, lufs);
    *frames = FRAMES;
    return samples;
}
