// The game's own triangles. A call only notes what is wanted, and the commit does all of it at
// once.
#include "engine/scenery_draft.h"
#include "engine/state.h"

#define NEXT_GENERATION ((ear_scenery)1 << 32)

void ear_scenery_defaults(ear_scenery_options *options, size_t size) {
    ear_export_struct(options, size, &(ear_scenery_options){0}, sizeof(ear_scenery_options));
}

static ear_scenery_record *find(const ear_geometry *geometry, ear_scenery id) {
    size_t place = (uint32_t)id;
    ear_scenery_record *record =
        place < geometry->scenery.count ? &geometry->scenery.items[place] : NULL;
    return record && record->id == id && record->state != EAR_ASSET_UNLOADED ? record : NULL;
}

static ear_scenery_record *take_record(ear_engine *engine) {
    ear_geometry *geometry = &engine->geometry;
    if (geometry->free_scenery == EAR_NONE) {
        ear_scenery_record fresh = {.id = geometry->scenery.count, .next_free = EAR_NONE};
        if (!EAR_ARRAY_RESERVE(engine->allocator, geometry->changed_scenery,
                               geometry->scenery.count + 1) ||
            !EAR_ARRAY_PUSH(engine->allocator, geometry->scenery, fresh))
            return NULL;
        geometry->free_scenery = (uint32_t)fresh.id;
    }
    ear_scenery_record *record = &geometry->scenery.items[geometry->free_scenery];
    geometry->free_scenery = record->next_free;
    *record = (ear_scenery_record){.id = record->id + NEXT_GENERATION, .state = EAR_ASSET_LOADING};
    return record;
}

static void aim(ear_pose *pose, const ear_transform *transform) {
    pose->position = transform->position;
    if (!ear_vector_is_zero(transform->facing))
        pose->orientation = ear_orientation_of(transform->facing, transform->up);
}

static ear_scenery enrol(ear_engine *engine, ear_scenery_draft *draft, const char *name,
                         const ear_transform *transform) {
    const char *kept = name ? ear_names_keep(&engine->names, name) : NULL;
    ear_scenery_record *record = kept || !name ? take_record(engine) : NULL;
    if (!record)
        return 0;
    record->wanted.orientation = EAR_UNTURNED;
    aim(&record->wanted, transform);
    record->fixture = (ear_fixture){.id = EAR_SCENERY_PIECE | record->id,
                                    .name = kept,
                                    .journey = ear_journey_at_rest(record->wanted)};
    draft->id = record->id;
    draft->next = engine->geometry.drafts;
    engine->geometry.drafts = draft;
    ear_observe_other(engine, EAR_SCENERY_OMISSION);
    return record->id;
}

ear_scenery ear_add_scenery(ear_engine *engine, const ear_scenery_options *options) {
    if (!engine)
        return 0;
    ear_report report = ear_engine_report(engine);
    ear_scenery_options chosen = {0};
    if (!options || !ear_import_struct(&chosen, sizeof chosen, options))
        return EAR_FAIL(&report, EAR_ERROR_ARGUMENT, EAR_NOWHERE,
                        "the scenery options must come from ear_scenery_defaults");
    ear_transform transform;
    if (!ear_transform_import(engine, &transform, &chosen.transform, EAR_OF_SCENERY, &report))
        return 0;
    ear_scenery_draft *draft = ear_scenery_draft_create(engine, &chosen, &report);
    if (!draft)
        return 0;
    ear_lock(engine->mutex);
    ear_scenery id = enrol(engine, draft, chosen.name, &transform);
    ear_unlock(engine->mutex);
    if (!id) {
        ear_scenery_drafts_free(draft);
        (void)EAR_FAIL_MEMORY(&report);
    }
    return id;
}

// Null for a stale id.
static ear_scenery_record *change(ear_geometry *geometry, ear_scenery id) {
    ear_scenery_record *record = find(geometry, id);
    if (record && !record->is_listed) {
        record->is_listed = true;
        geometry->changed_scenery.items[geometry->changed_scenery.count++] = (uint32_t)id;
    }
    return record;
}

ear_result ear_move_scenery(ear_engine *engine, ear_scenery scenery,
                            const ear_transform *transform) {
    if (!engine || !transform)
        return EAR_ERROR_ARGUMENT;
    ear_report report = ear_engine_report(engine);
    ear_transform ours;
    if (!ear_transform_import(engine, &ours, transform, EAR_OF_SCENERY, &report))
        return report.code;
    ear_lock(engine->mutex);
    ear_scenery_record *record = change(&engine->geometry, scenery);
    if (record) {
        aim(&record->wanted, &ours);
        record->teleports |= ours.teleports;
    }
    ear_unlock(engine->mutex);
    return EAR_OK;
}

ear_result ear_remove_scenery(ear_engine *engine, ear_scenery scenery) {
    if (!engine)
        return EAR_ERROR_ARGUMENT;
    ear_lock(engine->mutex);
    ear_scenery_record *record = change(&engine->geometry, scenery);
    if (record)
        record->removed = true;
    ear_unlock(engine->mutex);
    return EAR_OK;
}

ear_asset_state ear_get_scenery_state(ear_engine *engine, ear_scenery scenery) {
    if (!engine)
        return EAR_ASSET_UNLOADED;
    ear_lock(engine->mutex);
    const ear_scenery_record *record = find(&engine->geometry, scenery);
    ear_asset_state state = record ? record->state : EAR_ASSET_UNLOADED;
    ear_unlock(engine->mutex);
    return state;
}

static void commit_change(ear_engine *engine, ear_scenery_record *record) {
    ear_geometry *geometry = &engine->geometry;
    if (record->removed) {
        geometry->scene_is_stale |= record->state == EAR_ASSET_LOADED;
        ear_body_release(record->fixture.body);
        *record = (ear_scenery_record){.id = record->id, .next_free = geometry->free_scenery};
        geometry->free_scenery = (uint32_t)record->id;
        return;
    }
    record->fixture.journey = ear_journey_at_rest(record->wanted);
    if (record->state == EAR_ASSET_LOADED)
        ear_fixture_set_off(engine, &record->fixture, 0, record->teleports);
    record->is_listed = record->teleports = false;
}

void ear_scenery_commit(ear_engine *engine) {
    ear_geometry *geometry = &engine->geometry;
    for (size_t i = 0; i < geometry->changed_scenery.count; i++)
        commit_change(engine, &geometry->scenery.items[geometry->changed_scenery.items[i]]);
    if (geometry->changed_scenery.count > 0)
        ear_geometry_step(engine);
    geometry->changed_scenery.count = 0;
    if (!geometry->drafts)
        return;
    ear_workers_add(geometry->scenery_workers, &geometry->drafts->job);
    geometry->drafts = NULL;
    ear_scenery_collect(engine);
}

static void take_in(ear_engine *engine, ear_scenery_draft *draft) {
    ear_scenery_record *record = find(&engine->geometry, draft->id);
    if (!record)
        return;
    record->state = draft->body ? EAR_ASSET_LOADED : EAR_ASSET_FAILED;
    record->fixture.body = ear_body_retain(draft->body);
    record->fixture.shown = record->fixture.journey.to;
    engine->geometry.scene_is_stale = true;
    ear_report report = ear_engine_report(engine);
    if (!draft->body)
        (void)EAR_FAIL_MEMORY(&report);
}

void ear_scenery_collect(ear_engine *engine) {
    if (ear_acoustics_are_coming(engine))
        return;
    ear_workers *workers = engine->geometry.scenery_workers;
    for (ear_job *job; (job = ear_workers_collect(workers, 0)) != NULL;) {
        for (ear_scenery_draft *draft = (ear_scenery_draft *)job; draft; draft = draft->next)
            take_in(engine, draft);
        ear_scenery_drafts_free((ear_scenery_draft *)job);
    }
}

void ear_scenery_free(ear_engine *engine) {
    ear_geometry *geometry = &engine->geometry;
    if (geometry->scenery_workers) {
        ear_workers_stop(geometry->scenery_workers);
        for (ear_job *job; (job = ear_workers_collect(geometry->scenery_workers, 0)) != NULL;)
            ear_scenery_drafts_free((ear_scenery_draft *)job);
        ear_workers_destroy(geometry->scenery_workers);
    }
    ear_scenery_drafts_free(geometry->drafts);
    for (size_t i = 0; i < geometry->scenery.count; i++)
        ear_body_release(geometry->scenery.items[i].fixture.body);
    ear_free(engine->allocator, geometry->scenery.items);
    ear_free(engine->allocator, geometry->changed_scenery.items);
}
