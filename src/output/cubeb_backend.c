#include "output/cubeb_backend.h"

#include <stdio.h>

#if EAR_WITH_CUBEB

#include "base/maths.h"
#include "base/memory.h"
#include "output/sound_system.h"

#include <cubeb/cubeb.h>
#include <stdatomic.h>
#include <string.h>

typedef struct connection {
    cubeb *context;
    char application[EAR_DEVICE_TEXT_MAX];
} connection;

typedef struct stream {
    cubeb_stream *handle;
    ear_port *port;
    atomic_bool has_started;
    uint32_t channels, buffer_frames;
    atomic_uint_least64_t filled_frames;
} stream;

static void disconnect(void *system) {
    connection *self = system;
    if (self->context)
        cubeb_destroy(self->context);
    ear_free(NULL, self);
}

static void *connect_to_system(void *user, const char *application, char *reason) {
    (void)user;
    const char *name = ear_choose_sound_system(reason);
    connection *self = name ? ear_alloc(NULL, 1, sizeof *self) : NULL;
    if (!self)
        return NULL;
    snprintf(self->application, sizeof self->application, "%s", application);
    cubeb *context = NULL;
    if (cubeb_init(&context, self->application, name) == CUBEB_OK)
        self->context = context;
    // The server may have gone since it was chosen, and what cubeb takes in its place is not
    // wanted. A second implementation of a back end has a suffix, as in "pulse-rust".
    if (self->context && strncmp(cubeb_get_backend_id(context), name, strlen(name)) == 0)
        return self;
    snprintf(reason, EAR_DEVICE_TEXT_MAX, "`%s` would not start", name);
    disconnect(self);
    return NULL;
}

static bool is_usable(const cubeb_device_info *device) {
    return device->state == CUBEB_DEVICE_STATE_ENABLED ||
           device->preferred & CUBEB_DEVICE_PREF_MULTIMEDIA;
}

static ear_device_info describe(const cubeb_device_info *theirs) {
    ear_device_info ours = {sizeof ours,
                            theirs->default_rate,
                            theirs->max_channels,
                            theirs->preferred & CUBEB_DEVICE_PREF_MULTIMEDIA,
                            "",
                            ""};
    snprintf(ours.id, sizeof ours.id, "%s", theirs->device_id ? theirs->device_id : "");
    snprintf(ours.name, sizeof ours.name, "%s", theirs->friendly_name ? theirs->friendly_name : "");
    return ours;
}

static bool list(void *system, ear_device_fn visit, void *visitor) {
    const connection *self = system;
    cubeb_device_collection all;
    int result = cubeb_enumerate_devices(self->context, CUBEB_DEVICE_TYPE_OUTPUT, &all);
    if (result == CUBEB_ERROR_NOT_SUPPORTED)
        visit(visitor, &(ear_device_info){.size = sizeof(ear_device_info),
                                          .is_default = true,
                                          .name = "the default device"});
    if (result != CUBEB_OK)
        return result == CUBEB_ERROR_NOT_SUPPORTED;
    for (size_t i = 0; i < all.count; i++) {
        ear_device_info device = describe(&all.device[i]);
        if (is_usable(&all.device[i]))
            visit(visitor, &device);
    }
    cubeb_device_collection_destroy(self->context, &all);
    return true;
}

// Some of cubeb's back ends ask for samples while the stream is still being made.
static long fill(cubeb_stream *handle, void *user, const void *input, void *samples, long frames) {
    (void)handle, (void)input;
    stream *self = user;
    if (frames <= 0)
        return 0;
    if (atomic_load(&self->has_started))
        ear_port_fill(self->port, samples, (uint32_t)frames);
    else
        memset(samples, 0, (size_t)frames * self->channels * sizeof(float));
    atomic_fetch_add(&self->filled_frames, (uint64_t)frames);
    return frames;
}

static void note_state(cubeb_stream *handle, void *user, cubeb_state state) {
    (void)handle;
    if (state == CUBEB_STATE_ERROR || state == CUBEB_STATE_DRAINED)
        ear_port_fail(((stream *)user)->port);
}

// cubeb orders the speakers of a layout as WAV does.
static cubeb_channel_layout layout_of(uint32_t channels) {
    static const cubeb_channel_layout layouts[] = {
        [1] = CUBEB_LAYOUT_MONO,         [2] = CUBEB_LAYOUT_STEREO,  [4] = CUBEB_LAYOUT_QUAD,
        [6] = CUBEB_LAYOUT_3F2_LFE_BACK, [8] = CUBEB_LAYOUT_3F4_LFE,
    };
    return channels < EAR_COUNT(layouts) ? layouts[channels] : CUBEB_LAYOUT_UNDEFINED;
}

static bool make_stream(stream *self, const connection *system, cubeb_devid device,
                        ear_stream_format *format) {
    cubeb_stream_params params = {.format = CUBEB_SAMPLE_FLOAT32NE,
                                  .rate = format->rate,
                                  .channels = format->channels,
                                  .layout = layout_of(format->channels)};
    uint32_t least_frames = 0;
    if (cubeb_get_min_latency(system->context, &params, &least_frames) == CUBEB_OK)
        format->buffer_frames = EAR_MAX(least_frames, format->buffer_frames);
    self->channels = format->channels;
    self->buffer_frames = format->buffer_frames;
    return cubeb_stream_init(system->context, &self->handle, system->application, NULL, NULL,
                             device, &params, format->buffer_frames, fill, note_state,
                             self) == CUBEB_OK;
}

static bool make_stream_by_id(stream *self, const connection *system, ear_stream_format *format) {
    cubeb_device_collection all;
    if (cubeb_enumerate_devices(system->context, CUBEB_DEVICE_TYPE_OUTPUT, &all) != CUBEB_OK)
        return false;
    bool made = false;
    for (size_t i = 0; !made && i < all.count; i++)
        made = strcmp(describe(&all.device[i]).id, format->device_id) == 0 &&
               make_stream(self, system, all.device[i].devid, format);
    cubeb_device_collection_destroy(system->context, &all);
    return made;
}

static void *open_stream(void *system, ear_stream_format *format, ear_port *port, char *reason) {
    const uint32_t highest_rate = 192000; // that cubeb takes
    stream *self = ear_alloc(NULL, 1, sizeof *self);
    if (!self)
        return NULL;
    self->port = port;
    format->rate = EAR_MIN(format->rate, highest_rate);
    if (format->device_id[0] ? make_stream_by_id(self, system, format)
                             : make_stream(self, system, NULL, format))
        return self;
    snprintf(reason, EAR_DEVICE_TEXT_MAX, "`%s` will not open it at %u Hz in %u channels",
             cubeb_get_backend_id(((connection *)system)->context), (unsigned)format->rate,
             (unsigned)format->channels);
    ear_free(NULL, self);
    return NULL;
}

static bool start(void *handle) {
    stream *self = handle;
    atomic_store(&self->has_started, true);
    return cubeb_stream_start(self->handle) == CUBEB_OK;
}

static void close_stream(void *handle) {
    stream *self = handle;
    cubeb_stream_stop(self->handle);
    cubeb_stream_destroy(self->handle);
    // It orders the last callback before what follows, for a checker that cannot see into cubeb.
    (void)atomic_load(&self->filled_frames);
    ear_free(NULL, self);
}

// Not cubeb_stream_get_latency: on PulseAudio that takes no lock against the stream's thread, and
// asserts on a value that is unset until the server has sent its timing.
static void measure(void *handle, ear_stream_status *status) {
    stream *self = handle;
    uint64_t heard = 0;
    if (cubeb_stream_get_position(self->handle, &heard) != CUBEB_OK)
        return;
    uint64_t filled = atomic_load(&self->filled_frames);
    uint64_t waiting = filled > heard ? filled - heard : 0;
    status->latency_frames = (uint32_t)EAR_CLAMP(waiting, self->buffer_frames, UINT32_MAX);
}

static void locate(void *handle, char *device_id) {
    stream *self = handle;
    cubeb_device *device = NULL;
    if (cubeb_stream_get_current_device(self->handle, &device) != CUBEB_OK)
        return;
    snprintf(device_id, EAR_DEVICE_TEXT_MAX, "%s", device->output_name ? device->output_name : "");
    cubeb_stream_device_destroy(self->handle, device);
}

const ear_backend ear_cubeb_backend = {
    sizeof(ear_backend), NULL,  connect_to_system, disconnect, list,
    open_stream,         start, close_stream,      measure,    locate};

#else

static void *refuse(void *user, const char *application, char *reason) {
    (void)user, (void)application;
    snprintf(reason, EAR_DEVICE_TEXT_MAX, "this build has no support for devices");
    return NULL;
}

const ear_backend ear_cubeb_backend = {.size = sizeof(ear_backend), .connect = refuse};

#endif
