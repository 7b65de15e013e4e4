// Every sound that has been named, behind an id that stays the same while its versions come and go.
// One thread at a time calls these; the loading itself runs on workers.
#ifndef EAR_ASSETS_STORE_H
#define EAR_ASSETS_STORE_H

#include "assets/load.h"
#include "assets/project.h"
#include "base/workers.h"

typedef uint32_t ear_asset_id;

// Why a sound is being looked up, in rising order of what it then does.
typedef enum ear_load_cause {
    EAR_LOAD_NONE,
    EAR_LOAD_EDIT,    // a file was saved; the old version plays until the new one is ready
    EAR_LOAD_REQUEST, // it was asked for, or the mounts or the locale changed; plays wait for it
} ear_load_cause;

typedef struct ear_asset {
    const char *name;
    ear_loaded_sound *current;  // what plays, or null
    ear_loaded_sound *attempt;  // the last load, usable or not
    ear_loaded_sound *supplied; // by the game, hiding `current`
    ear_place origin;           // the line that first asked for it
    ear_load_cause loading;
    ear_load_cause queued; // to follow the load that is running
    uint32_t holds;        // plays, for which it stays loaded
    bool wanted;           // by the game itself, and not only by another sound
    bool released;         // since it was last swept away
    bool unmounted;        // if it is now missing, that is no error
    uint32_t visit;        // the last walk over links that came here
} ear_asset;

typedef struct ear_store_hooks {
    void (*edited)(void *user, ear_asset_id id); // a saved file has given it a new version
    void (*project_changed)(void *user);
    void *user;
} ear_store_hooks;

typedef struct ear_store {
    const ear_allocator *allocator;
    ear_report report; // copied for each load
    ear_store_hooks hooks;
    ear_names names, origins;
    EAR_ARRAY(ear_asset) assets;
    EAR_ARRAY(ear_asset_id) walk; // has room for every asset
    uint32_t visit;
    ear_wave_cache waves;
    ear_mounts *mounts;
    ear_mount last_mount;
    bool
        mount_failed; // it has been reported; with nothing mounted, it explains every missing sound
    bool sweep_due;
    EAR_ARRAY(ear_loaded_project) projects; // one for each mount, in their order
    ear_loaded_project project;             // a view of the latest that is not empty
    char locale[EAR_LOCALE_MAX];
    ear_workers *workers;
    ear_workers *editors;     // for saved files, so that a queue of loads does not hold one up
    ear_workers *watcher;     // apart, so that no long cook delays the news of a save
    ear_load_cause looking;   // EAR_LOAD_EDIT at least, while a look at the mounts is under way
    ear_load_cause must_look; // the mounts or the locale have changed since it began
    double watched_at;
    uint64_t revision; // counts the changes to the mounts, their files and what is supplied
} ear_store;

// Without threads, each load happens inside the call that asks for it.
bool ear_store_init(ear_store *store, const ear_allocator *allocator, bool threads,
                    ear_report report, ear_store_hooks hooks);
void ear_store_free(ear_store *store);

// Each of these three has the loaded sounds looked up again. Mounting takes over the source and its
// project, and is 0 when out of memory.
ear_mount ear_store_mount(ear_store *store, ear_source *source, ear_loaded_project project);
bool ear_store_unmount(ear_store *store, ear_mount mount, ear_report *report);
void ear_store_set_locale(ear_store *store, const char *locale);

// Now and then, asks the mounts whether their files have changed.
void ear_store_watch(ear_store *store);

// Takes in the loads that have finished, and frees what was released.
void ear_store_update(ear_store *store);

// EAR_NO_NAME, with an error, for a name that cannot be one.
ear_asset_id ear_store_id(ear_store *store, const char *name, ear_report *report);

// Begins to load it, and all that it names, unless that has been done or tried.
void ear_store_request(ear_store *store, ear_asset_id id, ear_place origin);
// As the game's own wish, which also tries again after a read that failed; and the end of that
// wish.
void ear_store_preload(ear_store *store, ear_asset_id id, ear_place origin);
void ear_store_release(ear_store *store, ear_asset_id id);
void ear_store_hold(ear_store *store, ear_asset_id id);
void ear_store_let_go(ear_store *store, ear_asset_id id);

// Whether it, or a sound that it leads to, passes the test or is led back to by a `next`.
bool ear_store_reaches(ear_store *store, ear_asset_id id, bool (*test)(const ear_sound *sound));

// EAR_ASSET_LOADING while anything that it names is.
ear_asset_state ear_store_state(ear_store *store, ear_asset_id id);

// Whether the game has supplied a sound of that name, or a mount has one. It loads nothing.
bool ear_store_has(const ear_store *store, const char *name);

// The sound that an alias stands for; any other is itself.
ear_asset_id ear_store_resolve(ear_store *store, ear_asset_id id);

// What a play would use now, or null. Retain it to keep it.
ear_loaded_sound *ear_store_sound(const ear_store *store, ear_asset_id id);

// Takes over the reference. Null withdraws what was supplied.
void ear_store_supply(ear_store *store, ear_asset_id id, ear_loaded_sound *sound);

// For the store's own files.
void ear_store_begin_load(ear_store *store, ear_asset_id id, ear_load_cause cause);
void ear_store_collect_look(ear_store *store);
void ear_store_free_mounts(ear_store *store);
void ear_asset_unload(ear_asset *asset);

#endif
