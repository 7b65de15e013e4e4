// A project's .dh-material files, and the names that each answers to.
#ifndef EAR_MODEL_MATERIAL_TABLE_H
#define EAR_MODEL_MATERIAL_TABLE_H

#include "base/names.h"
#include "base/report.h"
#include "model/surface.h"

#define EAR_MATERIAL_ENDING ".dh-material"

enum {
    EAR_MATERIAL_FILES_MAX = 65536
};

typedef struct ear_material_file {
    const char *path;      // from the project's root
    ear_material material; // named by its id
} ear_material_file;

// The files that a name means, by their place in the table. Either may be EAR_NO_NAME.
typedef struct ear_material_claim {
    uint32_t file, rival;
    bool by_id;
} ear_material_claim;

typedef struct ear_material_table {
    const ear_allocator *allocator;
    EAR_ARRAY(ear_material_file) files;
    ear_names strings, names;
    EAR_ARRAY(ear_material_claim) claims; // by their number in `names`
} ear_material_table;

ear_material_table ear_material_table_empty(const ear_allocator *allocator);
void ear_material_table_free(ear_material_table *table);

// It copies the strings. False when out of memory.
bool ear_material_table_add(ear_material_table *table, const char *path, ear_material material);

// By id; else by its file's path or name, each with or without the ending.
ear_material_claim ear_material_table_find(const ear_material_table *table, const char *name);

// False, with an error, if that name's claim has a rival.
bool ear_material_claim_is_sole(const ear_material_table *table, const char *name, ear_place place,
                                ear_report *report);

#endif
