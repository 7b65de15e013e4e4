#include "spatial/reverb_bands.h"

#include "base/maths.h"

#include <string.h>

_Static_assert((int)EAR_OCTAVES == (int)EAR_FILTER_BATCH, "the octaves are filtered side by side");

enum {
    CROSSOVERS = EAR_OCTAVES - 1,
    POLE_PAIRS = 2
};

typedef enum section_kind {
    LOW_PASS,
    HIGH_PASS,
    ALL_PASS
} section_kind;

// 1 / Q of a Butterworth filter of the fourth order.
static const double dampings[POLE_PAIRS] = {1.8477590650225735, 0.7653668647301796};

static double warped(double hertz) {
    double turns = hertz / EAR_SAMPLE_RATE / 2;
    return ear_sin_turns(turns) / ear_cos_turns(turns);
}

static double warped_crossover(size_t crossover) {
    return warped(ear_octave_hertz(crossover) / EAR_SQRT_HALF);
}

static ear_biquad design_section(section_kind kind, size_t crossover, double damping) {
    double k = warped_crossover(crossover);
    double scale = 1 / (1 + damping * k + k * k);
    float a1 = (float)(2 * (1 - k * k) * scale), a2 = (float)((damping * k - 1 - k * k) * scale);
    float edge = (float)(kind == LOW_PASS ? k * k * scale : scale);
    ear_biquad section = {.to = {edge, kind == LOW_PASS ? 2 * edge : -2 * edge, edge, a1, a2}};
    if (kind == ALL_PASS)
        section = (ear_biquad){.to = {-a2, -a1, 1, a1, a2}};
    memcpy(section.from, section.to, sizeof section.from);
    return section;
}

static void design_octave(ear_reverb_bands *bands, size_t octave) {
    size_t count = 0;
    for (size_t crossover = 0; crossover < CROSSOVERS; crossover++) {
        section_kind kind = crossover == octave       ? LOW_PASS
                            : crossover + 1 == octave ? HIGH_PASS
                                                      : ALL_PASS;
        for (size_t n = 0; n < (kind == ALL_PASS ? POLE_PAIRS : 2 * POLE_PAIRS); n++)
            bands->sections[count++][octave] =
                design_section(kind, crossover, dampings[n % POLE_PAIRS]);
    }
    while (count < EAR_BAND_SECTIONS) // the outer octaves have only one crossover of their own
        bands->sections[count++][octave] = (ear_biquad){.from = {1}, .to = {1}};
}

void ear_reverb_bands_design(ear_reverb_bands *bands) {
    for (size_t octave = 0; octave < EAR_OCTAVES; octave++)
        design_octave(bands, octave);
}

void ear_reverb_bands_clear(ear_reverb_bands *bands) {
    for (size_t n = 0; n < EAR_BAND_SECTIONS; n++)
        for (size_t octave = 0; octave < EAR_OCTAVES; octave++)
            memset(bands->sections[n][octave].state, 0, sizeof bands->sections[n][octave].state);
}

void ear_reverb_bands_join(ear_reverb_bands *bands, const ear_kernels *kernels,
                           float octaves[EAR_OCTAVES][EAR_BLOCK]) {
    float *sources[EAR_OCTAVES];
    ear_biquad *filters[EAR_OCTAVES];
    for (size_t n = 0; n < EAR_BAND_SECTIONS; n++) {
        for (size_t octave = 0; octave < EAR_OCTAVES; octave++) {
            sources[octave] = octaves[octave];
            filters[octave] = &bands->sections[n][octave];
        }
        kernels->filter(sources, filters);
    }
    for (size_t octave = 1; octave < EAR_OCTAVES; octave++)
        kernels->mix_ramp(octaves[0], octaves[octave], 1, 0, EAR_BLOCK);
}

double ear_reverb_bands_lag(double hertz) {
    double turns = 0;
    for (size_t crossover = 0; crossover < CROSSOVERS; crossover++) {
        double ratio = warped(hertz) / warped_crossover(crossover);
        for (size_t n = 0; n < POLE_PAIRS; n++)
            turns += 2 * ear_atan2_turns(dampings[n] * ratio, 1 - ratio * ratio);
    }
    return turns;
}

double ear_reverb_band_gain(double ratio) {
    double fourth = ratio * ratio * ratio * ratio, eighth = fourth * fourth;
    const double at_crossover = 16;
    return 1 / ((1 + eighth / at_crossover) * (1 + 1 / (eighth * at_crossover)));
}
