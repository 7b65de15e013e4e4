// A private PulseAudio server with one sink, and a recording of what that sink plays.
#ifndef EAR_TESTS_PULSE_H
#define EAR_TESTS_PULSE_H

#include "base/thread.h"
#include "support/audio.h"

// Like TEST. This process and its children can reach no sound system but the test's own server,
// even before that starts, and whatever the test started is ended after it.
#define PULSE_TEST(function) cmocka_unit_test_setup_teardown(function, pulse_enter, pulse_leave)
int pulse_enter(void **state);
int pulse_leave(void **state);

// Each returns once the server answers, and skips the test where PulseAudio is not installed.
void pulse_start(void);                                  // stereo
void pulse_start_with_speakers(const char *channel_map); // PulseAudio's names, with commas
void pulse_start_without_sink(void);

// As a crash would.
void pulse_kill(void);

// The server keeps its connections, and answers nothing.
void pulse_freeze(void);

// Returns once the recording has begun.
void pulse_record(void);

// All that has been recorded so far: the sink's channels, with silence wherever nothing played.
test_audio pulse_recording(void);

// Waits for something that is bound to happen. The limit is only there to end a failing test.
#define assert_eventually(condition)                                                               \
    for (int tries_left = 6000; !(condition); ear_sleep(0.01))                                     \
        if (tries_left-- == 0)                                                                     \
    fail_msg("%s never came true", #condition)

#endif
