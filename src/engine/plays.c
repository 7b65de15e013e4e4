// The records behind voice ids.
#include "engine/state.h"

#include <math.h>

enum {
    PLACE_BITS = 20,
    PLAYS_MAX = 1 << 18
};

uint32_t ear_play_index(const ear_engine *engine, const ear_play_record *play) {
    return (uint32_t)(play - engine->plays.items);
}

static ear_play_record *take_record(ear_engine *engine, ear_report *report) {
    if (engine->free_play != EAR_NONE) {
        ear_play_record *play = &engine->plays.items[engine->free_play];
        engine->free_play = play->newer;
        return play;
    }
    ear_play_record fresh = {.id = engine->plays.count};
    if (engine->plays.count == PLAYS_MAX)
        ear_report_error(report, EAR_ERROR_FULL, EAR_NOWHERE,
                         "too many voices are waiting to play");
    else if (!EAR_ARRAY_PUSH(engine->allocator, engine->plays, fresh))
        (void)EAR_FAIL_MEMORY(report);
    else
        return &engine->plays.items[fresh.id];
    return NULL;
}

// It keeps `later`, so that a walk over the plays can go on from it.
static void give_back(ear_engine *engine, ear_play_record *play) {
    *play = (ear_play_record){.id = play->id,
                              .nodes = play->nodes,
                              .first_part = EAR_NONE,
                              .later = play->later,
                              .newer = engine->free_play};
    engine->free_play = ear_play_index(engine, play);
}

ear_sound_history *ear_history_of(ear_engine *engine, ear_asset_id asset) {
    ear_sound_history blank = {.oldest = EAR_NONE, .newest = EAR_NONE};
    while (engine->histories.count <= asset)
        if (!EAR_ARRAY_PUSH(engine->allocator, engine->histories, blank))
            return NULL;
    return &engine->histories.items[asset];
}

ear_play_record *ear_play_create(ear_engine *engine, const ear_command *command, ear_asset_id asset,
                                 ear_report *report) {
    ear_play_record *play = take_record(engine, report);
    if (!play)
        return NULL;
    *play = (ear_play_record){.id = play->id + ((ear_voice)1 << PLACE_BITS),
                              .phase = EAR_PLAY_QUEUED,
                              .wish = *command,
                              .asset = asset,
                              .held_asset = asset,
                              .emitter = EAR_NONE,
                              .nodes = play->nodes,
                              .first_part = EAR_NONE};
    if (!ear_play_take_emitter(engine, play, report)) {
        give_back(engine, play);
        return NULL;
    }
    ear_store_hold(&engine->store, asset);
    for (size_t i = 0; i < command->parameter_count; i++)
        play->parameters[i] = ear_glide_at(command->parameters[i].number);
    play->wish.voice = play->id;
    if (!ear_command_has(command, EAR_ARG_PITCH))
        play->wish.pitch = 1;
    return play;
}

ear_play_record *ear_play_find(ear_engine *engine, ear_voice voice) {
    size_t place = (size_t)(voice & ((1U << PLACE_BITS) - 1));
    ear_play_record *play = place < engine->plays.count ? &engine->plays.items[place] : NULL;
    return play && play->id == voice && play->phase != EAR_PLAY_FREE ? play : NULL;
}

ear_play_record *ear_play_at(ear_engine *engine, uint32_t index) {
    return index == EAR_NONE ? NULL : &engine->plays.items[index];
}

void ear_play_enter(ear_engine *engine, ear_play_record *play) {
    if (play->phase != EAR_PLAY_QUEUED)
        return;
    uint32_t index = ear_play_index(engine, play);
    play->phase = EAR_PLAY_WAITING;
    play->earlier = engine->last_play;
    play->later = EAR_NONE;
    *(play->earlier == EAR_NONE ? &engine->first_play : &engine->plays.items[play->earlier].later) =
        index;
    engine->last_play = index;
}

static void leave(ear_engine *engine, const ear_play_record *play) {
    ear_play_record *plays = engine->plays.items;
    *(play->earlier == EAR_NONE ? &engine->first_play : &plays[play->earlier].later) = play->later;
    *(play->later == EAR_NONE ? &engine->last_play : &plays[play->later].earlier) = play->earlier;
}

void ear_play_activate(ear_engine *engine, ear_play_record *play) {
    ear_sound_history *history = &engine->histories.items[play->asset];
    uint32_t index = ear_play_index(engine, play);
    play->phase = EAR_PLAY_ACTIVE;
    play->older = history->newest;
    play->newer = EAR_NONE;
    *(play->older == EAR_NONE ? &history->oldest : &engine->plays.items[play->older].newer) = index;
    history->newest = index;
}

void ear_play_discount(ear_engine *engine, const ear_play_record *play) {
    ear_sound_history *history = &engine->histories.items[play->asset];
    ear_play_record *plays = engine->plays.items;
    *(play->older == EAR_NONE ? &history->oldest : &plays[play->older].newer) = play->newer;
    *(play->newer == EAR_NONE ? &history->newest : &plays[play->newer].older) = play->older;
}

void ear_play_finish(ear_engine *engine, ear_play_record *play, int64_t frame, const char *reason) {
    ear_event_kind kind = play->started ? EAR_EVENT_ENDED : EAR_EVENT_SUPPRESSED;
    ear_event ending = {.kind = kind,
                        .frame = frame,
                        .voice = play->id,
                        .sound = play->wish.subject,
                        .reason = reason};
    ear_emit_cause(engine, play);
    ear_emit(engine, play, ending);
    engine->endings[engine->ending_count++ % EAR_ENDINGS_KEPT] = ending;
    ear_store_let_go(&engine->store, play->held_asset);
    // A crossfade that never began leaves the music to go on.
    ear_play_record *replaced = play->started ? NULL : ear_play_find(engine, play->wish.replaces);
    if (replaced)
        replaced->ends_at_exit = false;
    play->nodes.count = 0;
    if (play->phase == EAR_PLAY_ACTIVE && !play->stop_reason)
        ear_play_discount(engine, play);
    if (play->phase != EAR_PLAY_QUEUED)
        leave(engine, play);
    ear_feed_destroy(engine->allocator, play->pushed);
    ear_emitter_let_go(engine, play->emitter);
    give_back(engine, play);
}

void ear_play_finish_if_done(ear_engine *engine, ear_play_record *play, int64_t frame) {
    if (play->phase != EAR_PLAY_ACTIVE || play->part_count > 0 || play->scatter_count > 0)
        return;
    const char *reason = play->finished || !play->stop_reason ? "finished" : play->stop_reason;
    ear_play_finish(engine, play, EAR_MAX(play->ended_at, frame),
                    play->started ? reason : "stopped");
}

// The mixer is a little behind or ahead of any frame asked about, so this reckons on from there.
static int64_t part_end(ear_engine *engine, const ear_play_record *play, ear_part *part) {
    ear_slot_status status;
    if (ear_part_status(engine, part, &status) && status.state >= EAR_SLOT_FINISHED)
        return 0;
    if (part->loops || part->held || !part->wave ||
        !(part->meter.followed || part->stop.ramp_frames || play->ends_at_exit))
        return EAR_NEVER;
    double end = ear_timeline_frame(ear_part_timeline(engine, part), part->wave->wave.frames);
    return (int64_t)ceil(end - part->meter.skew - 1e-6);
}

int64_t ear_play_end(ear_engine *engine, const ear_play_record *play) {
    if (play->phase != EAR_PLAY_ACTIVE)
        return play->phase == EAR_PLAY_FREE ? 0 : EAR_NEVER;
    int64_t end = play->scatter_count > 0 ? EAR_NEVER : 0;
    EAR_EACH_PART (part, engine, play) {
        int64_t own = part_end(engine, play, part);
        end = EAR_MAX(end, own);
    }
    return play->stop_reason ? EAR_MIN(end, play->over_at) : end;
}

static ear_voice_state part_state(const ear_engine *engine, const ear_part *part, int64_t now) {
    ear_slot_status status;
    if (part->held)
        return EAR_VOICE_PAUSED;
    if (part->born > now && !part->took_over)
        return EAR_VOICE_PENDING;
    bool is_virtual = ear_part_status(engine, part, &status) && ear_slot_is_virtual(status);
    return is_virtual ? EAR_VOICE_VIRTUAL : EAR_VOICE_PLAYING;
}

ear_voice_state ear_play_state(ear_engine *engine, const ear_play_record *play) {
    int64_t now = ear_mixer_clock(engine->mixer);
    if (!play || ear_play_end(engine, play) <= now)
        return EAR_VOICE_STOPPED;
    if (play->phase != EAR_PLAY_ACTIVE)
        return EAR_VOICE_PENDING;
    ear_voice_state state = EAR_VOICE_PENDING;
    EAR_EACH_PART (part, engine, play) {
        ear_voice_state own = part_state(engine, part, now);
        if (state != EAR_VOICE_PLAYING && own != EAR_VOICE_PENDING)
            state = own;
    }
    // Between two shots or two segments it is still playing.
    if (state == EAR_VOICE_PENDING && (play->started || play->first_part == EAR_NONE))
        return play->wish.paused || ear_bus_is_paused(engine, play->bus) ? EAR_VOICE_PAUSED
                                                                         : EAR_VOICE_PLAYING;
    return state;
}

void ear_plays_free(ear_engine *engine) {
    for (uint32_t slot = 0; slot < engine->slots_touched; slot++)
        if (engine->parts[slot].used)
            ear_part_free(engine, &engine->parts[slot]);
    for (size_t i = 0; i < engine->plays.count; i++) {
        ear_play_record *play = &engine->plays.items[i];
        for (uint32_t node = 0; node < play->nodes.count; node++)
            ear_node_stop_scattering(play, node);
        ear_free(engine->allocator, play->nodes.items);
        ear_feed_destroy(engine->allocator, play->pushed);
    }
    ear_free(engine->allocator, engine->attended.items);
    ear_queue_free(&engine->follow_ups);
    ear_free(engine->allocator, engine->parts);
    ear_free(engine->allocator, engine->plays.items);
    ear_free(engine->allocator, engine->histories.items);
    ear_queue_free(&engine->waiting);
}
