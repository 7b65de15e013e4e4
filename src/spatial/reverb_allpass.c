#include "spatial/reverb_allpass.h"

#include "dsp/effect_kinds.h"

#include <string.h>

bool ear_allpass_open(ear_allpass *allpass, const ear_allocator *allocator,
                      ear_allpass_shape shape) {
    *allpass = (ear_allpass){shape, ear_alloc(allocator, shape.frames, sizeof(float)), 0};
    return allpass->ring != NULL;
}

void ear_allpass_close(ear_allpass *allpass, const ear_allocator *allocator) {
    ear_free(allocator, allpass->ring);
}

void ear_allpass_clear(ear_allpass *allpass) {
    memset(allpass->ring, 0, allpass->shape.frames * sizeof(float));
}

enum {
    GROUP = 4 // frames: the compiler makes vector code of a loop over whole groups
};

static inline void pass(float *restrict samples, float *restrict ring, float gain, size_t count) {
    for (size_t i = 0; i < count; i++) {
        float past = ring[i];
        float made = ear_cut(samples[i] + gain * past);
        ring[i] = made;
        samples[i] = past - gain * made;
    }
}

static void pass_run(float *restrict samples, float *restrict ring, float gain, size_t count) {
    size_t grouped = count / GROUP * GROUP;
    pass(samples, ring, gain, grouped);
    pass(samples + grouped, ring + grouped, gain, count % GROUP);
}

void ear_allpass_run(ear_allpass *allpass, float *samples) {
    for (uint32_t done = 0; done < EAR_BLOCK;) {
        uint32_t room = allpass->shape.frames - allpass->at;
        uint32_t count = EAR_MIN(EAR_BLOCK - done, room);
        pass_run(samples + done, allpass->ring + allpass->at, allpass->shape.gain, count);
        allpass->at = count < room ? allpass->at + count : 0;
        done += count;
    }
}

double ear_allpass_extra_lag(ear_allpass_shape shape, double hertz) {
    double turns = hertz * shape.frames / EAR_SAMPLE_RATE;
    return 2 * ear_atan2_turns(shape.gain * ear_sin_turns(turns),
                               1 - shape.gain * ear_cos_turns(turns));
}
