// The engine's life, and the work that it does as time passes.
#include "engine/state.h"

#include <math.h>

enum {
    VOICES_MAX = 8192,
    VIRTUAL_VOICES_MAX = 65536,
    STREAM_THREADS = 2
};

#define SERVICE_SECONDS 0.005

void ear_engine_defaults(ear_engine_options *options, size_t size) {
    ear_engine_options defaults = {
        .voices = 256, .virtual_voices = 4096, .name = "Earshot", .units_per_metre = 1};
    ear_export_struct(options, size, &defaults, sizeof defaults);
}

static void tick(ear_engine *engine) {
    ear_feedback_read(engine);
    ear_playback_update(engine);
    ear_store_update(&engine->store);
    ear_geometry_update(engine);
    ear_rules_run(engine);
    ear_commands_run_follow_ups(engine);
    ear_commands_run_due(engine);
    ear_acoustics_update(engine);
    ear_streams_update(engine);
    ear_orders_flush(engine);
    ear_report_shortage(engine);
}

// Keeps loads, scheduled starts and the backlog moving while the game does not call ear_update.
static void serve(void *user) {
    ear_engine *engine = user;
    ear_lock(engine->mutex);
    while (!engine->closing) {
        ear_store_watch(&engine->store);
        tick(engine);
        ear_wait(engine->mutex, SERVICE_SECONDS);
    }
    ear_unlock(engine->mutex);
}

static const char *fault_in(const ear_engine_options *options) {
    if ((unsigned)options->output > EAR_OUTPUT_MANUAL ||
        (unsigned)options->jobs > EAR_JOBS_INLINE || !ear_kernel_set_name(options->kernels) ||
        (unsigned)options->layout > EAR_LAYOUT_AMBIX ||
        (unsigned)options->axes > EAR_AXES_Z_UP_LEFT_HANDED)
        return "'output', 'jobs', 'kernels', 'layout' or 'axes' is not one of its values";
    if (!(options->units_per_metre >= 1e-6 && options->units_per_metre <= 1e6))
        return "'units_per_metre' must be from 1e-6 to 1e6";
    if (options->voices < 1 || options->voices > VOICES_MAX)
        return "'voices' must be from 1 to 8192";
    if (options->virtual_voices > VIRTUAL_VOICES_MAX)
        return "'virtual_voices' must be at most 65536";
    if (!options->allocator.allocate != !options->allocator.release)
        return "an allocator needs both of its functions";
    return ear_fault_in_playback(options);
}

static bool make_mixer(ear_engine *engine) {
    // The spare slots hold voices that are fading out.
    uint32_t live = engine->options.voices + engine->options.virtual_voices;
    engine->slot_count = live + live / 8 + 64;
    engine->parts = ear_alloc(engine->allocator, engine->slot_count, sizeof *engine->parts);
    engine->mixer = ear_mixer_create(&(ear_mixer_options){
        .allocator = engine->allocator,
        .kernels = engine->kernels,
        .voices = engine->options.voices,
        .slots = engine->slot_count,
        .output = engine->layout,
        .trails_clock = engine->options.output == EAR_OUTPUT_MANUAL,
    });
    return engine->parts && engine->mixer;
}

static bool make_parts(ear_engine *engine) {
    const ear_allocator *allocator = engine->allocator =
        ear_watch_allocator(&engine->memory, &engine->options.allocator);
    engine->kernels = ear_kernels_for(engine->options.kernels);
    engine->metres_per_unit = 1 / engine->options.units_per_metre;
    engine->names.allocator = engine->parameter_names.allocator = allocator;
    engine->submitted = (ear_queue){.allocator = allocator, .record_size = sizeof(ear_command)};
    engine->events = (ear_queue){.allocator = allocator, .record_size = sizeof(ear_event)};
    engine->waiting = (ear_queue){.allocator = allocator, .record_size = sizeof(ear_voice)};
    engine->free_play = engine->first_play = engine->last_play = engine->free_part = EAR_NONE;
    engine->mutex = ear_mutex_create(allocator);
    engine->log_mutex = ear_mutex_create(allocator);
    bool threads = engine->options.jobs == EAR_JOBS_WORKERS;
    engine->stream_workers = ear_workers_create(allocator, threads ? STREAM_THREADS : 0);
    ear_store_hooks hooks = {ear_sound_edited, ear_project_changed, engine};
    engine->follow_ups = engine->submitted;
    if (!engine->stream_workers || !engine->mutex || !engine->log_mutex ||
        !ear_playback_init(engine) || !make_mixer(engine) || !ear_orders_init(engine) ||
        !ear_space_init(engine) || !ear_geometry_init(engine) ||
        !ear_store_init(&engine->store, allocator, threads, ear_engine_report(engine), hooks))
        return false;
    ear_settings_init(engine);
    bool has_mix = ear_buses_read_project(engine) && ear_mix_rebuild(engine);
    ear_orders_flush(engine);
    return has_mix;
}

static bool start_threads(ear_engine *engine) {
    if (!ear_playback_start(engine))
        return false;
    if (engine->options.jobs == EAR_JOBS_INLINE)
        return true;
    engine->service = ear_thread_start(engine->allocator, serve, engine);
    return engine->service != NULL;
}

static ear_engine *refuse(const ear_engine_options *options, const char *cause) {
    if (options->log)
        options->log(options->log_user, EAR_LOG_ERROR, cause);
    return NULL;
}

ear_engine *ear_create(const ear_engine_options *options) {
    ear_engine_options chosen;
    ear_engine_defaults(&chosen, sizeof chosen);
    // With a size that is neither known nor zero, its log may be anything.
    if (!ear_import_struct(&chosen, sizeof chosen, options))
        return options->size ? NULL
                             : refuse(options, "the options must come from ear_engine_defaults");
    if (fault_in(&chosen))
        return refuse(&chosen, fault_in(&chosen));
    if (!ear_kernels_for(chosen.kernels))
        return refuse(&chosen, "this processor or build does not have those kernels");
    ear_engine *engine = ear_alloc(&chosen.allocator, 1, sizeof *engine);
    if (engine)
        engine->options = chosen;
    if (engine && make_parts(engine) && start_threads(engine))
        return engine;
    ear_destroy(engine);
    return refuse(&chosen, "cannot make an engine: out of memory or threads");
}

void ear_destroy(ear_engine *engine) {
    if (!engine)
        return;
    if (engine->attachment.close)
        ear_engine_detach(engine);
    if (engine->service) {
        ear_lock(engine->mutex);
        engine->closing = true;
        ear_wake(engine->mutex);
        ear_unlock(engine->mutex);
        ear_thread_join(engine->service);
    }
    ear_output_close(engine->playback.output);
    ear_mixer_destroy(engine->mixer);
    ear_free(engine->allocator, engine->monitor);
    ear_acoustics_free(engine);
    ear_plays_free(engine);
    ear_streams_free(engine);
    ear_mix_free(engine);
    ear_space_free(engine);
    ear_geometry_free(engine);
    ear_free(engine->allocator, engine->foley);
    ear_names_free(&engine->parameter_names);
    ear_free(engine->allocator, engine->parameters.items);
    ear_store_free(&engine->store);
    ear_queue_free(&engine->submitted);
    ear_queue_free(&engine->backlog);
    ear_queue_free(&engine->events);
    ear_free(engine->allocator, engine->timeline.items);
    ear_names_free(&engine->names);
    ear_mutex_destroy(engine->mutex);
    ear_mutex_destroy(engine->log_mutex);
    ear_allocator allocator = engine->options.allocator;
    ear_free(&allocator, engine);
}

static void commit(ear_engine *engine) {
    tick(engine);
    ear_commands_commit(engine);
}

void ear_engine_commit(ear_engine *engine) {
    ear_lock(engine->mutex);
    commit(engine);
    ear_unlock(engine->mutex);
}

ear_result ear_update(ear_engine *engine, float elapsed_seconds) {
    if (!engine)
        return EAR_ERROR_ARGUMENT;
    // A bad time is no reason to hold back the frame's sounds.
    bool is_timed = isfinite(elapsed_seconds) && elapsed_seconds >= 0;
    ear_lock(engine->mutex);
    if (engine->options.jobs == EAR_JOBS_INLINE)
        ear_store_watch(&engine->store);
    ear_space_pass_time(engine, is_timed ? elapsed_seconds : -1);
    commit(engine);
    ear_unlock(engine->mutex);
    ear_report report = ear_engine_report(engine);
    if (!is_timed)
        ear_report_error(&report, EAR_ERROR_ARGUMENT, EAR_NOWHERE,
                         "ear_update: the elapsed time must be a number, and not negative");
    return report.code;
}

// Each step of work falls on a frame that does not depend on how the caller sizes its pulls: a
// command on its own, and a tick one frame after each block is mixed.
static void render_inline(ear_engine *engine, float *samples, uint32_t frames) {
    if (engine->space.wanted.count > 0)
        ear_space_pass_time(engine, -1);
    ear_commands_commit(engine);
    for (uint32_t done = 0; done < frames;) {
        uint32_t ready = ear_mixer_ready_frames(engine->mixer);
        int64_t to_command = ear_commands_next_frame(engine) - ear_mixer_clock(engine->mixer);
        uint32_t count =
            (uint32_t)EAR_CLAMP(to_command, 1, EAR_MIN(EAR_MAX(ready, 1), frames - done));
        ear_mixer_pull(engine->mixer, samples + (size_t)done * ear_get_channels(engine), count);
        done += count;
        if (ready == 0 || count == to_command)
            tick(engine);
    }
}

ear_result ear_render(ear_engine *engine, float *samples, uint32_t frames) {
    // It may be on an audio thread, so it cannot log.
    if (!engine || (!samples && frames > 0) || engine->options.output != EAR_OUTPUT_MANUAL)
        return EAR_ERROR_ARGUMENT;
    if (engine->options.jobs == EAR_JOBS_WORKERS) {
        ear_mixer_pull(engine->mixer, samples, frames);
        return EAR_OK;
    }
    ear_lock(engine->mutex);
    render_inline(engine, samples, frames);
    ear_unlock(engine->mutex);
    return EAR_OK;
}

uint32_t ear_get_channels(const ear_engine *engine) {
    return engine ? ear_layout_channels(engine->options.layout) : 0;
}

int64_t ear_get_clock(const ear_engine *engine) {
    return engine ? ear_mixer_clock(engine->mixer) : 0;
}

uint32_t ear_get_latency(const ear_engine *engine) {
    return engine ? ear_mixer_latency(engine->mixer) : 0;
}

const ear_allocator *ear_engine_allocator(const ear_engine *engine) {
    return engine->allocator;
}

const ear_engine_options *ear_engine_options_of(const ear_engine *engine) {
    return &engine->options;
}
