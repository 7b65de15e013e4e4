// A Schroeder all-pass: it spreads a sound over time and leaves its spectrum alone.
#ifndef EAR_SPATIAL_REVERB_ALLPASS_H
#define EAR_SPATIAL_REVERB_ALLPASS_H

#include "dsp/kernels.h"

typedef struct ear_allpass_shape {
    uint32_t frames; // which is also how late it makes the energy, over all frequencies
    float gain;      // with none, it is a plain delay
} ear_allpass_shape;

typedef struct ear_allpass {
    ear_allpass_shape shape;
    float *ring;
    uint32_t at;
} ear_allpass;

// False when out of memory.
bool ear_allpass_open(ear_allpass *allpass, const ear_allocator *allocator,
                      ear_allpass_shape shape);
void ear_allpass_close(ear_allpass *allpass, const ear_allocator *allocator);
void ear_allpass_clear(ear_allpass *allpass);

// A block, in place.
void ear_allpass_run(ear_allpass *allpass, float *samples);

// In turns, beyond the lag of a plain delay of its length.
double ear_allpass_extra_lag(ear_allpass_shape shape, double hertz);

#endif
