// Whether and how a play begins: loading, cooldown, polyphony and the limit on voices.
#include "engine/state.h"

static void give_way(ear_engine *engine, ear_play_record *play, int64_t frame, const char *reason) {
    ear_emit(engine, play, (ear_event){.kind = EAR_EVENT_STOLEN, .frame = frame, .reason = reason});
    ear_play_stop(engine, play, frame, engine->settings[EAR_SETTING_RAMP], "stolen");
}

static void limit_polyphony(ear_engine *engine, ear_asset_id asset, int32_t limit, int64_t frame) {
    int32_t room = limit - 1;
    for (uint32_t at = engine->histories.items[asset].newest; at != EAR_NONE;) {
        ear_play_record *play = &engine->plays.items[at];
        at = play->older;
        if (!ear_play_is_over(engine, play, frame) && room-- <= 0)
            give_way(engine, play, frame, "polyphony");
    }
}

static bool is_weaker(const ear_part *a, const ear_part *b) {
    if (a->priority != b->priority)
        return a->priority < b->priority;
    return a->strength != b->strength ? a->strength < b->strength : a->sequence < b->sequence;
}

// When even the virtual voices are used up, the weakest ends for good. False if that is the new
// one.
static bool make_room(ear_engine *engine, const ear_part *wanted) {
    if (engine->live_parts < engine->options.voices + engine->options.virtual_voices)
        return true;
    const ear_part *weakest = NULL;
    for (uint32_t slot = 0; slot < engine->slots_touched; slot++) {
        const ear_part *part = &engine->parts[slot];
        if (part->live && (!weakest || is_weaker(part, weakest)))
            weakest = part;
    }
    if (!weakest || is_weaker(wanted, weakest))
        return false;
    give_way(engine, &engine->plays.items[weakest->play], wanted->born, "overflow");
    return true;
}

static void launch(ear_engine *engine, ear_play_record *play, const ear_part *plan) {
    const ear_command *wish = &play->wish;
    ear_part *part = ear_part_add(engine, plan);

    part->held = wish->paused || ear_bus_is_paused(engine, part->bus);
    part->first_gain = part->strength;
    part->first_pitch = ear_part_pitch(part, play);

    // A wave's own beginning is left as it is, but one entered in the middle would click.
    bool fades = wish->fade > 0 || part->offset > 0;
    ear_timing fade = ear_timing_of(engine, part->born, wish->fade > 0 ? wish->fade : -1);
    ear_order(engine, &(ear_mixer_command){
                          .frame = part->born,
                          .op = EAR_OP_START,
                          .slot = (uint32_t)(part - engine->parts),
                          .serial = part->serial,
                          .bus = part->bus,
                          .ramp_frames = fades ? fade.ramp_frames : 0,
                          .start = {.source = part->source,
                                    .offset = part->stream ? 0 : part->offset,
                                    .gain = part->first_gain,
                                    .pitch = part->first_pitch,
                                    .pan = wish->pan,
                                    .priority = part->priority,
                                    .loop = part->loops,
                                    .paused = part->held},
                      });
}

static bool give_source(ear_engine *engine, const ear_play_record *play, ear_part *plan) {
    plan->offset = ear_part_frame_at(plan, play->wish.offset);
    plan->source =
        (ear_mixer_source){plan->wave ? &plan->wave->wave : &play->pushed->format, play->pushed};
    return !plan->wave || !plan->wave->stream || ear_part_open_stream(engine, plan);
}

// Returns why the play is dropped, or null once it has started.
static const char *start_sound(ear_engine *engine, ear_play_record *play, ear_loaded_sound *sound,
                               int64_t frame) {
    const ear_sound plain = ear_sound_defaults();
    const ear_sound *rules = sound ? &sound->sound : &plain;
    ear_sound_history *history = ear_history_of(engine, play->asset);
    if (!history)
        return "pool";
    int64_t since = frame - history->last_frame;
    if (history->plays > 0 && EAR_MAX(since, -since) < ear_seconds_to_frames(rules->cooldown))
        return "cooldown";
    ear_part plan = {.play = ear_play_index(engine, play),
                     .asset = play->asset,
                     .play_number = history->plays,
                     .wave_before = history->last_wave,
                     .gain = 1,
                     .pitch = 1,
                     .born = frame,
                     .sequence = engine->parts_started++};
    plan.strength = ear_part_gain(&plan, play);
    if (!ear_part_follow_rules(engine, &plan, rules))
        return "missing";
    if (ear_bus_was_stopped(engine, play, plan.bus))
        return "stopped";
    ear_sound_history after = *history;
    if (sound)
        ear_part_take_draw(engine, &plan, sound,
                           ear_draw_next(sound, engine->options.seed, play->wish.subject, &after));
    if (ear_sound_has(rules, EAR_SOUND_POLYPHONY))
        limit_polyphony(engine, play->asset, rules->polyphony, frame);
    if (!make_room(engine, &plan) || !ear_orders_have_room(engine) ||
        !give_source(engine, play, &plan))
        return "pool";
    history->plays = after.plays;
    history->last_wave = after.last_wave;
    history->last_frame = frame;
    ear_play_activate(engine, play);
    launch(engine, play, &plan);
    return NULL;
}

void ear_play_begin(ear_engine *engine, ear_play_record *play, int64_t frame) {
    ear_store *store = &engine->store;
    ear_play_enter(engine, play);
    if (!play->pushed)
        ear_store_request(store, play->asset, EAR_NOWHERE);
    ear_load_state state = play->pushed ? EAR_LOADED : ear_store_state(store, play->asset);
    const char *dropped = "missing";
    if (state == EAR_LOADING || !ear_parts_have_slot(engine)) {
        // Slots run out only under voices that are fading, so one will soon be free.

        play->wish.frame = frame;
        dropped = ear_queue_push(&engine->waiting, &play->id) ? NULL : "pool";
    } else if (play->pushed) {
        dropped = start_sound(engine, play, NULL, frame);
    } else if (state == EAR_LOADED) {
        play->asset = ear_store_resolve(store, play->asset);
        play->wish.subject = store->assets.items[play->asset].name;
        dropped = start_sound(engine, play, ear_store_sound(store, play->asset), frame);
    }
    if (dropped)
        ear_play_finish(engine, play, frame, dropped);
}

void ear_plays_retry_waiting(ear_engine *engine) {
    int64_t now = ear_mixer_clock(engine->mixer);
    for (size_t left = engine->waiting.count; left > 0; left--) {
        ear_play_record *play =
            ear_play_find(engine, *(ear_voice *)ear_queue_front(&engine->waiting));
        ear_queue_pop(&engine->waiting);
        if (play)
            ear_play_begin(engine, play, EAR_MAX(play->wish.frame, now));
    }
}
