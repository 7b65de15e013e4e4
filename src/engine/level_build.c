#include "engine/level_build.h"

#include "base/path.h"
#include "pack/level_format.h"

#include <string.h>

enum {
    TWINS_SOUGHT = 64 // how far back a part looks for one whose body it can share
};

typedef struct merged_mesh {
    EAR_ARRAY(float) vertices;
    EAR_ARRAY(uint32_t) corners;
    EAR_ARRAY(uint16_t) materials;
} merged_mesh;

static bool merge(const ear_allocator *allocator, merged_mesh *all, ear_mesh *mesh,
                  const ear_level_part *part) {
    size_t numbers = 3 * (size_t)mesh->vertex_count;
    size_t corners = 3 * (size_t)mesh->count;
    size_t first = all->vertices.count / 3;
    if (first + mesh->vertex_count > UINT32_MAX ||
        !EAR_ARRAY_RESERVE(allocator, all->vertices, all->vertices.count + numbers + 1) ||
        !EAR_ARRAY_RESERVE(allocator, all->corners, all->corners.count + corners + 1) ||
        !EAR_ARRAY_RESERVE(allocator, all->materials, all->materials.count + mesh->count + 1))
        return false;
    ear_part_pose pose = ear_part_pose_of(part);
    for (size_t i = 0; i < mesh->vertex_count; i++)
        ear_mesh_set_vertex(mesh, i, ear_part_place(&pose, ear_mesh_vertex(mesh, i)));
    for (size_t i = 0; i < numbers; i++)
        all->vertices.items[all->vertices.count++] = mesh->vertices[i];
    for (size_t i = 0; i < corners; i++)
        all->corners.items[all->corners.count++] = (uint32_t)first + mesh->corners[i];
    for (size_t i = 0; i < mesh->count; i++)
        all->materials.items[all->materials.count++] = mesh->materials[i];
    return true;
}

static ear_body *build_fixed(const ear_allocator *allocator, const ear_level_spec *spec) {
    merged_mesh all = {0};
    bool merged = true;
    for (size_t i = 0; merged && i < spec->parts.count; i++) {
        const ear_level_part *part = &spec->parts.items[i];
        ear_mesh mesh = {0};
        merged = part->name[0] || (ear_part_build(allocator, spec, part, &mesh) &&
                                   merge(allocator, &all, &mesh, part));
        ear_mesh_free(allocator, &mesh);
    }
    ear_triangles triangles = {(uint32_t)(all.vertices.count / 3), (uint32_t)all.materials.count,
                               all.vertices.items, all.corners.items, all.materials.items};
    ear_body *body = merged ? ear_body_build(allocator, &triangles, spec->materials.items,
                                             (uint32_t)spec->materials.count)
                            : NULL;
    ear_free(allocator, all.vertices.items);
    ear_free(allocator, all.corners.items);
    ear_free(allocator, all.materials.items);
    return body;
}

// A body copies its materials, so it is given only those that it uses.
static ear_body *build_with_own_materials(const ear_allocator *allocator,
                                          const ear_level_spec *spec, ear_mesh *mesh) {
    uint16_t *places = ear_alloc(allocator, spec->materials.count, sizeof *places); // plus one
    EAR_ARRAY(ear_material) used = {0};
    bool room = places != NULL;
    for (size_t i = 0; room && i < mesh->count; i++) {
        uint16_t material = mesh->materials[i];
        if (!places[material]) {
            room = EAR_ARRAY_PUSH(allocator, used, spec->materials.items[material]);
            places[material] = (uint16_t)used.count;
        }
        mesh->materials[i] = (uint16_t)(places[material] - 1);
    }
    ear_triangles triangles = ear_mesh_triangles(mesh);
    ear_body *body =
        room ? ear_body_build(allocator, &triangles, used.items, (uint32_t)used.count) : NULL;
    ear_free(allocator, places);
    ear_free(allocator, used.items);
    return body;
}

static ear_body *twin_body(const ear_built_level *level, const ear_level_spec *spec, size_t index) {
    const ear_level_part *part = &spec->parts.items[index];
    size_t built = level->parts.count;
    for (size_t back = 1; back <= index && back <= TWINS_SOUGHT; back++) {
        const ear_level_part *other = part - back;
        if (!other->name[0])
            continue;
        built--;
        if (other->geometry == part->geometry && other->material == part->material &&
            ear_vector_equal(other->scale, part->scale))
            return level->parts.items[built].body;
    }
    return NULL;
}

static bool add_named_part(ear_built_level *level, const ear_level_spec *spec, size_t index) {
    const ear_allocator *allocator = level->strings.allocator;
    const ear_level_part *part = &spec->parts.items[index];
    ear_built_part built = {ear_names_keep(&level->strings, part->name),
                            ear_body_retain(twin_body(level, spec, index)), part->position,
                            part->rotation, part->pivot};
    ear_mesh mesh = {0};
    if (!built.body && ear_part_build(allocator, spec, part, &mesh))
        built.body = build_with_own_materials(allocator, spec, &mesh);
    ear_mesh_free(allocator, &mesh);
    if (built.name && built.body && EAR_ARRAY_PUSH(allocator, level->parts, built))
        return true;
    ear_body_release(built.body);
    return false;
}

static bool add_emitter(ear_built_level *level, ear_level_emitter emitter) {
    emitter.sound = ear_names_keep(&level->strings, emitter.sound);
    emitter.name = ear_names_keep(&level->strings, emitter.name);
    return emitter.sound && emitter.name &&
           EAR_ARRAY_PUSH(level->strings.allocator, level->emitters, emitter);
}

static ear_built_level *build(const ear_allocator *allocator, const ear_level_spec *spec,
                              const char *root) {
    ear_built_level *level = ear_alloc(allocator, 1, sizeof *level);
    if (!level)
        return NULL;
    level->strings.allocator = allocator;
    char path[EAR_PATH_MAX];
    level->document = ear_names_keep(
        &level->strings, ear_path_join(path, root, spec->document) ? path : spec->document);
    level->fixed = build_fixed(allocator, spec);
    bool built = level->document && level->fixed;
    for (size_t i = 0; built && i < spec->parts.count; i++)
        built = !spec->parts.items[i].name[0] || add_named_part(level, spec, i);
    for (size_t i = 0; built && i < spec->emitters.count; i++)
        built = add_emitter(level, spec->emitters.items[i]);
    if (built)
        return level;
    ear_built_level_free(level);
    return NULL;
}

ear_built_level *ear_level_build(const ear_allocator *allocator, ear_source *source,
                                 const char *name, uint64_t *stamp, ear_report *report) {
    ear_blob *blob = source->ops->open(source, EAR_ASSET_LEVEL, name, stamp, report);
    if (!blob)
        return NULL;
    ear_level_spec spec = {0};
    ear_result result = ear_level_decode(allocator, &spec, blob->bytes, (size_t)blob->size);
    ear_built_level *level = result == EAR_OK ? build(allocator, &spec, source->root) : NULL;
    ear_level_spec_free(allocator, &spec);
    ear_blob_close(blob);
    if (result == EAR_ERROR_FORMAT)
        ear_report_error(report, result, EAR_IN_FILE(source->path), "the level '%s' is damaged",
                         name);
    else if (!level)
        (void)EAR_FAIL_MEMORY(report);
    return level;
}

void ear_built_level_free(ear_built_level *level) {
    if (!level)
        return;
    const ear_allocator *allocator = level->strings.allocator;
    ear_body_release(level->fixed);
    for (size_t i = 0; i < level->parts.count; i++)
        ear_body_release(level->parts.items[i].body);
    ear_free(allocator, level->parts.items);
    ear_free(allocator, level->emitters.items);
    ear_names_free(&level->strings);
    ear_free(allocator, level);
}
