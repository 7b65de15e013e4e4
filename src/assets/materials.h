// The .dh-material files of every mount, as they were at one time.
#ifndef EAR_ASSETS_MATERIALS_H
#define EAR_ASSETS_MATERIALS_H

#include "assets/mounts.h"
#include "model/material_table.h"

typedef struct ear_mounted_materials {
    const ear_allocator *allocator;
    size_t count;
    ear_material_table tables[]; // by mount, the oldest first
} ear_mounted_materials;

// It changes whenever what would be read does.
uint64_t ear_mounted_materials_stamp(const ear_mounts *mounts);

// What is broken is reported and left out. Null when out of memory.
ear_mounted_materials *ear_mounted_materials_read(const ear_mounts *mounts, ear_report *report);
void ear_mounted_materials_free(ear_mounted_materials *materials); // null is ignored

// That of the latest mount which has the name, or null.
const ear_material_table *ear_mounted_materials_find(const ear_mounted_materials *materials,
                                                     const char *name);

#endif
