// Every sound that has been named, behind an id that stays the same while its versions come and go.
// One thread at a time calls these; the loading itself runs on workers.
#ifndef EAR_ASSETS_STORE_H
#define EAR_ASSETS_STORE_H

#include "assets/load.h"
#include "base/workers.h"

typedef uint32_t ear_asset_id;

typedef struct ear_asset {
    const char *name;
    ear_loaded_sound *current;  // what plays, or null
    ear_loaded_sound *attempt;  // the last load, usable or not
    ear_loaded_sound *supplied; // by the game, hiding `current`
    ear_place origin;           // the line that first asked for it
    bool loading;
    bool stale; // the mounts changed while it was loading
} ear_asset;

typedef struct ear_store {
    const ear_allocator *allocator;
    ear_report report; // copied for each load
    ear_names names;
    EAR_ARRAY(ear_asset) assets;
    ear_wave_cache waves;
    ear_mounts *mounts;
    ear_mount last_mount;
    bool mount_failed; // it has been reported, and explains every missing sound
    ear_workers *workers;
} ear_store;

// Without threads, each load happens inside the call that asks for it.
bool ear_store_init(ear_store *store, const ear_allocator *allocator, bool threads,
                    ear_report report);
void ear_store_free(ear_store *store);

// Takes over the source. Sounds that are loaded are looked up again. 0 when out of memory.
ear_mount ear_store_mount(ear_store *store, ear_source *source);

// EAR_NO_NAME, with an error, for a name that cannot be one.
ear_asset_id ear_store_id(ear_store *store, const char *name, ear_report *report);

// Begins to load it unless that has been done or tried.
void ear_store_request(ear_store *store, ear_asset_id id);

// Takes in the loads that have finished.
void ear_store_update(ear_store *store);

ear_load_state ear_store_state(const ear_store *store, ear_asset_id id);

// What a play would use now, or null. Retain it to keep it.
ear_loaded_sound *ear_store_sound(const ear_store *store, ear_asset_id id);

// Takes over the reference. Null withdraws what was supplied.
void ear_store_supply(ear_store *store, ear_asset_id id, ear_loaded_sound *sound);

#endif
