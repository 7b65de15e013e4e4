// The calls of surface.h: what a material, or the ground, is like.
#include "engine/state.h"

const char *ear_surface_kind_name(ear_surface_kind kind) {
    return (unsigned)kind < EAR_SURFACE_KIND_COUNT ? ear_surface_names[kind] : NULL;
}

bool ear_surface_kind_from_name(const char *name, ear_surface_kind *kind) {
    int found = name ? ear_surface_kind_named(name) : -1;
    if (found >= 0 && kind)
        *kind = (ear_surface_kind)found;
    return found >= 0;
}

// The later level's, where two have it. A level's first body has all of its materials.
static const ear_material *find_in_levels(ear_engine *engine, const char *name) {
    const ear_material *found = NULL;
    for (const ear_level_record *level = ear_level_after(engine, 0); level;
         level = ear_level_after(engine, level->asked)) {
        const ear_material *own = ear_level_stands(level)
                                      ? ear_body_material(level->stage.fixtures.items[0].body, name)
                                      : NULL;
        found = own ? own : found;
    }
    return found;
}

static const ear_material *find_in_scenery(const ear_engine *engine, const char *name) {
    const ear_material *found = NULL;
    for (size_t i = 0; !found && i < engine->geometry.scenery.count; i++)
        if (engine->geometry.scenery.items[i].state == EAR_ASSET_LOADED)
            found = ear_body_material(engine->geometry.scenery.items[i].fixture.body, name);
    return found;
}

// It lets go of the lock while it reads, so that the disk holds up nobody else.
static bool refresh_files(ear_engine *engine) {
    ear_geometry *geometry = &engine->geometry;
    uint64_t revision = engine->store.revision, old_stamp = geometry->materials_stamp;
    bool had_any = geometry->materials != NULL;
    if (had_any && geometry->materials_revision == revision)
        return true;
    ear_mounts *mounts = ear_mounts_retain(engine->store.mounts);
    ear_unlock(engine->mutex);
    ear_report report = ear_engine_report(engine);
    uint64_t stamp = ear_mounted_materials_stamp(mounts);
    bool has_changed = !had_any || stamp != old_stamp;
    ear_mounted_materials *fresh = has_changed ? ear_mounted_materials_read(mounts, &report) : NULL;
    ear_mounts_release(mounts);
    ear_lock(engine->mutex);
    if (fresh) {
        ear_mounted_materials_free(geometry->materials);
        geometry->materials = fresh;
        geometry->materials_stamp = stamp;
    }
    // Another thread may have put in a different reading meanwhile.
    if (geometry->materials_stamp == stamp)
        geometry->materials_revision = revision;
    return fresh || !has_changed;
}

static bool fail_unknown(const ear_mounted_materials *files, const char *name, ear_report *report) {
    ear_nearest nearest = ear_nearest_start(name, false);
    for (size_t i = 0; i < EAR_SURFACE_KIND_COUNT; i++)
        ear_nearest_offer(&nearest, ear_surface_names[i]);
    for (size_t i = 0; i < files->count; i++)
        for (size_t j = 0; j < files->tables[i].names.texts.count; j++)
            ear_nearest_offer(&nearest, files->tables[i].names.texts.items[j]);
    return EAR_FAIL(report, EAR_ERROR_NOT_FOUND, EAR_NOWHERE,
                    "'%.200s' is no material of a loaded level, of scenery or of the mounts, and "
                    "no surface kind (%s)%s",
                    name, ear_surface_kinds_text().text, nearest.hint);
}

static bool find_in_files(ear_engine *engine, const char *name, ear_material *material,
                          ear_report *report) {
    if (!refresh_files(engine))
        return EAR_FAIL_MEMORY(report);
    const ear_material_table *table = ear_mounted_materials_find(engine->geometry.materials, name);
    if (!table)
        return fail_unknown(engine->geometry.materials, name, report);
    *material = table->files.items[ear_material_table_find(table, name).file].material;
    return ear_material_claim_is_sole(table, name, EAR_NOWHERE, report);
}

// Kinds come before scenery, whose nameless materials are called after theirs whatever they hold.
static bool find_material(ear_engine *engine, const char *name, ear_material *material,
                          ear_report *report) {
    int kind = ear_surface_kind_named(name);
    const ear_material *loaded = find_in_levels(engine, name);
    if (!loaded && kind < 0)
        loaded = find_in_scenery(engine, name);
    if (!loaded && kind < 0)
        return find_in_files(engine, name, material, report);
    *material = loaded ? *loaded : ear_material_preset((ear_surface_kind)kind);
    return true;
}

ear_result ear_get_surface(ear_engine *engine, const char *material, ear_surface *surface,
                           size_t size) {
    ear_report report = ear_engine_report(engine);
    if (!engine || !material || !surface) {
        ear_report_error(&report, EAR_ERROR_ARGUMENT, EAR_NOWHERE,
                         "ear_get_surface needs a material's name, and a surface to fill in");
        return report.code;
    }
    ear_material found = {0};
    ear_lock(engine->mutex);
    if (find_material(engine, material, &found, &report)) {
        const char *name = ear_names_keep(&engine->names, material);
        ear_surface ours = {.kind = found.kind,
                            .grip = found.grip,
                            .density = found.density,
                            .hardness = found.hardness,
                            .material = name ? name : ear_surface_names[found.kind]};
        ear_export_struct(surface, size, &ours, sizeof ours);
    }
    ear_unlock(engine->mutex);
    return report.code;
}

bool ear_get_surface_under(ear_engine *engine, ear_vector point, double reach, ear_surface *surface,
                           size_t size) {
    if (!engine || !(reach >= 0))
        return false;
    ear_vector down = ear_direction_to_game(engine, (ear_vector){0, -1, 0});
    double sunk = EAR_SUNK_METRES * engine->options.units_per_metre;
    ear_ray_hit hit;
    if (!ear_cast_ray(engine, ear_vector_along(point, down, -sunk), down, reach + 2 * sunk, &hit,
                      sizeof hit))
        return false;
    ear_surface ours = {.kind = hit.kind,
                        .grip = hit.grip,
                        .density = hit.density,
                        .hardness = hit.hardness,
                        .material = hit.material};
    if (surface)
        ear_export_struct(surface, size, &ours, sizeof ours);
    return true;
}

double ear_get_prop_mass(const ear_engine *engine, const ear_surface *surface, double volume) {
    if (!engine || !surface || !(volume > 0))
        return 0;
    double metres = engine->metres_per_unit;
    return (double)surface->density * volume * metres * metres * metres;
}
