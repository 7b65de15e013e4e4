// Takes the mix's channels to a device's.
#ifndef EAR_OUTPUT_FOLD_H
#define EAR_OUTPUT_FOLD_H

#include "dsp/limiter.h"
#include "spatial/layout.h"

// The speakers of a device with that many channels. One with over 8 is a studio's interface, whose
// first two are the monitors.
ear_layout ear_layout_for_channels(uint32_t channels);

typedef struct ear_mix_format {
    ear_layout layout;
    bool follows_device; // it is 7.1, of which only the device's own speakers are used
} ear_mix_format;

// How many to ask a device for. It is never more than the mix has, so that the system can spread
// stereo as its user likes.
uint32_t ear_channels_to_ask(ear_mix_format mix, uint32_t device_channels);

typedef struct ear_fold {
    uint32_t from, to; // channels; a device may have more, which stay silent
    float gains[EAR_CHANNELS_MAX][EAR_CHANNELS_MAX]; // by the device's channel, then the mix's
    bool sums;                                       // and so needs the limiter
    ear_limiter limiter;
} ear_fold;

void ear_fold_init(ear_fold *fold, ear_mix_format mix, uint32_t device_channels);
void ear_fold_clear(ear_fold *fold);

// One block, from interleaved frames.
void ear_fold_run(ear_fold *fold, const float *mix, float (*channels)[EAR_BLOCK]);

#endif
