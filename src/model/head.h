// A head as it is cooked: for each ear, a filter and a delay at every point of a grid, and a
// decoder.
#ifndef EAR_MODEL_HEAD_H
#define EAR_MODEL_HEAD_H

#include <earshot/core.h>

enum {
    EAR_HEAD_TAPS = 64,     // of a voice's own filter
    EAR_DECODER_TAPS = 128, // of the bus's
    EAR_DECODER_LANES = 16,
    // Frames by which both tiers put off the middle of the head, so that an ear can come earlier.
    EAR_HEAD_LEAD = 28,
    EAR_EAR_DELAY_MIN = 4,
    EAR_EAR_DELAY_MAX = 68,

    EAR_HEAD_GRID_STEPS = 16, // in a quarter turn; spatial/head_grid.h has the layout
    EAR_HEAD_POINTS = 4 * EAR_HEAD_GRID_STEPS * EAR_HEAD_GRID_STEPS + 2,
    EAR_HEAD_TAP_UNIT = 4096,  // what is stored for a tap of 1
    EAR_HEAD_DELAY_UNIT = 256, // and for a delay of one frame
};

// Always a left ear. A right ear is kept as its mirror image, so a symmetric head needs only one.
typedef struct ear_head_side {
    int16_t taps[EAR_HEAD_POINTS][EAR_HEAD_TAPS];
    int16_t delays[EAR_HEAD_POINTS];
    int16_t decoder[EAR_DECODER_LANES][EAR_DECODER_TAPS];
} ear_head_side;

// Left, then right. It does not own them.
typedef struct ear_head {
    const ear_head_side *sides[2];
} ear_head;

#endif
