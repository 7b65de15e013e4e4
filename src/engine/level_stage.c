// Putting a level's parts and emitters in the world, and taking them out.
#include "engine/state.h"

void ear_stage_free(ear_engine *engine, ear_stage *stage) {
    for (size_t i = 0; i < stage->fixtures.count; i++)
        ear_body_release(stage->fixtures.items[i].body);
    ear_free(engine->allocator, stage->fixtures.items);
    ear_free(engine->allocator, stage->emitters.items);
    *stage = (ear_stage){0};
}

void ear_level_strike(ear_engine *engine, ear_level_record *level, int64_t frame) {
    engine->geometry.scene_is_stale |= ear_level_stands(level);
    for (size_t i = 0; i < level->stage.emitters.count; i++)
        ear_steer(engine, &(ear_command){.verb = EAR_VERB_STOP,
                                         .frame = frame,
                                         .voice = level->stage.emitters.items[i].voice});
    ear_stage_free(engine, &level->stage);
}

static bool add_fixture(ear_engine *engine, ear_stage *stage, const ear_built_part *part) {
    ear_pose pose = ear_pose_from_degrees(part->position, part->rotation);
    ear_fixture fixture = {.body = part->body,
                           .id = ++engine->geometry.pieces_made,
                           .name = part->name ? ear_names_keep(&engine->names, part->name) : NULL,
                           .pivot = part->pivot,
                           .authored = pose,
                           .journey = ear_journey_at_rest(pose),
                           .shown = pose};
    if ((part->name && !fixture.name) ||
        !EAR_ARRAY_PUSH(engine->allocator, stage->fixtures, fixture))
        return false;
    ear_body_retain(part->body);
    return true;
}

static bool add_emitter(ear_engine *engine, ear_stage *stage, ear_level_emitter authored) {
    authored.sound = ear_names_keep(&engine->names, authored.sound);
    authored.name = ear_names_keep(&engine->names, authored.name);
    return authored.sound && authored.name &&
           EAR_ARRAY_PUSH(engine->allocator, stage->emitters,
                          (ear_sounding_emitter){.authored = authored});
}

static bool fill(ear_engine *engine, ear_stage *stage, const ear_built_level *built) {
    bool filled = add_fixture(engine, stage, &(ear_built_part){.body = built->fixed});
    for (size_t i = 0; filled && i < built->parts.count; i++)
        filled = add_fixture(engine, stage, &built->parts.items[i]);
    for (size_t i = 0; filled && i < built->emitters.count; i++)
        filled = add_emitter(engine, stage, built->emitters.items[i]);
    return filled;
}

// A door that the game has opened stays open, unless the save gave it a new place.
static void keep_moves(ear_stage *fresh, const ear_stage *old) {
    for (size_t i = 0; i < old->fixtures.count; i++) {
        const ear_fixture *was = &old->fixtures.items[i];
        ear_fixture *now = ear_fixture_has_moved(was) ? ear_stage_fixture(fresh, was->name) : NULL;
        if (!now || !ear_poses_equal(&now->authored, &was->authored))
            continue;
        now->journey = was->journey;
        now->shown = was->shown;
        now->is_moving = was->is_moving;
    }
}

// The engine keeps each string once.
static bool are_alike(const ear_level_emitter *a, const ear_level_emitter *b) {
    return a->sound == b->sound && a->name == b->name &&
           ear_vector_equal(a->position, b->position) && ear_vector_equal(a->facing, b->facing);
}

// Each search begins where the last ended, since a save leaves most in their order.
static void keep_voices(ear_stage *fresh, ear_stage *old, bool afresh) {
    size_t start = 0;
    for (size_t i = 0; i < fresh->emitters.count; i++) {
        ear_sounding_emitter *now = &fresh->emitters.items[i];
        for (size_t n = 0; n < old->emitters.count && !now->voice; n++) {
            ear_sounding_emitter *was = &old->emitters.items[(start + n) % old->emitters.count];
            if (!was->voice || (afresh && was->has_moved) ||
                !are_alike(&now->authored, &was->authored))
                continue;
            now->voice = was->voice;
            now->has_moved = was->has_moved;
            was->voice = 0;
            start += n + 1;
        }
    }
}

bool ear_level_stage(ear_engine *engine, ear_level_record *level, bool afresh, int64_t frame) {
    ear_stage fresh = {0};
    if (!fill(engine, &fresh, level->built)) {
        ear_stage_free(engine, &fresh);
        ear_report report = ear_engine_report(engine);
        level->failed = true;
        return EAR_FAIL_MEMORY(&report);
    }
    if (!afresh)
        keep_moves(&fresh, &level->stage);
    keep_voices(&fresh, &level->stage, afresh);
    ear_level_strike(engine, level, frame);
    level->stage = fresh;
    engine->geometry.scene_is_stale = true;
    return true;
}

// It goes round the observer, since a recording has the level already.
static ear_voice start_emitter(ear_engine *engine, const ear_level_emitter *emitter,
                               const char *document, int64_t frame) {
    ear_report report = ear_engine_report(engine);
    report.origin = EAR_AT_LINE(document, emitter->line);
    ear_asset_id asset = ear_store_id(&engine->store, emitter->sound, &report);
    if (asset == EAR_NO_NAME)
        return 0;
    bool faces = !ear_fault_in_facing(emitter->facing, (ear_vector){0}, false);
    ear_command command = {.verb = EAR_VERB_PLAY,
                           .given = EAR_ARG(AT) | EAR_ARG(LOOP) | (faces ? EAR_ARG(FACING) : 0),
                           .frame = frame,
                           .subject = engine->store.assets.items[asset].name,
                           .at = emitter->position,
                           .facing = emitter->facing,
                           .loop = true};
    ear_play_record *play = ear_play_create(engine, &command, asset, &report);
    if (!play)
        return 0;
    ear_voice voice = play->id;
    ear_store_request(&engine->store, asset, report.origin);
    ear_play_begin(engine, play, frame);
    return voice;
}

void ear_level_sound(ear_engine *engine, ear_level_record *level, int64_t frame) {
    for (size_t i = 0; i < level->stage.emitters.count; i++) {
        ear_sounding_emitter *emitter = &level->stage.emitters.items[i];
        if (ear_play_find(engine, emitter->voice))
            continue;
        emitter->voice = start_emitter(engine, &emitter->authored, level->built->document, frame);
        emitter->has_moved = false;
    }
}

ear_fixture *ear_stage_fixture(const ear_stage *stage, const char *name) {
    for (size_t i = 0; i < stage->fixtures.count; i++)
        if (stage->fixtures.items[i].name == name)
            return &stage->fixtures.items[i];
    return NULL;
}
