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
    ear_output_status output;
    ear_get_output_status(engine, &output, sizeof output);
    ear_lock(engine->mutex);
    uint32_t waiting = count_waiting(engine);
    const ear_mixer_status *status = ear_mixer_read_status(engine->mixer);
    ear_stats ours = {
        .voices_mixed = status->voices_mixed,
        .voices_virtual = status->voices_virtual,
        .voices_direct = status->voices_direct,
        .layout = ear_layout_in_use(engine),
        .voices_waiting = waiting,
        .block_frames = EAR_BLOCK,
        .block_seconds = status->block_seconds,
        .block_seconds_max = status->block_seconds_max,
        .limiter_db = status->frame > 0 ? (float)ear_gain_to_db(status->limiter_gain) : 0,
        .kernels = engine->kernels->set,
        .has_device = output.state == EAR_DEVICE_PLAYING,
    };
    ear_unlock(engine->mutex);
    ear_export_struct(stats, size, &ours, sizeof ours);
    return EAR_OK;
}

static bool is_at_rest(ear_engine *engine, const ear_play_record *play, const ear_part *part) {
    ear_slot_status status;
    return part->held &&
           ear_mixer_read_status(engine->mixer)->frame >
               EAR_MAX(play->last_order, part->stop.frame) &&
           ear_part_status(engine, part, &status) && status.state == EAR_SLOT_HELD;
}

static void add_activity(ear_engine *engine, const ear_play_record *play, ear_activity *activity) {
    bool is_endless = play->scatter_count > 0 && ear_play_state(engine, play) != EAR_VOICE_PAUSED;
    uint32_t resting = 0;
    EAR_EACH_PART (part, engine, play) {
        resting += is_at_rest(engine, play, part);
        is_endless |= !part->held && !play->stop_reason &&
                      (part->loops || (play->circles && !play->ends_at_exit &&
                                       play->probe_epoch == engine->parameter_changes));
    }
    // One that waits for its beat or its turn needs another to be playing.
    activity->busy |= is_endless || resting < play->part_count || play->phase == EAR_PLAY_QUEUED ||
                      (play->phase == EAR_PLAY_WAITING &&
                       ear_store_state(&engine->store, play->asset) == EAR_ASSET_LOADING);
    if (is_endless)
        activity->endless = play->wish.subject;
}

static bool will_replace(ear_engine *engine) {
    EAR_EACH_PLAY (play, engine) {
        const ear_play_record *old = ear_play_find(engine, play->wish.replaces);
        if (play->phase == EAR_PLAY_WAITING && old &&
            ear_play_state(engine, old) != EAR_VOICE_PAUSED &&
            play->waiting_for == ear_waiting_for_beat)
            return true;
    }
    return false;
}

ear_activity ear_engine_activity(ear_engine *engine) {
    ear_lock(engine->mutex);
    const ear_mixer_status *status = ear_mixer_read_status(engine->mixer);
    ear_activity activity = {.busy = status->ringing_until > status->frame,
                             .quiet_from = EAR_MAX(engine->quiet_from, status->ringing_until)};
    for (size_t i = 0; i < engine->plays.count; i++)
        add_activity(engine, &engine->plays.items[i], &activity);
    if (will_replace(engine))
        activity.endless = NULL;
    if (ear_movers_walk_on(engine)) {
        activity.busy = true;
        activity.endless = ear_verbs[EAR_VERB_MOTION].name;
    }
    ear_unlock(engine->mutex);
    return activity;
}

uint32_t ear_engine_denormal_blocks(ear_engine *engine) {
    ear_lock(engine->mutex);
    uint32_t blocks = ear_mixer_read_status(engine->mixer)->denormal_blocks;
    ear_unlock(engine->mutex);
    return blocks;
}
