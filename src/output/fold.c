#include "output/fold.h"

#include "base/maths.h"

#include <string.h>

#define CEILING 0.98F
#define RELEASE_SECONDS 0.1F

enum {
    UNUSED = EAR_SPEAKER_LANES
};

ear_layout ear_layout_for_channels(uint32_t channels) {
    static const ear_layout layouts[] = {EAR_LAYOUT_STEREO, EAR_LAYOUT_MONO, EAR_LAYOUT_STEREO,
                                         EAR_LAYOUT_STEREO, EAR_LAYOUT_QUAD, EAR_LAYOUT_QUAD,
                                         EAR_LAYOUT_5_1,    EAR_LAYOUT_5_1,  EAR_LAYOUT_7_1};
    return layouts[channels <= EAR_SPEAKER_LANES ? channels : 0];
}

uint32_t ear_channels_to_ask(ear_mix_format mix, uint32_t device_channels) {
    if (mix.layout == EAR_LAYOUT_AMBIX && device_channels >= EAR_HARMONICS)
        return EAR_HARMONICS;
    return EAR_MIN(ear_layout_channels(mix.layout),
                   ear_layout_channels(ear_layout_for_channels(device_channels)));
}

// Five channels are 5.0 or 4.1, and seven are 6.1. Their odd speaker is left out.
static uint8_t speaker_of(uint32_t channels, uint32_t channel) {
    static const uint8_t speakers[][EAR_SPEAKER_LANES] = {[1] = {EAR_SPEAKER_CENTRE},
                                                          [2] = {0, 1},
                                                          [3] = {0, 1, UNUSED},
                                                          [4] = {0, 1, 4, 5},
                                                          [5] = {0, 1, UNUSED, 4, 5},
                                                          [6] = {0, 1, 2, 3, 4, 5},
                                                          [7] = {0, 1, 2, 3, UNUSED, 4, 5},
                                                          [8] = {0, 1, 2, 3, 4, 5, 6, 7}};
    return speakers[channels][channel];
}

static void find_lanes(float lanes[][EAR_SPEAKER_LANES], ear_layout mix, ear_layout device) {
    if (mix == EAR_LAYOUT_AMBIX) {
        ear_layout_decoder(device, lanes);
        return;
    }
    ear_wave wave = {.channels = ear_layout_channels(mix)};
    for (uint32_t channel = 0; channel < wave.channels; channel++)
        wave.speakers[channel] = speaker_of(wave.channels, channel);
    ear_layout_spread(device, &wave, 0, lanes);
}

static void find_gains(ear_fold *fold, ear_layout mix) {
    float lanes[EAR_CHANNELS_MAX][EAR_SPEAKER_LANES] = {{0}};
    find_lanes(lanes, mix, ear_layout_for_channels(fold->to));
    for (uint32_t to = 0; to < fold->to; to++)
        for (uint32_t from = 0; from < fold->from; from++) {
            uint8_t speaker = speaker_of(fold->to, to);
            if (fold->to == 1)
                fold->gains[to][from] = (lanes[from][0] + lanes[from][1]) * (float)EAR_SQRT_HALF;
            else if (speaker != UNUSED)
                fold->gains[to][from] = lanes[from][speaker];
        }
}

void ear_fold_init(ear_fold *fold, ear_mix_format mix, uint32_t device_channels) {
    *fold = (ear_fold){.from = ear_layout_channels(mix.layout),
                       .to = device_channels <= EAR_SPEAKER_LANES ? device_channels : 2};
    if (device_channels == fold->from ||
        (mix.layout == EAR_LAYOUT_AMBIX && device_channels > fold->from)) {
        fold->to = fold->from;
        for (uint32_t channel = 0; channel < fold->to; channel++)
            fold->gains[channel][channel] = 1;
        return;
    }
    find_gains(fold, mix.layout);
    fold->sums =
        fold->to == 1 || (!mix.follows_device &&
                          ear_layout_channels(ear_layout_for_channels(fold->to)) < fold->from);
    ear_fold_clear(fold);
}

void ear_fold_clear(ear_fold *fold) {
    memset(&fold->limiter, 0, sizeof fold->limiter);
    ear_limiter_set_ceiling(&fold->limiter, CEILING);
    ear_limiter_set_release(&fold->limiter, RELEASE_SECONDS);
}

void ear_fold_run(ear_fold *fold, const float *mix, float (*channels)[EAR_BLOCK]) {
    memset(channels, 0, fold->to * sizeof *channels);
    for (size_t to = 0; to < fold->to; to++)
        for (size_t from = 0; from < fold->from; from++) {
            float gain = fold->gains[to][from];
            for (size_t i = 0; gain != 0 && i < EAR_BLOCK; i++)
                channels[to][i] += mix[i * fold->from + from] * gain;
        }
    if (fold->sums)
        ear_limiter_run(&fold->limiter, ear_kernels_for(EAR_KERNELS_SCALAR), channels, fold->to);
}
