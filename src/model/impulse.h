// An impulse response: 48 kHz floats, one channel after another.
#ifndef EAR_MODEL_IMPULSE_H
#define EAR_MODEL_IMPULSE_H

#include <earshot/core.h>

enum {
    EAR_IMPULSE_FRAMES_MAX = 30 * EAR_SAMPLE_RATE
};

// One channel serves both sides, and two serve one each. Four are left to left, left to right,
// right to left and right to right.
typedef struct ear_impulse {
    uint32_t frames, channels;
    const void *samples; // little-endian floats, at any alignment
} ear_impulse;

#endif
