// The random source that .osfx files are defined by: Marsaglia's 32-bit xorshift.
#ifndef EAR_SYNTH_XORSHIFT_H
#define EAR_SYNTH_XORSHIFT_H

#include <stdint.h>

typedef struct ear_xorshift {
    uint32_t state;
} ear_xorshift;

static inline ear_xorshift ear_xorshift_start(uint32_t seed) {
    return (ear_xorshift){seed ? seed : 0x9E3779B9U};
}

// From 0 up to, but not including, 1.
static inline float ear_xorshift_draw(ear_xorshift *source) {
    source->state ^= source->state << 13;
    source->state ^= source->state >> 17;
    source->state ^= source->state << 5;
    return (float)(source->state >> 8) * 0x1p-24F;
}

#endif
