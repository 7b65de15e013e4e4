#include "engine/level_overview.h"

#include "engine/state.h"

static bool copy_stage(const ear_allocator *allocator, const ear_stage *stage,
                       ear_level_overview *overview) {
    for (size_t i = 1; i < stage->fixtures.count && overview->parts.count < EAR_OVERVIEW_PARTS_MAX;
         i++) {
        const ear_fixture *fixture = &stage->fixtures.items[i];
        ear_part_overview part = {fixture->name, fixture->journey.to.degrees};
        if (!EAR_ARRAY_PUSH(allocator, overview->parts, part))
            return false;
    }
    for (size_t i = 0; i < stage->emitters.count; i++) {
        const ear_sounding_emitter *sounding = &stage->emitters.items[i];
        ear_emitter_overview emitter = {sounding->authored.name, sounding->voice};
        if (emitter.name[0] && !EAR_ARRAY_PUSH(allocator, overview->emitters, emitter))
            return false;
    }
    return true;
}

static bool copy_levels(ear_engine *engine, ear_level_overview *overview) {
    for (const ear_level_record *level = ear_level_after(engine, 0); level;
         level = ear_level_after(engine, level->asked)) {
        overview->failed =
            level->failed && !level->loading && !ear_level_stands(level) ? level->name : NULL;
        if (ear_level_stands(level) &&
            !(EAR_ARRAY_PUSH(engine->allocator, overview->levels, level->name) &&
              copy_stage(engine->allocator, &level->stage, overview)))
            return false;
    }
    return true;
}

bool ear_engine_level_overview(ear_engine *engine, ear_level_overview *overview) {
    *overview = (ear_level_overview){0};
    ear_lock(engine->mutex);
    overview->scene = ear_scene_retain(engine->geometry.scene);
    overview->listener = ear_engine_listening(engine, ear_mixer_clock(engine->mixer)).at.position;
    if (overview->scene && engine->acoustics.hall)
        overview->decay = engine->acoustics.simulation->vantage->own;
    bool copied = copy_levels(engine, overview);
    ear_unlock(engine->mutex);
    return copied;
}

void ear_level_overview_free(ear_engine *engine, ear_level_overview *overview) {
    ear_scene_release(overview->scene);
    ear_free(engine->allocator, (void *)overview->levels.items);
    ear_free(engine->allocator, overview->parts.items);
    ear_free(engine->allocator, overview->emitters.items);
}

ear_scene *ear_engine_retain_scene(ear_engine *engine) {
    ear_lock(engine->mutex);
    ear_scene *scene = ear_scene_retain(engine->geometry.scene);
    ear_unlock(engine->mutex);
    return scene;
}
