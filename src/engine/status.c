// Questions about the engine as a whole.
#include "engine/state.h"

static uint32_t count_waiting(ear_engine *engine) {
    uint32_t count = 0;
    for (size_t i = 0; i < engine->plays.count; i++) {
        ear_voice_state state = ear_play_state(engine, &engine->plays.items[i]);
        count += state == EAR_VOICE_PENDING || state == EAR_VOICE_PAUSED;
    }
    return count;
}

ear_result ear_get_stats(ear_engine *engine, ear_stats *stats, size_t size) {
    if (!engine || !stats)
        return EAR_ERROR_ARGUMENT;
    ear_lock(engine->mutex);
    uint32_t waiting = count_waiting(engine);
    const ear_mixer_status *status = ear_mixer_read_status(engine->mixer);
    ear_stats ours = {
        .voices_mixed = status->voices_mixed,
        .voices_virtual = status->voices_virtual,
        .voices_waiting = waiting,
        .block_frames = EAR_BLOCK,
        .block_seconds = status->block_seconds,
        .block_seconds_max = status->block_seconds_max,
        .limiter_db = status->frame > 0 ? (float)ear_gain_to_db(status->limiter_gain) : 0,
        .kernels = engine->kernels->set,
        .has_device = engine->output && ear_output_has_device(engine->output),
    };
    ear_unlock(engine->mutex);
    ear_export_struct(stats, size, &ours, sizeof ours);
    return EAR_OK;
}

static bool is_at_rest(ear_engine *engine, const ear_play_record *play, const ear_part *part) {
    ear_slot_status status;
    return part->held && !play->stop_reason &&
           ear_mixer_read_status(engine->mixer)->frame > play->last_order &&
           ear_part_status(engine, part, &status) && status.state == EAR_SLOT_HELD;
}

ear_activity ear_engine_activity(ear_engine *engine) {
    ear_lock(engine->mutex);
    ear_activity activity = {.quiet_from = engine->quiet_from};
    for (size_t i = 0; i < engine->plays.count; i++) {
        const ear_play_record *play = &engine->plays.items[i];
        activity.busy |= play->phase == EAR_PLAY_QUEUED || play->phase == EAR_PLAY_WAITING;
        uint32_t resting = 0;
        EAR_EACH_PART (part, engine, play) {
            resting += is_at_rest(engine, play, part);
            if (part->loops && !part->held && !play->stop_reason)
                activity.endless = play->wish.subject;
        }
        activity.busy |= resting < play->part_count;
    }
    ear_unlock(engine->mutex);
    return activity;
}

uint32_t ear_engine_device_latency(ear_engine *engine) {
    return engine->output ? ear_output_latency(engine->output) : 0;
}

uint32_t ear_engine_denormal_blocks(ear_engine *engine) {
    ear_lock(engine->mutex);
    uint32_t blocks = ear_mixer_read_status(engine->mixer)->denormal_blocks;
    ear_unlock(engine->mutex);
    return blocks;
}
