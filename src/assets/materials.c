#include "assets/materials.h"

#include "base/random.h"
#include "pack/material_format.h"

uint64_t ear_mounted_materials_stamp(const ear_mounts *mounts) {
    uint64_t all = 0;
    for (size_t i = 0; i < mounts->count; i++) {
        ear_source *source = mounts->sources[i];
        uint64_t stamp;
        if (source->ops->find(source, EAR_ASSET_MATERIALS, "", &stamp))
            all = ear_random_start(all, source->id, stamp).state;
    }
    return all;
}

// False when out of memory.
static bool read_table(ear_material_table *table, ear_source *source, ear_report *report) {
    uint64_t stamp;
    if (!source->ops->find(source, EAR_ASSET_MATERIALS, "", &stamp))
        return true;
    ear_blob *blob = source->ops->open(source, EAR_ASSET_MATERIALS, "", &stamp, report);
    if (!blob)
        return report->code != EAR_ERROR_MEMORY;
    ear_result result = ear_material_table_decode(table, blob->bytes, (size_t)blob->size);
    ear_blob_close(blob);
    if (result == EAR_ERROR_FORMAT)
        ear_report_error(report, result, EAR_IN_FILE(source->path), "its materials are damaged");
    return result != EAR_ERROR_MEMORY;
}

ear_mounted_materials *ear_mounted_materials_read(const ear_mounts *mounts, ear_report *report) {
    ear_mounted_materials *materials = ear_alloc(
        mounts->allocator, 1, sizeof *materials + mounts->count * sizeof(ear_material_table));
    if (!materials)
        return NULL;
    materials->allocator = mounts->allocator;
    for (size_t i = 0; i < mounts->count; i++) {
        materials->tables[materials->count++] = ear_material_table_empty(mounts->allocator);
        if (!read_table(&materials->tables[i], mounts->sources[i], report)) {
            ear_mounted_materials_free(materials);
            return NULL;
        }
    }
    return materials;
}

void ear_mounted_materials_free(ear_mounted_materials *materials) {
    if (!materials)
        return;
    for (size_t i = 0; i < materials->count; i++)
        ear_material_table_free(&materials->tables[i]);
    ear_free(materials->allocator, materials);
}

const ear_material_table *ear_mounted_materials_find(const ear_mounted_materials *materials,
                                                     const char *name) {
    for (size_t i = materials->count; i-- > 0;)
        if (ear_material_table_find(&materials->tables[i], name).file != EAR_NO_NAME)
            return &materials->tables[i];
    return NULL;
}
