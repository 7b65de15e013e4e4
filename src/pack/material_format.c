#include "pack/material_format.h"

#include "model/level.h"
#include "pack/key_format.h"

void ear_material_encode(ear_buffer *out, const ear_material *material) {
    ear_put_string(out, material->name);
    ear_put_u8(out, (uint8_t)material->kind);
    ear_put_f32(out, material->grip);
    ear_put_f32(out, material->density);
    ear_put_f32(out, material->hardness);
    ear_put_floats(out, material->absorption, EAR_OCTAVES);
    ear_put_floats(out, material->scattering, EAR_OCTAVES);
    ear_put_floats(out, material->transmission_loss_db, EAR_OCTAVES);
}

ear_material ear_material_decode(ear_cursor *in) {
    ear_material material = {.name = ear_get_name(in)};
    uint8_t kind = ear_get_u8(in);
    in->failed |= kind >= EAR_SURFACE_KIND_COUNT;
    material.kind = (ear_surface_kind)kind;
    ear_get_floats(in, &material.grip, 1, 0, EAR_GRIP_MAX);
    ear_get_floats(in, &material.density, 1, EAR_DENSITY_MIN, EAR_DENSITY_MAX);
    ear_get_floats(in, &material.hardness, 1, 0, 1);
    ear_get_floats(in, material.absorption, EAR_OCTAVES, 0, 1);
    ear_get_floats(in, material.scattering, EAR_OCTAVES, 0, 1);
    ear_get_floats(in, material.transmission_loss_db, EAR_OCTAVES, 0, EAR_LOSS_DB_MAX);
    return material;
}

void ear_material_table_encode(ear_buffer *out, const ear_material_table *table) {
    ear_put_u32(out, (uint32_t)table->files.count);
    for (size_t i = 0; i < table->files.count; i++) {
        ear_put_string(out, table->files.items[i].path);
        ear_material_encode(out, &table->files.items[i].material);
    }
}

ear_result ear_material_table_decode(ear_material_table *table, const void *bytes, size_t size) {
    ear_cursor in = {.data = bytes, .size = size};
    for (uint32_t left = ear_get_count_to(&in, 2, EAR_MATERIAL_FILES_MAX); left > 0; left--) {
        const char *path = ear_get_name(&in);
        ear_material material = ear_material_decode(&in);
        if (in.failed)
            break;
        if (!ear_material_table_add(table, path, material))
            return EAR_ERROR_MEMORY;
    }
    return !in.failed && in.offset == size ? EAR_OK : EAR_ERROR_FORMAT;
}
