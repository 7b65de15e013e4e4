#include "output/silent_clock.h"

#include "base/maths.h"
#include "base/memory.h"
#include "base/thread.h"

#include <stdatomic.h>

struct ear_silent_clock {
    ear_output_options options;
    ear_thread *thread;
    atomic_bool stopping;
    float samples[]; // one block
};

double ear_pace_next(ear_pace *pace, double now_seconds) {
    double late_seconds = now_seconds - pace->start_seconds - ear_frames_to_seconds(pace->frames);
    if (late_seconds < 0)
        return -late_seconds;
    if (late_seconds > ear_frames_to_seconds(EAR_SILENT_CATCH_UP_FRAMES))
        *pace = (ear_pace){.start_seconds = now_seconds};
    pace->frames += EAR_SILENT_BLOCK_FRAMES;
    return 0;
}

// This is the audio thread, so it sleeps where another would wait on a lock.
static void run_clock(void *user) {
    ear_silent_clock *clock = user;
    ear_pace pace = {.start_seconds = ear_monotonic_seconds()};
    while (!atomic_load(&clock->stopping)) {
        double wait_seconds = ear_pace_next(&pace, ear_monotonic_seconds());
        if (wait_seconds > 0)
            ear_sleep(wait_seconds);
        else
            clock->options.pull(clock->options.user, clock->samples, EAR_SILENT_BLOCK_FRAMES);
    }
}

ear_silent_clock *ear_silent_clock_start(const ear_output_options *options) {
    size_t block_bytes = sizeof(float) * EAR_SILENT_BLOCK_FRAMES * options->channels;
    ear_silent_clock *clock = ear_alloc(options->allocator, 1, sizeof *clock + block_bytes);
    if (!clock)
        return NULL;
    clock->options = *options;
    atomic_init(&clock->stopping, false);
    clock->thread = ear_thread_start(options->allocator, run_clock, clock);
    if (clock->thread)
        return clock;
    ear_free(options->allocator, clock);
    return NULL;
}

void ear_silent_clock_stop(ear_silent_clock *clock) {
    if (!clock)
        return;
    atomic_store(&clock->stopping, true);
    ear_thread_join(clock->thread);
    ear_free(clock->options.allocator, clock);
}
