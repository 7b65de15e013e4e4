// A state-variable filter with trapezoidal integrators, which stays calm while its frequency moves.
#include "dsp/cutoff.h"

#include "base/maths.h"
#include "model/mix.h"

#include <math.h>

enum {
    MOVING_SPAN = 16
}; // frames for which a moving filter keeps its coefficients

// Over its first sliver of an octave the filter is faded in, so that entering the path is no click.
#define FADE_OCTAVES 0.125F
#define SILENT_STATE 1e-9F

void ear_cutoff_to(ear_cutoff *cutoff, float hertz, uint32_t frames) {
    double ratio = cutoff->highpass ? hertz / EAR_HIGHPASS_OPEN : EAR_LOWPASS_OPEN / hertz;
    float closure = ratio > 1 ? (float)EAR_MIN(ear_log2(ratio), 11.0) : 0;
    if (closure != cutoff->closure.target || frames == 0)
        ear_ramp_to(&cutoff->closure, closure, frames);
}

static float warped_frequency(const ear_cutoff *cutoff, float closure) {
    double hertz = cutoff->highpass ? EAR_HIGHPASS_OPEN * ear_exp2(closure)
                                    : EAR_LOWPASS_OPEN * ear_exp2(-closure);
    double turns = hertz / (2 * EAR_SAMPLE_RATE);
    return (float)(ear_sin_turns(turns) / ear_cos_turns(turns));
}

static void run_span(const ear_cutoff *cutoff, ear_cutoff_state *state, float *samples,
                     uint32_t first, uint32_t frames) {
    const float damping = (float)(2 * EAR_SQRT_HALF);
    float from = ear_ramp_after(&cutoff->closure, first);
    float to = ear_ramp_after(&cutoff->closure, first + frames);
    float wet = EAR_CLAMP(from / FADE_OCTAVES, 0, 1);
    float wet_slope = (EAR_CLAMP(to / FADE_OCTAVES, 0, 1) - wet) / (float)frames;
    float g = warped_frequency(cutoff, (from + to) / 2);
    float a1 = 1 / (1 + g * (g + damping));
    float a2 = g * a1;
    float a3 = g * a2;
    // Entering the path, it starts as if it had been passing this sample for ever.
    ear_cutoff_state now =
        wet > 0 ? *state : (ear_cutoff_state){0, cutoff->highpass ? 0 : samples[first]};
    for (uint32_t i = 0; i < frames; i++) {
        float in = samples[first + i];
        float error = in - now.low;
        float band = a1 * now.band + a2 * error;
        float low = (now.low + a2 * now.band) + a3 * error;
        now = (ear_cutoff_state){2 * band - now.band, 2 * low - now.low};
        float out = cutoff->highpass ? in - damping * band - low : low;
        samples[first + i] = in + (out - in) * (wet + wet_slope * (float)i);
        // Often enough that even the fastest decay cannot reach a denormal in between.
        if (i % 16 == 15 && fabsf(now.band) < SILENT_STATE)
            now = (ear_cutoff_state){0, fabsf(now.low) < SILENT_STATE ? 0 : now.low};
    }
    *state = now;
}

bool ear_cutoff_run(const ear_cutoff *cutoff, ear_cutoff_state *state, float *samples,
                    uint32_t frames) {
    for (uint32_t done = 0; done < frames;) {
        uint32_t span = done < cutoff->closure.frames_left ? EAR_MIN(frames - done, MOVING_SPAN)
                                                           : frames - done;
        run_span(cutoff, state, samples, done, span);
        done += span;
    }
    return fabsf(state->band) + fabsf(state->low) > 1e-6F;
}
