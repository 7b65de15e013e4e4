// Speakers: where each layout has them, and what each gets of a sound. A bus has a lane for each
// ear_speaker of 7.1, and a layout uses those that it has. Mono and binaural use the first two.
#ifndef EAR_SPATIAL_LAYOUT_H
#define EAR_SPATIAL_LAYOUT_H

#include "dsp/effect.h"
#include "model/wave.h"
#include "spatial/harmonics.h"

uint32_t ear_layout_channels(ear_layout layout);

// A bit for each of its speaker lanes.
uint32_t ear_layout_lanes(ear_layout layout);

// The one that is heard on that output: the output's own, where it lacks the channels.
ear_layout ear_layout_within(ear_layout wanted, ear_layout output);

// At constant power, for a direction in the head's axes. One that is short, or steep, spreads to
// all the speakers.
void ear_layout_pan(ear_layout layout, ear_vector direction, float gains[EAR_SPEAKER_LANES]);

// For each channel of a wave that has no position, by ITU-R BS.775. `pan` is from -1 to 1.
void ear_layout_spread(ear_layout layout, const ear_wave *wave, float pan,
                       float (*gains)[EAR_SPEAKER_LANES]);

// A speaker's share of a mix down to one channel, by the same standard.
float ear_speaker_in_mono(ear_speaker which);

// From the lanes of an ambisonic signal to the speakers; and the other way, for the layout ambix.
void ear_layout_decoder(ear_layout layout, float gains[EAR_HARMONICS][EAR_SPEAKER_LANES]);
void ear_layout_encoder(float gains[EAR_SPEAKER_LANES][EAR_HARMONICS]);

#endif
