// Loading from the mounts. It may run on any thread.
#ifndef EAR_ASSETS_LOAD_H
#define EAR_ASSETS_LOAD_H

#include "assets/loaded.h"
#include "assets/mounts.h"
#include "model/project.h"

typedef struct ear_load {
    const char *name;
    ear_mounts *mounts;
    ear_wave_cache *waves;
    ear_loaded_sound *last; // the previous attempt, or null
    char locale[EAR_LOCALE_MAX];
    bool quiet_if_missing;
    ear_report report;
} ear_load;

// A new reference: to `last` if nothing that it was made from has changed. Null only when out of
// memory; any other failure gives a sound that is not usable, and one error.
ear_loaded_sound *ear_load_sound(ear_load *load);

// Zeroed, it is the project of a game that has none.
typedef struct ear_loaded_project {
    ear_project project;
    ear_blob *blob;
    uint64_t stamp;
} ear_loaded_project;

// Replaces it with the latest mount's, if that differs and is sound. True if it did.
bool ear_load_project(const ear_mounts *mounts, ear_loaded_project *loaded, ear_report *report);
void ear_loaded_project_free(const ear_allocator *allocator, ear_loaded_project *loaded);

#endif
