// One effect by itself, run over whole signals. All memory lasts until the test ends.
#ifndef EAR_TESTS_EFFECTS_H
#define EAR_TESTS_EFFECTS_H

#include "dsp/effect.h"
#include "support/audio.h"

#define SECOND ((size_t)EAR_SAMPLE_RATE)

// For the first `lane_count` lanes, with the best kernels.
ear_effect_setup effect_setup(int lane_count);

// Created, and tuned at once.
ear_effect *effect_start(ear_effect_spec spec, ear_effect_setup setup);

// A channel is a lane, which is active in the blocks where it is not silent. Frames are rounded up
// to whole blocks. `holding`, which may be null, gets what the last block returned.
test_audio effect_run(ear_effect *effect, test_audio in, bool *holding);

// Through an effect of its own.
test_audio effect_apply(ear_effect_spec spec, test_audio in);

// Silence, but for a first frame of 1 in one channel.
test_audio effect_click(size_t frames, int channels, int channel);

// The same in every channel, and then silence up to `frames`.
test_audio effect_spread(test_audio mono, int channels, size_t frames);

// Noise that falls by 60 dB over its length, with an energy of about 1 in each channel.
const ear_impulse *effect_impulse(uint32_t frames, uint32_t channels);

#endif
