// A gain that moves evenly in decibels, as a fader does; or evenly in amplitude, where one end is
// next to silence and decibels would rush past everything audible.
#ifndef EAR_DSP_LEVEL_H
#define EAR_DSP_LEVEL_H

#include <earshot/core.h>

typedef struct ear_level {
    double value;
    double factor, slope; // per frame
    float target;
    uint32_t frames_left;
} ear_level;

static inline ear_level ear_level_at(float gain) {
    return (ear_level){.value = gain, .factor = 1, .target = gain};
}

static inline float ear_level_highest(const ear_level *level) {
    return level->value > level->target ? (float)level->value : level->target;
}

// Asking again for where it is already going changes nothing.
void ear_level_to(ear_level *level, float target, uint32_t frames);

// Multiplies `curve` by its next values, and moves on.
void ear_level_draw(ear_level *level, float *curve, uint32_t frames);

#endif
