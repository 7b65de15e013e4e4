// Keeps each playing stream's feed full, on workers of its own so that no load can hold it up.
#include "engine/state.h"

static void fill(ear_job *job) {
    ear_live_stream *live = (ear_live_stream *)job;
    ear_stream_fill(live->stream, &live->report);
}

static void feed_if_hungry(ear_engine *engine, ear_live_stream *live) {
    if (live->filling || !ear_stream_is_hungry(live->stream))
        return;
    live->filling = true;
    ear_workers_add(engine->stream_workers, &live->job);
}

bool ear_part_open_stream(ear_engine *engine, ear_part *plan) {
    ear_live_stream *live = ear_alloc(engine->allocator, 1, sizeof *live);
    ear_stream *stream =
        live ? ear_stream_open(plan->wave->stream, plan->offset, plan->loops) : NULL;
    if (!stream || !EAR_ARRAY_PUSH(engine->allocator, engine->streams, live)) {
        ear_stream_close(stream);
        ear_free(engine->allocator, live);
        ear_report report = ear_engine_report(engine);
        return EAR_FAIL_MEMORY(&report);
    }
    *live = (ear_live_stream){.job.run = fill,
                              .stream = stream,
                              .first_frame = plan->offset,
                              .sound = ear_loaded_sound_retain(plan->sound),
                              .report = ear_engine_report(engine)};
    plan->stream = live;
    plan->source = (ear_mixer_source){&ear_stream_feed(stream)->format, ear_stream_feed(stream)};
    feed_if_hungry(engine, live);
    return true;
}

int64_t ear_stream_ready_frame(const ear_engine *engine) {
    return engine->options.jobs == EAR_JOBS_INLINE
               ? 0
               : ear_mixer_clock(engine->mixer) + EAR_SAMPLE_RATE / 25;
}

static void close_stream(ear_engine *engine, ear_live_stream *live) {
    ear_stream_close(live->stream);
    ear_loaded_sound_release(live->sound);
    ear_free(engine->allocator, live);
}

void ear_streams_update(ear_engine *engine) {
    if (engine->streams.count == 0)
        return;
    for (ear_job *job; (job = ear_workers_collect(engine->stream_workers, 0)) != NULL;)
        ((ear_live_stream *)job)->filling = false;
    size_t kept = 0;
    for (size_t i = 0; i < engine->streams.count; i++) {
        ear_live_stream *live = engine->streams.items[i];
        if (live->parts > 0)
            feed_if_hungry(engine, live);
        if (live->parts > 0 || live->filling)
            engine->streams.items[kept++] = live;
        else
            close_stream(engine, live);
    }
    engine->streams.count = kept;
}

void ear_streams_free(ear_engine *engine) {
    ear_workers_destroy(engine->stream_workers);
    for (size_t i = 0; i < engine->streams.count; i++)
        close_stream(engine, engine->streams.items[i]);
    ear_free(engine->allocator, engine->streams.items);
}
