// Which sounds movement plays, and their starts and cues.
#include "engine/state.h"

#include "base/random.h"

// One that there is no memory to name is left as EAR_NO_NAME.
static void add(ear_engine *engine, ear_foley_set *set, const char *name) {
    ear_report report = ear_engine_report(engine);
    set->sounds[set->count++] = ear_store_id(&engine->store, name, &report);
}

static bool add_if_there(ear_engine *engine, ear_foley_set *set, const char *name) {
    bool is_there = ear_store_has(&engine->store, name);
    if (is_there)
        add(engine, set, name);
    return is_there;
}

static bool add_own(ear_engine *engine, ear_foley_set *set, ear_foley foley,
                    ear_surface_kind surface) {
    if (add_if_there(engine, set, ear_name_foley(foley, surface, 0).text))
        return true;
    if (foley == EAR_FOLEY_SCRAPE)
        return add_if_there(engine, set, EAR_SCRAPES_FOLDER);
    for (uint32_t variant = 1; foley <= EAR_FOLEY_IMPACT && variant <= EAR_SET_MAX; variant++)
        if (!add_if_there(engine, set, ear_name_foley(foley, surface, variant).text))
            break;
    return set->count > 0;
}

static bool add_stone_instead(ear_engine *engine, ear_foley_set *set, ear_surface_kind surface) {
    if (!add_own(engine, set, EAR_FOLEY_STEP, EAR_SURFACE_STONE))
        return false;
    ear_report report = ear_engine_report(engine);
    if (!set->has_warned)
        ear_warn(&report, EAR_NOWHERE,
                 "there are no footsteps for %s, so those for stone play; add '%s' or '%s'",
                 ear_surface_names[surface], ear_name_foley(EAR_FOLEY_STEP, surface, 0).text,
                 ear_name_foley(EAR_FOLEY_STEP, surface, 1).text);
    set->has_warned = true;
    return true;
}

ear_foley_set *ear_foley_set_for(ear_engine *engine, ear_foley foley, ear_surface_kind surface) {
    if (!engine->foley &&
        (engine->foley = ear_alloc(engine->allocator, 1, sizeof *engine->foley)) == NULL)
        return NULL;
    ear_foley_set *set = &engine->foley->of[foley][foley < EAR_FOLEY_WIND ? surface : 0];
    if (set->count > 0 && set->revision == engine->store.revision)
        return set;
    set->count = 0;
    set->revision = engine->store.revision;
    if (!add_own(engine, set, foley, surface) &&
        !(foley == EAR_FOLEY_STEP && add_stone_instead(engine, set, surface)))
        add(engine, set, ear_name_built_in(foley, surface).text);
    for (uint32_t i = 0; i < set->count; i++)
        if (set->sounds[i] == EAR_NO_NAME)
            set->count = 0;
    for (uint32_t i = 0; i < set->count; i++)
        ear_store_preload(&engine->store, set->sounds[i], EAR_NOWHERE);
    return set->count > 0 ? set : NULL;
}

static ear_asset_id draw(const ear_engine *engine, ear_foley_set *set, ear_asset_id *last) {
    uint32_t before = 0;
    while (before < set->count && set->sounds[before] != *last)
        before++;
    uint32_t choices = set->count - (before < set->count && set->count > 1);
    const char *name = engine->store.assets.items[set->sounds[0]].name;
    ear_random random = ear_random_start(engine->options.seed, ear_hash_text(name), set->draws++);
    return *last = set->sounds[(before + 1 + ear_random_below(&random, choices)) % set->count];
}

ear_voice ear_foley_start(ear_engine *engine, ear_asset_id asset, ear_command play,
                          const ear_event *cause) {
    ear_report report = ear_engine_report(engine);
    const ear_loaded_sound *attempt = engine->store.assets.items[asset].attempt;
    // It can have failed only for want of memory, and has no file whose save would bring it back.
    if (attempt && attempt->is_built_in)
        ear_store_preload(&engine->store, asset, EAR_NOWHERE);
    if (engine->store.assets.items[asset].supplied)
        ear_observe_other(engine, EAR_OWN_PCM_PLAYED);
    play.verb = EAR_VERB_PLAY;
    play.subject = engine->store.assets.items[asset].name;
    play.given |= EAR_ARG(GAIN_DB) | EAR_ARG(PITCH);
    ear_play_record *record = ear_play_create(engine, &play, asset, &report);
    if (!record)
        return 0;
    ear_voice voice = record->id;
    record->has_cause = cause != NULL;
    if (cause)
        record->cause = *cause;
    ear_geometry_refresh(engine);
    ear_play_begin(engine, record, play.frame);
    return voice;
}

static ear_foley foley_of(ear_event_kind kind) {
    if (kind == EAR_EVENT_PAIN)
        return EAR_FOLEY_PAIN;
    return kind == EAR_EVENT_IMPACT ? EAR_FOLEY_IMPACT : EAR_FOLEY_STEP;
}

// A game may go on moving behind its pause menu, and those steps must not all burst out afterwards.
void ear_foley_note_start(ear_engine *engine, ear_play_record *play, int64_t frame) {
    bool is_dropped = play->has_cause && ear_bus_is_paused(engine, play->bus);
    ear_emit_cause(engine, play);
    if (is_dropped)
        ear_play_stop(engine, play, ear_stop_timing(engine, frame, -1), "stopped");
}

void ear_foley_strike(ear_engine *engine, const ear_command *place, ear_event cue,
                      ear_surface_kind surface, ear_footfall footfall, ear_asset_id *last) {
    cue.frame = place->frame;
    cue.emitter = place->emitter || cue.kind == EAR_EVENT_IMPACT ? place->emitter : EAR_PLAYER;
    cue.surface = ear_surface_names[surface];
    cue.speed = (float)footfall.speed;
    cue.threshold = (float)footfall.threshold;
    if (cue.speed < cue.threshold) {
        cue.sound = ear_event_kind_name(cue.kind);
        cue.kind = EAR_EVENT_SUPPRESSED;
        cue.reason = "speed";
        ear_emit_event(engine, &cue);
        return;
    }
    cue.gain = (float)footfall.gain;
    cue.pitch = (float)footfall.pitch;
    ear_command play = {.frame = place->frame,
                        .given = place->given & EAR_ARG(AT),
                        .emitter = place->emitter,
                        .at = place->at,
                        .gain_db = (float)ear_gain_to_db(footfall.gain),
                        .pitch = cue.pitch};
    ear_foley_set *set = ear_foley_set_for(engine, foley_of(cue.kind), surface);
    if (set)
        ear_foley_start(engine, draw(engine, set, last ? last : &set->last), play, &cue);
}
