// A second-order Butterworth low-pass or high-pass whose frequency can move, and which leaves the
// path altogether when it is fully open.
#ifndef EAR_DSP_CUTOFF_H
#define EAR_DSP_CUTOFF_H

#include "dsp/ramp.h"

#include <earshot/core.h>

// Zeroed, it is an open low-pass.
typedef struct ear_cutoff {
    ear_ramp closure; // octaves from fully open
    bool highpass;
} ear_cutoff;

// One for each channel.
typedef struct ear_cutoff_state {
    float band, low;
} ear_cutoff_state;

// It moves evenly in octaves. Asking again for where it is already going changes nothing.
void ear_cutoff_to(ear_cutoff *cutoff, float hertz, uint32_t frames);

static inline bool ear_cutoff_is_open(const ear_cutoff *cutoff) {
    return cutoff->closure.target == 0 && cutoff->closure.frames_left == 0;
}

// Filters the next frames in place. Advance `closure` once every channel is done. True while the
// state holds sound.
bool ear_cutoff_run(const ear_cutoff *cutoff, ear_cutoff_state *state, float *samples,
                    uint32_t frames);

#endif
