// From a procedural sound's weights to its samples, the same on every CPU.
#ifndef EAR_SYNTH_SYNTHESIZER_H
#define EAR_SYNTH_SYNTHESIZER_H

#include "model/sfx.h"

enum {
    EAR_SFX_FRAMES_MAX = 12 * EAR_SFX_SAMPLE_RATE,
    EAR_SFX_EXPORT_SCALE = 32000, // what 1 becomes in the tools' 16-bit files
};

// Mono at EAR_SFX_SAMPLE_RATE, from -1 to 1, and at least one frame. Null when out of memory; else
// free it with ear_free.
float *ear_sfx_synthesize(const ear_allocator *allocator, const ear_sfx *sfx, uint32_t *frames);

// As the tools export it. Writes as much as fits, and returns the whole length.
uint32_t ear_sfx_export(const ear_sfx *sfx, int16_t *samples, uint32_t capacity);

#endif
