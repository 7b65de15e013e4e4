// What the output's tests pull from: a signal in which every frame carries its own number.
#ifndef EAR_TESTS_OUTPUT_SOURCE_H
#define EAR_TESTS_OUTPUT_SOURCE_H

#include "output/output.h"
#include "support/pulse.h"

#include <stdatomic.h>

typedef struct test_source {
    uint64_t next_frame; // not atomic, so that the thread sanitizer checks the order of pulls
    atomic_uint_least64_t frames;
    bool logged_by_puller;
    test_log log; // read it once the output is closed
} test_source;

static _Thread_local bool this_thread_pulls;

// Exact in a float, never silent, and with no repeat for nearly three minutes.
static inline float numbered_sample(uint64_t frame) {
    return (float)(frame % 0x7FFFFF + 1) * 0x1p-24F;
}

static inline void pull_numbered(void *user, float *samples, uint32_t frames) {
    test_source *self = user;
    this_thread_pulls = true;
    for (size_t i = 0; i < frames; i++) {
        samples[2 * i] = numbered_sample(self->next_frame++);
        samples[2 * i + 1] = -samples[2 * i];
    }
    // Relaxed, or this would supply the order that the output has to.
    atomic_store_explicit(&self->frames, self->next_frame, memory_order_relaxed);
}

static inline uint64_t frames_pulled(test_source *self) {
    return atomic_load_explicit(&self->frames, memory_order_relaxed);
}

static inline void log_message(void *user, ear_log_level level, ear_result code,
                               const char *message) {
    (void)code;
    test_source *self = user;
    self->logged_by_puller |= this_thread_pulls;
    test_log_line(&self->log, level, message);
}

static inline ear_output_options options_for(test_source *self) {
    return (ear_output_options){.name = "Earshot test",
                                .pull = pull_numbered,
                                .user = self,
                                .report = {.sink = log_message, .user = self}};
}

static inline void assert_keeps_pulling(test_source *self) {
    uint64_t goal = frames_pulled(self) + EAR_SAMPLE_RATE / 10;
    assert_eventually(frames_pulled(self) >= goal);
}

// Closes it, and checks what must hold of every output.
static inline void close_and_check(ear_output *output, test_source *self, unsigned warnings) {
    ear_output_close(output);
    uint64_t frames = self->next_frame;
    ear_sleep(0.03);
    assert_int_equal(frames_pulled(self), frames);
    assert_false(self->logged_by_puller);
    assert_int_equal(self->log.errors, 0);
    if (self->log.warnings != warnings)
        fail_msg("expected %u warnings, and had:\n%s", warnings, self->log.text);
}

#endif
