// Keeping the scene in step with the levels and the scenery.
#include "engine/state.h"

enum {
    STEP_FRAMES = EAR_SAMPLE_RATE / 20 // the least between two scenes, for what is on its way
};

bool ear_geometry_init(ear_engine *engine) {
    unsigned threads = engine->options.jobs == EAR_JOBS_WORKERS;
    engine->geometry = (ear_geometry){
        .next_arrival = INT64_MAX,
        .stepped_at = -STEP_FRAMES,
        .level_workers = ear_workers_create(engine->allocator, threads),
        .level_names.allocator = engine->allocator,
        .scenery_workers = ear_workers_create(engine->allocator, threads),
        .free_scenery = EAR_NONE,
    };
    return engine->geometry.level_workers && engine->geometry.scenery_workers;
}

void ear_geometry_free(ear_engine *engine) {
    ear_levels_free(engine);
    ear_scenery_free(engine);
    ear_mounted_materials_free(engine->geometry.materials);
    ear_scene_release(engine->geometry.scene);
}

static void each_fixture(ear_engine *engine, void (*visit)(void *user, ear_fixture *fixture),
                         void *user) {
    for (ear_level_record *level = ear_level_after(engine, 0); level;
         level = ear_level_after(engine, level->asked))
        for (size_t i = 0; i < level->stage.fixtures.count; i++)
            visit(user, &level->stage.fixtures.items[i]);
    for (size_t i = 0; i < engine->geometry.scenery.count; i++)
        if (engine->geometry.scenery.items[i].state == EAR_ASSET_LOADED)
            visit(user, &engine->geometry.scenery.items[i].fixture);
}

typedef struct gathering {
    const ear_allocator *allocator;
    EAR_ARRAY(ear_piece) pieces;
    bool failed;
} gathering;

static void gather(void *user, ear_fixture *fixture) {
    gathering *all = user;
    ear_piece piece = {.body = fixture->body,
                       .id = fixture->id,
                       .name = fixture->name,
                       .position = ear_pose_origin(&fixture->shown, fixture->pivot),
                       .orientation = fixture->shown.orientation};
    if (ear_body_triangle_count(fixture->body) > 0)
        all->failed |= !EAR_ARRAY_PUSH(all->allocator, all->pieces, piece);
}

// When out of memory the old scene stands, and the next tick tries again.
void ear_geometry_refresh(ear_engine *engine) {
    ear_geometry *geometry = &engine->geometry;
    if (!geometry->scene_is_stale)
        return;
    gathering all = {.allocator = engine->allocator};
    each_fixture(engine, gather, &all);
    ear_scene *scene = NULL;
    if (all.pieces.count > 0 && !all.failed)
        scene = ear_scene_create(engine->allocator, engine->options.kernels, all.pieces.items,
                                 (uint32_t)all.pieces.count);
    ear_free(engine->allocator, all.pieces.items);
    if (!scene && (all.failed || all.pieces.count > 0))
        return;
    ear_scene_release(geometry->scene);
    geometry->scene = scene;
    geometry->scene_is_stale = false;
}

static void show_at(ear_geometry *geometry, ear_fixture *fixture, int64_t frame) {
    ear_pose pose = ear_journey_at(&fixture->journey, frame);
    geometry->scene_is_stale |= !ear_poses_equal(&pose, &fixture->shown);
    fixture->shown = pose;
}

static void await_arrival(ear_geometry *geometry, ear_fixture *fixture, int64_t frame) {
    const int64_t ends[] = {fixture->journey.travel.end, fixture->journey.turn.end};
    for (size_t i = 0; i < EAR_COUNT(ends); i++)
        if (ends[i] > frame) {
            fixture->is_moving = geometry->any_moving = true;
            geometry->next_arrival = EAR_MIN(geometry->next_arrival, ends[i]);
        }
}

void ear_fixture_set_off(ear_engine *engine, ear_fixture *fixture, int64_t frame, bool leaps) {
    if (leaps)
        show_at(&engine->geometry, fixture, frame);
    else
        fixture->is_moving = engine->geometry.any_moving = true;
    await_arrival(&engine->geometry, fixture, frame);
}

static void advance(void *user, ear_fixture *fixture) {
    ear_geometry *geometry = user;
    if (!fixture->is_moving)
        return;
    fixture->is_moving = false;
    show_at(geometry, fixture, geometry->stepped_at);
    await_arrival(geometry, fixture, geometry->stepped_at);
}

void ear_geometry_step(ear_engine *engine) {
    ear_geometry *geometry = &engine->geometry;
    int64_t now = ear_mixer_read_status(engine->mixer)->frame;
    if (!geometry->any_moving ||
        (now < geometry->next_arrival && now < geometry->stepped_at + STEP_FRAMES))
        return;
    geometry->stepped_at = now;
    geometry->next_arrival = INT64_MAX;
    geometry->any_moving = false;
    each_fixture(engine, advance, geometry);
}

void ear_geometry_update(ear_engine *engine) {
    // Once a block, so that the scenes do not depend on how often the game updates or pulls.
    int64_t block = ear_mixer_read_status(engine->mixer)->frame;
    if (block != engine->geometry.seen_block)
        ear_geometry_step(engine);
    engine->geometry.seen_block = block;
    ear_scenery_collect(engine);
    ear_levels_update(engine);
    ear_geometry_refresh(engine);
}
