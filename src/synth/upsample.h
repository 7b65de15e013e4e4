// From the synthesizer's 44.1 kHz to the mix's 48, with the same bits on every CPU. It is flat to
// 20 kHz, and the result plays as a plain copy.
#ifndef EAR_SYNTH_UPSAMPLE_H
#define EAR_SYNTH_UPSAMPLE_H

#include <earshot/core.h>

// In time with the input, which has silence on both sides. Null when out of memory; else free it
// with ear_free.
float *ear_upsample(const ear_allocator *allocator, const float *samples, uint32_t frames,
                    uint32_t *new_frames);

#endif
