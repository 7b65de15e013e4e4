// The game's own callback. It may be far from linear and need never fall silent, so `wet` scales
// what comes out of it.
#include "dsp/effect_kinds.h"

#include <float.h>
#include <string.h>

enum {
    PATIENCE_FRAMES = 2 * EAR_SAMPLE_RATE, // a gap between echoes can be this long
};

static const float loudest = 1000;

typedef struct custom {
    ear_effect effect;
    ear_effect_fn callback;
    void *user;
    uint32_t quiet_frames; // with no input and no output
    uint32_t lane_count;   // that it has needed since it was last at rest
    float samples[EAR_LANES_MAX][EAR_BLOCK];
} custom;

static bool open_custom(ear_effect *effect, const ear_effect_spec *spec,
                        const ear_effect_setup *setup) {
    (void)spec;
    custom *self = (custom *)effect;
    self->callback = setup->callback;
    self->user = setup->user;
    return true;
}

static int32_t bits_of(float value) {
    int32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

// As integers, which keep the floats' order and are not slowed by denormals.
static void sanitise(float *samples) {
    int32_t words[EAR_BLOCK];
    memcpy(words, samples, sizeof words);
    for (size_t i = 0; i < EAR_BLOCK; i++) {
        int32_t size = words[i] & INT32_MAX;
        int32_t limited = (words[i] & INT32_MIN) | EAR_MIN(size, bits_of(loudest));
        words[i] = size < bits_of(EAR_CUT_FLOOR) || size > bits_of(FLT_MAX) ? 0 : limited;
    }
    memcpy(samples, words, sizeof words);
}

static uint32_t lanes_for(uint32_t fed) {
    if (fed >> EAR_SPEAKER_LANES)
        return fed >> EAR_ZONE_LANE ? EAR_LANES_MAX : EAR_ZONE_LANE;
    return fed >> 2 ? EAR_SPEAKER_LANES : 2;
}

static void call(custom *self, const ear_effect_block *block) {
    float *pointers[EAR_LANES_MAX];
    if (self->effect.state == EAR_EFFECT_AT_REST)
        self->lane_count = 0;
    self->lane_count = EAR_MAX(self->lane_count, lanes_for(block->fed));
    for (uint32_t lane = 0; lane < self->lane_count; lane++) {
        if (ear_has_lane(block->fed, lane))
            memcpy(self->samples[lane], block->lanes->samples[lane], sizeof *self->samples);
        else
            memset(self->samples[lane], 0, sizeof *self->samples);
        pointers[lane] = self->samples[lane];
    }
    self->callback(self->user, pointers, self->lane_count, EAR_BLOCK);
}

static ear_effect_state run(ear_effect *effect, const ear_effect_block *block) {
    custom *self = (custom *)effect;
    if (!self->callback || (block->wet.start == 0 && block->wet.slope == 0))
        return EAR_EFFECT_AT_REST;
    call(self, block);
    ear_effect_keep_dry(block, block->fed);
    bool sounding = false;
    for (uint32_t lane = 0; lane < self->lane_count; lane++) {
        if (!ear_has_lane(effect->lanes, lane))
            continue;
        float *samples = self->samples[lane];
        sanitise(samples);
        bool heard = effect->kernels->peak(samples, EAR_BLOCK) >= EAR_TAIL_FLOOR;
        if (heard || ear_has_lane(block->fed, lane))
            effect->kernels->mix_ramp(ear_lane_open(block->lanes, lane), samples, block->wet.start,
                                      block->wet.slope, EAR_BLOCK);
        sounding |= heard;
    }
    self->quiet_frames = sounding || block->fed ? 0 : self->quiet_frames + EAR_BLOCK;
    if (sounding)
        return EAR_EFFECT_HOLDING;
    return self->quiet_frames < PATIENCE_FRAMES ? EAR_EFFECT_AWAKE : EAR_EFFECT_AT_REST;
}

const ear_effect_type ear_custom_type = {
    .size = sizeof(custom),
    .open = open_custom,
    .run = run,
};
