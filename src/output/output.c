// Decides who pulls: a device, or the silent clock. A supervisor thread does all the opening,
// closing and logging, so that none of it falls on a thread that pulls.
#include "output/output.h"

#include "base/memory.h"
#include "base/thread.h"
#include "output/backend.h"
#include "output/silent_clock.h"

#include <stdatomic.h>

// A device's thread may not take a lock to wake the supervisor, so the supervisor looks.
#define POLL_SECONDS 0.05

struct ear_output {
    ear_output_options options; // `name` is the caller's, and is read only while opening
    const ear_backend *backend;
    ear_thread *supervisor; // null if no device was asked for

    ear_mutex *mutex;
    bool tried, pulling; // the first attempt is over, and how it went
    bool closing;

    // The supervisor's, while it runs. At most one of the two exists.
    ear_device *device;
    ear_silent_clock *clock;

    atomic_bool has_device;
    atomic_uint_least32_t latency_frames;
};

static void open_device(ear_output *output) {
    char reason[EAR_DEVICE_REASON_MAX] = "this build has no support for devices";
    if (output->backend)
        output->device = output->backend->open(&output->options, reason);
    if (!output->device)
        ear_warn(&output->options.report, EAR_NOWHERE,
                 "no audio device (%s), so nothing will be heard", reason);
    atomic_store(&output->has_device, output->device != NULL);
}

static void close_device(ear_output *output) {
    output->backend->close(output->device);
    output->device = NULL;
    atomic_store(&output->latency_frames, 0);
    atomic_store(&output->has_device, false);
}

// Leaves something pulling, unless the clock cannot start; the next call then tries again.
static void keep_pulling(ear_output *output) {
    if (output->device && output->backend->is_lost(output->device)) {
        ear_warn(&output->options.report, EAR_NOWHERE,
                 "the audio device was lost, so nothing more will be heard");
        close_device(output);
    }
    if (output->device)
        atomic_store(&output->latency_frames, output->backend->latency(output->device));
    else if (!output->clock)
        output->clock = ear_silent_clock_start(&output->options);
}

static void announce_first_attempt(ear_output *output) {
    ear_lock(output->mutex);
    output->tried = true;
    output->pulling = output->device || output->clock;
    ear_wake(output->mutex);
    ear_unlock(output->mutex);
}

static bool await_first_attempt(ear_output *output) {
    ear_lock(output->mutex);
    while (!output->tried)
        ear_wait(output->mutex, 1);
    bool pulling = output->pulling;
    ear_unlock(output->mutex);
    return pulling;
}

// False when it is time to close.
static bool await_next_poll(ear_output *output) {
    ear_lock(output->mutex);
    if (!output->closing)
        ear_wait(output->mutex, POLL_SECONDS);
    bool closing = output->closing;
    ear_unlock(output->mutex);
    return !closing;
}

static void supervise(void *user) {
    ear_output *output = user;
    open_device(output);
    keep_pulling(output);
    announce_first_attempt(output);
    // Nothing takes over from the clock, so there is no more to watch once it runs.
    while (!output->clock && await_next_poll(output))
        keep_pulling(output);
    if (output->device)
        close_device(output);
}

static bool start(ear_output *output) {
    if (output->options.silent) {
        output->clock = ear_silent_clock_start(&output->options);
        return output->clock != NULL;
    }
    output->mutex = ear_mutex_create(output->options.allocator);
    if (output->mutex)
        output->supervisor = ear_thread_start(output->options.allocator, supervise, output);
    return output->supervisor && await_first_attempt(output);
}

ear_output *ear_output_open_on(const ear_backend *backend, const ear_output_options *options) {
    ear_output *output = ear_alloc(options->allocator, 1, sizeof *output);
    if (!output)
        return NULL;
    output->options = *options;
    output->options.channels = options->channels ? options->channels : 2;
    output->backend = backend;
    atomic_init(&output->has_device, false);
    atomic_init(&output->latency_frames, 0);
    if (start(output))
        return output;
    ear_output_close(output);
    return NULL;
}

ear_output *ear_output_open(const ear_output_options *options) {
    return ear_output_open_on(ear_cubeb_backend(), options);
}

void ear_output_close(ear_output *output) {
    if (!output)
        return;
    if (output->supervisor) {
        ear_lock(output->mutex);
        output->closing = true;
        ear_wake(output->mutex);
        ear_unlock(output->mutex);
        ear_thread_join(output->supervisor);
    }
    ear_silent_clock_stop(output->clock);
    ear_mutex_destroy(output->mutex);
    ear_free(output->options.allocator, output);
}

bool ear_output_has_device(const ear_output *output) {
    return atomic_load(&output->has_device);
}

uint32_t ear_output_latency(ear_output *output) {
    return atomic_load(&output->latency_frames);
}
