// A value that moves to its target in a straight line.
#ifndef EAR_DSP_RAMP_H
#define EAR_DSP_RAMP_H

#include <stdint.h>

typedef struct ear_ramp {
    float target;
    float slope; // per frame
    uint32_t frames_left;
} ear_ramp;

static inline ear_ramp ear_ramp_at(float value) {
    return (ear_ramp){.target = value};
}

// Measured back from the target, so that a long ramp gathers no error and lands exactly.
static inline float ear_ramp_after(const ear_ramp *ramp, uint32_t frames) {
    if (frames >= ramp->frames_left)
        return ramp->target;
    return ramp->target - ramp->slope * (float)(ramp->frames_left - frames);
}

static inline float ear_ramp_value(const ear_ramp *ramp) {
    return ear_ramp_after(ramp, 0);
}

// The most that it will be from now on.
static inline float ear_ramp_highest(const ear_ramp *ramp) {
    return ramp->slope < 0 ? ear_ramp_value(ramp) : ramp->target;
}

static inline void ear_ramp_to(ear_ramp *ramp, float target, uint32_t frames) {
    float slope = frames ? (target - ear_ramp_value(ramp)) / (float)frames : 0;
    *ramp = (ear_ramp){target, slope, frames};
}

static inline void ear_ramp_advance(ear_ramp *ramp, uint32_t frames) {
    ramp->frames_left -= frames < ramp->frames_left ? frames : ramp->frames_left;
}

// As many of `frames` as pass before its slope changes.
static inline uint32_t ear_ramp_span(const ear_ramp *ramp, uint32_t frames) {
    return ramp->frames_left && ramp->frames_left < frames ? ramp->frames_left : frames;
}

#endif
