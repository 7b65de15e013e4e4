#include "model/material_table.h"

#include "base/path.h"

#include <stdio.h>
#include <string.h>

ear_material_table ear_material_table_empty(const ear_allocator *allocator) {
    return (ear_material_table){
        .allocator = allocator, .strings.allocator = allocator, .names.allocator = allocator};
}

void ear_material_table_free(ear_material_table *table) {
    ear_free(table->allocator, table->files.items);
    ear_free(table->allocator, table->claims.items);
    ear_names_free(&table->strings);
    ear_names_free(&table->names);
}

// For the latest file. An id outranks any number of files' names.
static bool claim_name(ear_material_table *table, const char *name, bool by_id) {
    uint32_t file = (uint32_t)table->files.count - 1;
    bool room = EAR_ARRAY_RESERVE(table->allocator, table->claims, table->claims.count + 1);
    uint32_t number = room ? ear_names_add(&table->names, name) : EAR_NO_NAME;
    if (number == EAR_NO_NAME)
        return false;
    ear_material_claim *claim = &table->claims.items[number];
    if (number == table->claims.count || (by_id && !claim->by_id))
        *claim = (ear_material_claim){file, EAR_NO_NAME, by_id};
    else if (by_id == claim->by_id && claim->file != file && claim->rival == EAR_NO_NAME)
        claim->rival = file;
    table->claims.count = table->names.texts.count;
    return true;
}

bool ear_material_table_add(ear_material_table *table, const char *path, ear_material material) {
    ear_material_file file = {ear_names_keep(&table->strings, path), material};
    file.material.name = ear_names_keep(&table->strings, material.name);
    if (!file.path || !file.material.name || !EAR_ARRAY_PUSH(table->allocator, table->files, file))
        return false;
    char bare[EAR_PATH_MAX];
    size_t ending = ear_path_ends_with(path, EAR_MATERIAL_ENDING) ? strlen(EAR_MATERIAL_ENDING) : 0;
    snprintf(bare, sizeof bare, "%.*s", (int)(strlen(path) - ending), path);
    return claim_name(table, material.name, true) &&
           claim_name(table, ear_path_name(bare), false) && claim_name(table, bare, false) &&
           claim_name(table, ear_path_name(path), false) && claim_name(table, path, false);
}

ear_material_claim ear_material_table_find(const ear_material_table *table, const char *name) {
    uint32_t number = ear_names_find(&table->names, name);
    return number == EAR_NO_NAME ? (ear_material_claim){EAR_NO_NAME, EAR_NO_NAME, false}
                                 : table->claims.items[number];
}

bool ear_material_claim_is_sole(const ear_material_table *table, const char *name, ear_place place,
                                ear_report *report) {
    ear_material_claim claim = ear_material_table_find(table, name);
    if (claim.rival == EAR_NO_NAME)
        return true;
    return EAR_FAIL(report, EAR_ERROR_FORMAT, place, "'%s' is the %s of both %s and %s; %s", name,
                    claim.by_id ? "id" : "name", table->files.items[claim.file].path,
                    table->files.items[claim.rival].path,
                    claim.by_id ? "give each its own" : "use the id of the one that is meant");
}
