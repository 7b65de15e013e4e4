// An engine in manual mode, with all that it plays, logs and announces kept for the test to judge.
#ifndef EAR_TESTS_RIG_H
#define EAR_TESTS_RIG_H

#include "support/audio.h"

#include <earshot/earshot.h>

#define HALF_POWER 0.70710678118654752440 // a mono wave's level on each side

typedef struct test_rig {
    ear_engine *engine;
    test_log log;
    float *samples;
    size_t frames, capacity, channels;
    ear_event *events;
    size_t event_count;
} test_rig;

// Like TEST, and it closes every rig.
#define RIG_TEST(function) cmocka_unit_test_setup_teardown(function, test_enter, rig_leave)
int rig_leave(void **state);

ear_engine_options rig_options(void);
test_rig *rig_open_with(ear_engine_options options);
test_rig *rig_open(void);
test_rig *rig_open_folder(const char *path);
void rig_close(test_rig *rig);

void rig_add(test_rig *rig, const char *name, test_audio audio);

ear_play_options once(void);
ear_play_options looping(void);
ear_voice rig_play(test_rig *rig, const char *sound, ear_play_options options);

// Pulls until the clock reads `frame`.
void rig_run_to(test_rig *rig, size_t frame);

// The first `frames` frames, with the latency removed. It pulls as far as that takes.
test_audio rig_output(test_rig *rig, size_t frames);
test_audio rig_left(test_rig *rig, size_t frames);

// Pulls that many more, and returns them as they left the engine.
test_audio rig_next(test_rig *rig, size_t frames);

// Events of a kind so far, for one voice or (with 0) for all. There must be an `index`th.
size_t rig_count(test_rig *rig, ear_event_kind kind, ear_voice voice);
ear_event rig_event(test_rig *rig, ear_event_kind kind, ear_voice voice, size_t index);

// Renders a take through the command line, which must succeed and print nothing.
test_audio render_take(const char *take_text, const char *options);

// The largest difference between two signals of one shape, the second times `gain`.
double audio_difference(test_audio a, test_audio b, double gain);

#endif
