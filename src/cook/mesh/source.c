#include "cook/mesh/source.h"

#include "base/maths.h"
#include "model/level.h"
#include "model/sound.h"

#include <stdio.h>
#include <string.h>

bool ear_add_companion(ear_mesh_source *source, const char *written, const char *path,
                       size_t least_size) {
    for (size_t i = 0; i < source->companions.count; i++)
        if (strcmp(source->companions.items[i].written, written) == 0)
            return true;
    if (source->companions.count == EAR_MESH_COMPANIONS_MAX)
        return EAR_FAIL_MESH(source, "it refers to more than %d files; export it as one GLB",
                             EAR_MESH_COMPANIONS_MAX);
    ear_companion added = {.written = ear_names_keep(&source->strings, written),
                           .path = ear_names_keep(&source->strings, path),
                           .least_size = least_size};
    return (added.written && added.path &&
            EAR_ARRAY_PUSH(source->allocator, source->companions, added)) ||
           EAR_FAIL_MEMORY(source->report);
}

uint32_t ear_add_label(ear_mesh_source *source, const char *material, const char *layer) {
    char label[2 * EAR_NAME_MAX];
    int length = (int)EAR_MIN(strcspn(material, "\n"), EAR_NAME_MAX - 1);
    snprintf(label, sizeof label, "%.*s\n%.*s", length, material, EAR_NAME_MAX - 1, layer);
    uint32_t number = ear_names_add(&source->imported.labels, label);
    if (number < EAR_MESH_LABELS_MAX)
        return number;
    if (number == EAR_NO_NAME)
        (void)EAR_FAIL_MEMORY(source->report);
    else
        (void)EAR_FAIL_MESH(source,
                            "it has more than %d pairs of material and layer; join some objects",
                            EAR_MESH_LABELS_MAX);
    return EAR_NO_NAME;
}

bool ear_check_triangle_count(const ear_mesh_source *source, uint64_t count) {
    return count <= EAR_LEVEL_TRIANGLES_MAX ||
           EAR_FAIL_MESH(source, "it has more than %d triangles; export the collision mesh instead",
                         EAR_LEVEL_TRIANGLES_MAX);
}

void ear_imported_mesh_free(ear_imported_mesh *imported) {
    ear_mesh_free(imported->labels.allocator, &imported->mesh);
    ear_names_free(&imported->labels);
}

void ear_mesh_source_free(ear_mesh_source *source) {
    for (size_t i = 0; i < source->companions.count; i++)
        ear_free(source->allocator, source->companions.items[i].bytes);
    ear_free(source->allocator, source->companions.items);
    ear_buffer_free(&source->plain_obj);
    ear_names_free(&source->strings);
    ear_imported_mesh_free(&source->imported);
}
