// The system's default device, through cubeb.
#include "output/backend.h"

#if EAR_WITH_CUBEB

#include "base/maths.h"
#include "base/memory.h"
#include "base/thread.h"
#include "output/sound_system.h"

#include <cubeb/cubeb.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

enum {
    // Some systems offer less, which leaves the mixer no slack for a busy block.
    LEAST_BUFFER_FRAMES = 512,
    RELEASE_WAIT_MILLISECONDS = 1000,
};

// From the C library's allocator, like cubeb's own memory, since it may outlive the caller's.
typedef struct cubeb_output {
    cubeb *context;
    cubeb_stream *stream;
    void (*pull)(void *user, float *samples, uint32_t frames);
    void *user;
    uint32_t channels, buffer_frames;
    atomic_uint_least64_t pulled_frames;
    atomic_bool in_callback, shut, lost, released;
} cubeb_output;

// It sets `in_callback` and then reads `shut`, and stop_pulling does the reverse, so one of the two
// always sees the other.
static long fill_buffer(cubeb_stream *stream, void *user, const void *input, void *samples,
                        long frames) {
    (void)stream, (void)input;
    cubeb_output *self = user;
    if (frames <= 0)
        return 0;
    atomic_store(&self->in_callback, true);
    if (atomic_load(&self->shut))
        memset(samples, 0, (size_t)frames * self->channels * sizeof(float));
    else
        self->pull(self->user, samples, (uint32_t)frames);
    atomic_fetch_add(&self->pulled_frames, (uint64_t)frames);
    atomic_store(&self->in_callback, false);
    return frames;
}

static void stop_pulling(cubeb_output *self) {
    atomic_store(&self->shut, true);
    while (atomic_load(&self->in_callback))
        ear_sleep(0.001);
}

static void note_state(cubeb_stream *stream, void *user, cubeb_state state) {
    (void)stream;
    cubeb_output *self = user;
    if (state == CUBEB_STATE_ERROR || state == CUBEB_STATE_DRAINED)
        atomic_store(&self->lost, true);
}

static void release_cubeb(void *user) {
    cubeb_output *self = user;
    if (self->stream) {
        cubeb_stream_stop(self->stream);
        cubeb_stream_destroy(self->stream);
    }
    if (self->context)
        cubeb_destroy(self->context);
    atomic_store(&self->released, true);
}

// Stopping a stream waits for the server's reply, and a frozen server gives none. So it is done on
// a thread that can be left behind, at the price of that thread's handle and this small record.
static void close_device(ear_device *device) {
    cubeb_output *self = device;
    stop_pulling(self);
    ear_thread *thread = ear_thread_start(NULL, release_cubeb, self);
    if (!thread)
        release_cubeb(self);
    for (int waited = 0; !atomic_load(&self->released); waited++) {
        if (waited == RELEASE_WAIT_MILLISECONDS)
            return;
        ear_sleep(0.001);
    }
    ear_thread_join(thread);
    ear_free(NULL, self);
}

// The server may have gone since it was chosen, and what cubeb takes in its place is not wanted.
static bool start_context(cubeb_output *self, const char *name, const char *system) {
    cubeb *context = NULL;
    if (cubeb_init(&context, name, system) != CUBEB_OK)
        return false;
    self->context = context;
    // A second implementation of a back end has a suffix, as in "pulse-rust".
    return strncmp(cubeb_get_backend_id(context), system, strlen(system)) == 0;
}

// cubeb orders the speakers of a layout as WAV does.
static cubeb_channel_layout layout_of(uint32_t channels) {
    static const cubeb_channel_layout layouts[] = {
        [1] = CUBEB_LAYOUT_MONO,         [2] = CUBEB_LAYOUT_STEREO,  [4] = CUBEB_LAYOUT_QUAD,
        [6] = CUBEB_LAYOUT_3F2_LFE_BACK, [8] = CUBEB_LAYOUT_3F4_LFE,
    };
    return channels < EAR_COUNT(layouts) ? layouts[channels] : CUBEB_LAYOUT_UNDEFINED;
}

static bool start_stream(cubeb_output *self, const char *name) {
    cubeb_stream_params format = {.format = CUBEB_SAMPLE_FLOAT32NE,
                                  .rate = EAR_SAMPLE_RATE,
                                  .channels = self->channels,
                                  .layout = layout_of(self->channels)};
    uint32_t least_frames = 0;
    if (cubeb_get_min_latency(self->context, &format, &least_frames) != CUBEB_OK)
        least_frames = 0;
    self->buffer_frames = EAR_MAX(least_frames, (uint32_t)LEAST_BUFFER_FRAMES);
    cubeb_stream *stream = NULL;
    if (cubeb_stream_init(self->context, &stream, name, NULL, NULL, NULL, &format,
                          self->buffer_frames, fill_buffer, note_state, self) != CUBEB_OK)
        return false;
    self->stream = stream;
    return cubeb_stream_start(stream) == CUBEB_OK;
}

static ear_device *open_device(const ear_output_options *options, char *reason) {
    const char *system = ear_choose_sound_system(reason);
    if (!system)
        return NULL;
    cubeb_output *self = ear_alloc(NULL, 1, sizeof *self);
    if (!self) {
        snprintf(reason, EAR_DEVICE_REASON_MAX, "out of memory");
        return NULL;
    }
    *self =
        (cubeb_output){.pull = options->pull, .user = options->user, .channels = options->channels};
    const char *name = options->name ? options->name : "Earshot";
    if (!start_context(self, name, system))
        snprintf(reason, EAR_DEVICE_REASON_MAX, "`%s` would not start", system);
    else if (!start_stream(self, name))
        snprintf(reason, EAR_DEVICE_REASON_MAX, "`%s` has none that will open with %u channels",
                 system, (unsigned)self->channels);
    else
        return self;
    close_device(self);
    return NULL;
}

static bool is_lost(ear_device *device) {
    cubeb_output *self = device;
    return atomic_load(&self->lost);
}

// Not cubeb_stream_get_latency: on PulseAudio that takes no lock against the stream's thread, and
// asserts on a value that is unset until the server has sent its timing.
static uint32_t latency(ear_device *device) {
    cubeb_output *self = device;
    uint64_t heard = 0;
    if (cubeb_stream_get_position(self->stream, &heard) != CUBEB_OK)
        return self->buffer_frames;
    uint64_t pulled = atomic_load(&self->pulled_frames);
    return pulled > heard ? (uint32_t)EAR_MIN(pulled - heard, UINT32_MAX) : self->buffer_frames;
}

const ear_backend *ear_cubeb_backend(void) {
    static const ear_backend backend = {open_device, is_lost, latency, close_device};
    return &backend;
}

#else

const ear_backend *ear_cubeb_backend(void) {
    return NULL;
}

#endif
