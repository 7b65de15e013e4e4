#include "spatial/reverb_fit.h"

#include "base/maths.h"
#include "spatial/reverb_bands.h"

#include <math.h>
#include <string.h>

enum {
    REFINEMENTS = 3,
    SPILL_STEPS = 16 // to an octave
};

#define ENERGY_MIN 1e-18F // in a bin; less is silence, which keeps denormals away
#define ENERGY_MAX 1e6F
#define TAIL_SHARE 1e-8F // of an octave's energy: the end of a decay that is not played

// Blending and diffusing both smear energy, and in a decay more is smeared later than earlier.
// Reading the decay this much ahead undoes that.
#define SMEAR_STRETCH 1.016

// The filters make the start of a response late, by up to 12 ms in the bass. What was due before it
// is made up over this many seconds: in a lump, it would magnify the chance of the first few taps.
#define CATCH_UP 0.011

static ear_bin_place place_at(double seconds) {
    size_t bin = ear_decay_bin_at(seconds);
    if (bin == EAR_DECAY_BINS)
        return (ear_bin_place){EAR_DECAY_BINS - 1, 1};
    double start = ear_decay_bin_start(bin);
    return (ear_bin_place){(uint32_t)bin,
                           (float)((seconds - start) / (ear_decay_bin_start(bin + 1) - start))};
}

static double knot_start(size_t knot, double late) {
    double start = ear_decay_bin_start(knot);
    double caught_up = EAR_MIN(start / CATCH_UP, 1);
    double missing = ear_decay_bin_start(1) / 4; // the first knot has no span before it
    return start * SMEAR_STRETCH + late * caught_up - missing * (1 - caught_up);
}

// The mean delay across a band is the growth of the phase's lag, over the band's width.
static void place_octave(ear_reverb_fit *fit, const ear_reverb_plan *plan, size_t octave) {
    double low = ear_octave_hertz(octave) * EAR_SQRT_HALF, high = 2 * low;
    double late = (ear_reverb_bands_lag(high) - ear_reverb_bands_lag(low)) / (high - low);
    for (size_t index = 0; index < EAR_REVERB_STAGES; index++) {
        const ear_reverb_stage *stage = &plan->stages[index];
        for (size_t n = 0; n < EAR_STAGE_DIFFUSERS; n++)
            late += (ear_allpass_extra_lag(stage->diffusers[n], high) -
                     ear_allpass_extra_lag(stage->diffusers[n], low)) /
                    (high - low);
        for (size_t knot = stage->first_span; knot < stage->end_span; knot++)
            fit->starts[knot][octave] = place_at(knot ? knot_start(knot, late) : 0);
    }
}

// As an analyser's octave filter would weigh the spectrum.
static void prepare_spill(ear_reverb_fit *fit, size_t octave) {
    double sums[3][3] = {{0}}, total = 0;
    for (int step = -2 * SPILL_STEPS; step <= 2 * SPILL_STEPS; step++) {
        double ratio = ear_exp2((double)step / SPILL_STEPS);
        double detuning = (ratio - 1 / ratio) / EAR_SQRT_HALF, squared = detuning * detuning;
        double weight = ratio / (1 + squared * squared * squared * squared);
        double hertz = ratio * ear_octave_hertz(octave), gains[3] = {0};
        for (size_t n = 0; n < 3 && hertz < EAR_SAMPLE_RATE / 2.1; n++)
            if (octave + n >= 1 && octave + n <= EAR_OCTAVES)
                gains[n] = ear_reverb_band_gain(octave + n - 1, hertz);
        for (size_t n = 0; n < 9; n++) {
            sums[n / 3][n % 3] += weight * gains[n / 3] * gains[n % 3];
            total += weight * gains[n / 3] * gains[n % 3];
        }
    }
    for (size_t n = 0; n < 9; n++)
        fit->spill[n / 3][n % 3][octave] = (float)(sums[n / 3][n % 3] / total);
}

void ear_reverb_fit_prepare(ear_reverb_fit *fit, const ear_reverb_plan *plan) {
    for (size_t octave = 0; octave < EAR_OCTAVES; octave++) {
        place_octave(fit, plan, octave);
        prepare_spill(fit, octave);
    }
    for (size_t span = 0; span < EAR_REVERB_SPANS; span++)
        fit->span_seconds[span] = (float)ear_frames_to_seconds(ear_reverb_span_frames(plan, span));
}

// The share of a bin's energy that comes after a place in it, sloping as the bins round it do.
static float share_after(const float *bins, ear_bin_place place) {
    float before = bins[place.bin ? place.bin - 1 : 0], after = bins[place.bin + 1];
    float fall = (before - after) / (before + after + ENERGY_MIN);
    return (1 - place.along) * (1 - fall * place.along * 2 / 3);
}

static void share_among_knots(const ear_reverb_fit *fit, const ear_decay *decay, size_t octave,
                              float energies[EAR_REVERB_SPANS][EAR_OCTAVES]) {
    float bins[EAR_DECAY_BINS + 1] = {0};
    double from_bin[EAR_DECAY_BINS + 1] = {0};
    for (size_t bin = EAR_DECAY_BINS; bin-- > 0;) {
        float energy = decay->energy[bin][octave];
        bins[bin] = energy >= ENERGY_MIN ? EAR_MIN(energy, ENERGY_MAX) : 0;
        from_bin[bin] = from_bin[bin + 1] + bins[bin];
    }
    double later = 0;
    for (size_t knot = EAR_REVERB_SPANS; knot-- > 0;) {
        ear_bin_place start = fit->starts[knot][octave];
        double left = from_bin[start.bin + 1] + bins[start.bin] * share_after(bins, start);
        bool heard = left > TAIL_SHARE * from_bin[0] && left - later >= ENERGY_MIN;
        energies[knot][octave] = heard ? (float)(left - later) : 0;
        later = left;
    }
}

// Moves a gain towards the one that gives the energy wanted. Silence stays silent.
static float refined(float gain, float wanted, float given) {
    return gain * sqrtf(wanted / (given + ENERGY_MIN * ENERGY_MIN));
}

// Octaves spill into their neighbours, which would fill the dips of a spectrum and blunt its peaks.
static void allow_for_spill(const ear_reverb_fit *fit, float energies[EAR_OCTAVES]) {
    float gains[1 + EAR_OCTAVES + 1] = {0}, given[EAR_OCTAVES];
    for (size_t octave = 0; octave < EAR_OCTAVES; octave++)
        gains[1 + octave] = sqrtf(energies[octave]);
    for (size_t round = 0; round < REFINEMENTS; round++) {
        memset(given, 0, sizeof given);
        for (size_t a = 0; a < 3; a++)
            for (size_t b = 0; b < 3; b++)
                for (size_t octave = 0; octave < EAR_OCTAVES; octave++)
                    given[octave] +=
                        fit->spill[a][b][octave] * gains[octave + a] * gains[octave + b];
        for (size_t octave = 0; octave < EAR_OCTAVES; octave++) {
            float gain = refined(gains[1 + octave], energies[octave], given[octave]);
            gains[1 + octave] = gain * gain >= ENERGY_MIN ? gain : 0;
        }
    }
    for (size_t octave = 0; octave < EAR_OCTAVES; octave++)
        energies[octave] = gains[1 + octave] * gains[1 + octave];
}

// A straight line from gain a to gain b has a mean square of (a a + a b + b b) / 3. Each of the two
// knots answers for its own square and half of the product.
static void refine_knot(const ear_reverb_fit *fit, const float wanted[EAR_OCTAVES], size_t knot,
                        ear_knot_gains *gains) {
    float before = knot ? fit->span_seconds[knot - 1] / 6 : 0, after = fit->span_seconds[knot] / 6;
    const float *earlier = gains->of[knot ? knot - 1 : 0], *later = gains->of[knot + 1];
    float own[EAR_OCTAVES];
    for (size_t octave = 0; octave < EAR_OCTAVES; octave++) {
        float gain = gains->of[knot][octave];
        float given =
            gain * (before * (2 * gain + earlier[octave]) + after * (2 * gain + later[octave]));
        own[octave] = refined(gain, wanted[octave], given);
    }
    memcpy(gains->of[knot], own, sizeof own);
}

void ear_reverb_fit_decay(const ear_reverb_fit *fit, const ear_decay *decay,
                          ear_knot_gains *gains) {
    float energies[EAR_REVERB_SPANS][EAR_OCTAVES];
    for (size_t octave = 0; octave < EAR_OCTAVES; octave++)
        share_among_knots(fit, decay, octave, energies);
    *gains = (ear_knot_gains){.sounding = 0};
    for (uint32_t knot = 0; knot < EAR_REVERB_SPANS; knot++) {
        allow_for_spill(fit, energies[knot]);
        for (size_t octave = 0; octave < EAR_OCTAVES; octave++) {
            gains->of[knot][octave] = sqrtf(energies[knot][octave] / fit->span_seconds[knot]);
            if (energies[knot][octave] > 0)
                gains->sounding = knot + 1;
        }
    }
    for (size_t round = 0; round < REFINEMENTS; round++)
        for (size_t knot = 0; knot < gains->sounding; knot++)
            refine_knot(fit, energies[knot], knot, gains);
}
