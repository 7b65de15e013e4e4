// What the tests of procedural sounds share.
#ifndef EAR_TESTS_SYNTH_SUPPORT_H
#define EAR_TESTS_SYNTH_SUPPORT_H

#include "cook/sfx/sfx_file.h"
#include "support/rig.h"

static inline ear_sfx sfx_of(const char *text) {
    ear_sfx sfx;
    char message[256];
    if (ear_sfx_parse(&sfx, sizeof sfx, text, message, sizeof message) != EAR_OK || message[0])
        fail_msg("%s\nin:\n%s", message, text);
    return sfx;
}

// In 16-bit steps.
static inline test_audio export_of(ear_sfx sfx) {
    uint32_t frames = ear_sfx_render(&sfx, NULL, 0);
    int16_t *samples = test_keep(frames, sizeof *samples);
    assert_int_equal(ear_sfx_render(&sfx, samples, frames), frames);
    test_audio audio = audio_silence(frames, 1, EAR_SFX_SAMPLE_RATE);
    for (size_t i = 0; i < frames; i++)
        audio.samples[i] = samples[i];
    return audio;
}

static inline void assert_same_sfx(ear_sfx a, ear_sfx b) {
    assert_int_equal(a.wave, b.wave);
    assert_int_equal(a.dialect, b.dialect);
    assert_int_equal(a.seed, b.seed);
    assert_int_equal(a.filter, b.filter);
    for (size_t weight = 0; weight < EAR_WEIGHTS; weight++)
        if (ear_sfx_get(&a, weight) != ear_sfx_get(&b, weight))
            fail_msg("%s is %.9g and %.9g", ear_weights[weight].name, ear_sfx_get(&a, weight),
                     ear_sfx_get(&b, weight));
}

#endif
