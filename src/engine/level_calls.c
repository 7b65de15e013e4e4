// The calls of level.h that load levels and move their parts.
#include "engine/state.h"

void ear_level_defaults(ear_level_options *options, size_t size) {
    ear_export_struct(options, size, &(ear_level_options){0}, sizeof(ear_level_options));
}

ear_result ear_load_level(ear_engine *engine, const char *name, const ear_level_options *options) {
    ear_level_options chosen = {0};
    if (engine && !ear_import_struct(&chosen, sizeof chosen, options)) {
        ear_report report = ear_engine_report(engine);
        ear_report_error(&report, EAR_ERROR_ARGUMENT, EAR_NOWHERE,
                         "the level options must come from ear_level_defaults");
        return report.code;
    }
    ear_command command = {.verb = EAR_VERB_LEVEL,
                           .given = chosen.add ? EAR_ARG(ADD) : 0,
                           .subject = name,
                           .add = chosen.add};
    return ear_engine_call(engine, &command);
}

ear_result ear_unload_level(ear_engine *engine, const char *name) {
    return ear_engine_call(engine, &(ear_command){.verb = EAR_VERB_LEVEL,
                                                  .given = name ? EAR_ARG(REMOVE) : 0,
                                                  .subject = name ? name : EAR_NO_LEVEL,
                                                  .remove = name != NULL});
}

static ear_asset_state state_of(const ear_level_record *level) {
    if (ear_level_stands(level))
        return EAR_ASSET_LOADED;
    bool is_wanted = level->asked || level->awaited;
    if (level->loading)
        return is_wanted ? EAR_ASSET_LOADING : EAR_ASSET_UNLOADED;
    if (level->failed)
        return EAR_ASSET_FAILED;
    return is_wanted && (level->built || !level->tried) ? EAR_ASSET_LOADING : EAR_ASSET_UNLOADED;
}

ear_asset_state ear_get_level_state(ear_engine *engine, const char *name) {
    if (!engine)
        return EAR_ASSET_UNLOADED;
    ear_lock(engine->mutex);
    const ear_level_record *level = ear_level_named(engine, name, &(ear_report){0});
    ear_asset_state state = level ? state_of(level) : EAR_ASSET_FAILED;
    ear_unlock(engine->mutex);
    return state;
}

static ear_asset_state preload_sounds(ear_engine *engine, const ear_built_level *built) {
    bool loading = false;
    bool failed = false;
    for (size_t i = 0; i < built->emitters.count; i++) {
        const ear_level_emitter *emitter = &built->emitters.items[i];
        ear_asset_id id = ear_store_id(&engine->store, emitter->sound, &(ear_report){0});
        if (id == EAR_NO_NAME)
            continue;
        engine->store.assets.items[id].wanted = true;
        ear_store_request(&engine->store, id, EAR_AT_LINE(built->document, emitter->line));
        ear_asset_state state = ear_store_state(&engine->store, id);
        loading |= state == EAR_ASSET_LOADING;
        failed |= state == EAR_ASSET_FAILED;
    }
    return loading ? EAR_ASSET_LOADING : failed ? EAR_ASSET_FAILED : EAR_ASSET_LOADED;
}

ear_asset_state ear_engine_preload_level(ear_engine *engine, const char *name, ear_place origin) {
    ear_report report = ear_engine_report(engine);
    report.origin = origin;
    ear_asset_state state = EAR_ASSET_FAILED;
    ear_lock(engine->mutex);
    ear_level_record *level = ear_level_named(engine, name, &report);
    if (level && !level->preloaded) {
        level->preloaded = true;
        ear_level_request(engine, level, origin);
    }
    if (level && level->built)
        state = preload_sounds(engine, level->built);
    else if (level && level->loading)
        state = EAR_ASSET_LOADING;
    ear_unlock(engine->mutex);
    return state;
}

static ear_result move_part(ear_engine *engine, const char *name, ear_command *move, float over) {
    move->verb = EAR_VERB_MOVE;
    move->subject = name ? name : "";
    move->over = over;
    move->given |= over != 0 ? EAR_ARG(OVER) : 0;
    return ear_engine_call(engine, move);
}

ear_result ear_move_part(ear_engine *engine, const char *name, const ear_transform *transform,
                         float over_seconds) {
    if (!engine || !transform)
        return EAR_ERROR_ARGUMENT;
    ear_command move = {.given = EAR_ARG(DESTINATION),
                        .at = ear_position_from_game(engine, transform->position),
                        .facing = ear_direction_from_game(engine, transform->facing)};
    move.up = ear_direction_from_game(engine, transform->up);
    move.given |= ear_vector_is_zero(move.up) ? 0 : EAR_ARG(FACING) | EAR_ARG(UP);
    move.given |= ear_vector_is_zero(move.facing) ? 0 : EAR_ARG(FACING);
    return move_part(engine, name, &move, transform->teleports ? 0 : over_seconds);
}

ear_result ear_rotate_part(ear_engine *engine, const char *name, ear_vector degrees,
                           float over_seconds) {
    ear_command move = {.given = EAR_ARG(ROTATION), .rotation = degrees};
    return move_part(engine, name, &move, over_seconds);
}
