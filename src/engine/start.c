// Whether and when a play begins: loading, its beat, cooldown, polyphony and its bus's limit.
#include "engine/state.h"

// Seconds that a crossfade takes when none is given.
#define DEFAULT_CROSSFADE 1.0

const char ear_waiting_for_beat[] = "its beat";

void ear_play_give_way(ear_engine *engine, ear_play_record *play, int64_t frame,
                       const char *reason) {
    ear_emit(engine, play, (ear_event){.kind = EAR_EVENT_STOLEN, .frame = frame, .reason = reason});
    ear_play_stop(engine, play, ear_stop_timing(engine, frame, engine->settings[EAR_SETTING_RAMP]),
                  "stolen");
}

static void limit_polyphony(ear_engine *engine, const ear_play_record *wanted, int32_t limit,
                            int64_t frame) {
    int32_t room = limit - 1;
    for (uint32_t at = engine->histories.items[wanted->asset].newest; at != EAR_NONE;) {
        ear_play_record *play = &engine->plays.items[at];
        at = play->older;
        if (play->id != wanted->wish.replaces && ear_play_end(engine, play) > frame && room-- <= 0)
            ear_play_give_way(engine, play, frame, "polyphony");
    }
}

// What a try at starting comes to: neither, once it has started.
typedef struct verdict {
    const char *dropped; // the reason
    const char *waiting_for;
} verdict;

// A pickup is a segment's own way in, and at an exit the old one has its own way out.
static void cross_over(ear_engine *engine, ear_play_record *play, int64_t start, int64_t downbeat) {
    const ear_command *wish = &play->wish;
    ear_play_record *old = ear_play_find(engine, wish->replaces);
    bool given = ear_command_has(wish, EAR_ARG_OVER);
    bool rings_out = wish->sync == EAR_SYNC_EXIT && !given;
    ear_timing timing = ear_timing_of(engine, downbeat, given ? wish->over : DEFAULT_CROSSFADE);
    timing.equal_power = true;
    timing.travels = wish->sync == EAR_SYNC_NONE;
    if (!rings_out && start == downbeat) {
        play->fade_in = (ear_glide){0, 1, start, start + timing.ramp_frames};
        play->fades_at_equal_power = true;
    }
    if (old && rings_out && ear_play_end(engine, old) < EAR_NEVER)
        return;
    if (old)
        ear_play_stop_and_follow(engine, old,
                                 rings_out ? ear_stop_timing(engine, downbeat, -1) : timing);
}

static verdict launch(ear_engine *engine, ear_play_record *play, const ear_launch *how,
                      int64_t downbeat) {
    const ear_command *wish = &play->wish;
    play->gain = ear_glide_at((float)ear_db_to_gain(wish->gain_db));
    play->pitch = ear_glide_at(wish->pitch);
    play->pan = ear_glide_at(wish->pan);
    play->fade_in = ear_glide_at(1);
    if (wish->fade > 0)
        play->fade_in = (ear_glide){0, 1, how->frame,
                                    how->frame + ear_timing_of(engine, 0, wish->fade).ramp_frames};
    if (wish->verb == EAR_VERB_CROSSFADE)
        cross_over(engine, play, how->frame, downbeat);
    ear_plans plans = {.count = 1, .leaves = {{.node = EAR_NONE}}};
    if (!play->pushed)
        ear_tree_plan(engine, play, play->asset, EAR_NONE, how, &plans);
    ear_play_activate(engine, play);

    if (ear_launch_plans(engine, play, &plans, how) > 0 || play->scatter_count > 0)
        return (verdict){0};
    return (verdict){.dropped = plans.count > 0 ? "pool" : "switch"};
}

static bool take_bus(ear_engine *engine, ear_play_record *play, const ear_sound *rules,
                     const ear_survey *survey) {
    const ear_command *wish = &play->wish;
    ear_report report = ear_engine_report(engine);
    const char *bus = survey->bus ? survey->bus : rules->bus;
    play->priority =
        (uint8_t)(ear_command_has(wish, EAR_ARG_PRIORITY) ? wish->priority : rules->priority);
    play->bus =
        ear_bus_require(engine, ear_command_has(wish, EAR_ARG_BUS) ? wish->bus : bus, &report);
    if (play->bus == EAR_NONE)
        return false;
    ear_play_set_bus(engine, play, play->bus);
    for (uint32_t other = 0; !ear_command_has(wish, EAR_ARG_BUS) && other < engine->mix.bus_count;
         other++)
        if (ear_bus_set_has(&survey->buses, other))
            ear_play_count_against(engine, play, other);
    return true;
}

static verdict try_start(ear_engine *engine, ear_play_record *play, const ear_sound *rules,
                         int64_t frame) {
    ear_survey survey = play->pushed ? (ear_survey){.parts = 1}
                                     : ear_tree_survey(engine, play, play->asset, EAR_NONE, frame);
    ear_sound_history *history = ear_history_of(engine, play->asset);
    if (!history)
        return (verdict){.dropped = "pool"};
    if (!take_bus(engine, play, rules, &survey))
        return (verdict){.dropped = "missing"};
    if (ear_bus_was_stopped(engine, play, play->bus))
        return (verdict){.dropped = "stopped"};
    // Slots run out only under voices that are fading, so some will soon be free.
    if (ear_parts_free_slots(engine) < survey.parts)
        return (verdict){.waiting_for = "a voice to be free"};

    ear_launch how = {.frame = frame, .offset_seconds = play->wish.offset};
    // A stream by itself waits until it is ready; one that must keep step is given time to be.
    how.punctual = survey.parts > 1 || play->wish.sync != EAR_SYNC_NONE || play->wish.keep_place ||
                   play->wish.verb == EAR_VERB_CROSSFADE;
    if (survey.has_stream && how.punctual && play->waiting_for != ear_waiting_for_beat)
        how.frame = EAR_MAX(frame, ear_stream_ready_frame(engine));
    int64_t downbeat = how.frame;
    if (!ear_music_find_start(engine, play, survey.pickup, &how, &downbeat))
        return (verdict){.waiting_for = ear_waiting_for_beat};
    int64_t since = how.frame - history->last_frame;
    if (history->has_started && EAR_MAX(since, -since) < ear_seconds_to_frames(rules->cooldown))
        return (verdict){.dropped = "cooldown"};
    ear_admission admission = ear_bus_admit(engine, play, &how.frame);
    if (admission != EAR_ADMITTED)
        return admission == EAR_REJECTED ? (verdict){.dropped = "bus"}
                                         : (verdict){.waiting_for = "its turn on its bus"};
    history->has_started = true;
    history->last_frame = how.frame;
    if (ear_sound_has(rules, EAR_SOUND_POLYPHONY))
        limit_polyphony(engine, play, rules->polyphony, how.frame);
    return launch(engine, play, &how, EAR_MAX(downbeat, how.frame));
}

static verdict try_load_and_start(ear_engine *engine, ear_play_record *play, int64_t frame) {
    ear_store *store = &engine->store;
    if (play->pushed) {
        ear_sound plain = ear_sound_defaults();
        return try_start(engine, play, &plain, frame);
    }
    ear_store_request(store, play->asset, EAR_NOWHERE);
    ear_asset_state state = ear_store_state(store, play->asset);
    if (state != EAR_ASSET_LOADED)
        return state == EAR_ASSET_LOADING ? (verdict){.waiting_for = "its sound to load"}
                                          : (verdict){.dropped = "missing"};
    play->asset = ear_store_resolve(store, play->asset);
    play->wish.subject = store->assets.items[play->asset].name;
    return try_start(engine, play, &ear_store_sound(store, play->asset)->sound, frame);
}

// A crossfade from one that has not begun takes its place, against the voice that is being heard.
static void supersede(ear_engine *engine, ear_play_record *play, ear_play_phase up_to,
                      int64_t frame) {
    ear_play_record *old = ear_play_find(engine, play->wish.replaces);
    if (!old || old->phase > up_to)
        return;
    play->wish.replaces = old->wish.replaces;
    ear_play_finish(engine, old, frame, "stopped");
}

// So does one from the same voice as another that is still waiting.
static void dismiss_rivals(ear_engine *engine, const ear_play_record *play, int64_t frame) {
    EAR_EACH_PLAY (other, engine) {
        if (other != play && other->phase == EAR_PLAY_WAITING &&
            other->wish.replaces == play->wish.replaces)
            ear_play_finish(engine, other, frame, "stopped");
    }
}

void ear_play_forget_queued(ear_engine *engine, ear_play_record *play, int64_t frame) {
    const ear_play_record *leader = ear_play_find(engine, play->wish.leader);
    if (leader && leader->phase == EAR_PLAY_QUEUED)
        play->wish.leader = EAR_ANY_VOICE;
    for (ear_voice before = 0; before != play->wish.replaces;) {
        before = play->wish.replaces;
        supersede(engine, play, EAR_PLAY_QUEUED, frame);
    }
    // The voice that it now replaces may have a place to give it.
    if (play->emitter == EAR_NONE)
        ear_play_take_emitter(engine, play, &(ear_report){0});
}

void ear_play_begin(ear_engine *engine, ear_play_record *play, int64_t frame) {
    bool is_new = play->phase == EAR_PLAY_QUEUED;
    ear_engine_demand_device(engine);
    ear_play_enter(engine, play);
    supersede(engine, play, EAR_PLAY_WAITING, frame);
    if (is_new && ear_play_find(engine, play->wish.replaces))
        dismiss_rivals(engine, play, frame);
    verdict result = try_load_and_start(engine, play, frame);
    play->waiting_for = result.waiting_for;
    play->wish.frame = frame;
    if (result.waiting_for && !ear_queue_push(&engine->waiting, &play->id))
        result.dropped = "pool";
    if (result.dropped)
        ear_play_finish(engine, play, frame, result.dropped);
    else if (!result.waiting_for)
        ear_foley_note_start(engine, play, frame);
}

void ear_plays_retry_waiting(ear_engine *engine, int64_t now) {
    for (uint32_t bus = 0; engine->waiting.count > 0 && bus < engine->mix.bus_count; bus++)
        engine->mix.buses[bus].has_queue = false;
    for (size_t left = engine->waiting.count; left > 0; left--) {
        ear_play_record *play =
            ear_play_find(engine, *(ear_voice *)ear_queue_front(&engine->waiting));
        ear_queue_pop(&engine->waiting);
        if (play)
            ear_play_begin(engine, play, EAR_MAX(play->wish.frame, now));
    }
}
