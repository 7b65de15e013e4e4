#include "assets/store.h"

#include "base/path.h"

#include <string.h>

// Enough that a few long cooks do not hold up a short load.
enum {
    LOADING_THREADS = 4
};

typedef struct load_job {
    ear_job job;
    ear_asset_id id;
    ear_load load;
    ear_loaded_sound *result;
} load_job;

bool ear_store_init(ear_store *store, const ear_allocator *allocator, bool threads,
                    ear_report report) {
    *store = (ear_store){.allocator = allocator, .report = report, .names.allocator = allocator};
    store->mounts = ear_mounts_change(allocator, NULL, NULL, 0);
    store->workers = ear_workers_create(allocator, threads ? LOADING_THREADS : 0);
    return ear_wave_cache_init(&store->waves, allocator) && store->mounts && store->workers;
}

static void free_job(const ear_store *store, load_job *job) {
    ear_mounts_release(job->load.mounts);
    ear_loaded_sound_release(job->load.last);
    ear_loaded_sound_release(job->result);
    ear_free(store->allocator, job);
}

static void replace(ear_loaded_sound **held, ear_loaded_sound *sound) {
    ear_loaded_sound *old = *held;
    *held = ear_loaded_sound_retain(sound);
    ear_loaded_sound_release(old);
}

void ear_store_free(ear_store *store) {
    if (store->workers) {
        ear_workers_stop(store->workers);
        for (ear_job *job; (job = ear_workers_collect(store->workers, 0)) != NULL;)
            free_job(store, (load_job *)job);
        ear_workers_destroy(store->workers);
    }
    for (size_t i = 0; i < store->assets.count; i++) {
        replace(&store->assets.items[i].current, NULL);
        replace(&store->assets.items[i].attempt, NULL);
        replace(&store->assets.items[i].supplied, NULL);
    }
    ear_free(store->allocator, store->assets.items);
    ear_mounts_release(store->mounts);
    ear_wave_cache_free(&store->waves);
    ear_names_free(&store->names);
}

static void run_load(ear_job *job) {
    load_job *self = (load_job *)job;
    self->result = ear_load_sound(&self->load);
}

static void begin_load(ear_store *store, ear_asset_id id) {
    ear_asset *asset = &store->assets.items[id];
    asset->stale = asset->loading;
    if (asset->loading)
        return;
    load_job *job = ear_alloc(store->allocator, 1, sizeof *job);
    ear_report report = store->report;
    if (!job) {
        (void)EAR_FAIL_MEMORY(&report);
        return;
    }
    report.origin = asset->origin;
    job->job.run = run_load;
    job->id = id;
    job->load = (ear_load){.name = asset->name,
                           .mounts = ear_mounts_retain(store->mounts),
                           .waves = &store->waves,
                           .last = ear_loaded_sound_retain(asset->attempt),
                           .quiet_if_missing = store->mount_failed,
                           .report = report};
    asset->loading = true;
    ear_workers_add(store->workers, &job->job);
}

static void finish_load(ear_store *store, const load_job *job) {
    ear_asset *asset = &store->assets.items[job->id];
    asset->loading = false;
    if (job->result) {
        replace(&asset->attempt, job->result);
        if (job->result->usable)
            replace(&asset->current, job->result);
    }
    if (asset->stale)
        begin_load(store, job->id);
}

void ear_store_update(ear_store *store) {
    for (ear_job *job; (job = ear_workers_collect(store->workers, 0)) != NULL;) {
        finish_load(store, (load_job *)job);
        free_job(store, (load_job *)job);
    }
}

static void look_up_again(ear_store *store) {
    for (ear_asset_id id = 0; id < store->assets.count; id++)
        if (store->assets.items[id].attempt || store->assets.items[id].loading)
            begin_load(store, id);
    ear_store_update(store);
}

ear_mount ear_store_mount(ear_store *store, ear_source *source) {
    source->id = ++store->last_mount;
    ear_mounts *mounts = ear_mounts_change(store->allocator, store->mounts, source, 0);
    ear_source_release(source);
    if (!mounts)
        return 0;
    ear_mounts_release(store->mounts);
    store->mounts = mounts;
    look_up_again(store);
    return store->last_mount;
}

ear_asset_id ear_store_id(ear_store *store, const char *name, ear_report *report) {
    char tidy[EAR_NAME_MAX] = "";
    if (name && strlen(name) < sizeof tidy)
        ear_path_tidy(memcpy(tidy, name, strlen(name) + 1));
    if (!tidy[0]) {
        ear_report_error(report, EAR_ERROR_ARGUMENT, EAR_NOWHERE,
                         "a sound's name must have from 1 to %d bytes", EAR_NAME_MAX - 1);
        return EAR_NO_NAME;
    }
    bool room = EAR_ARRAY_RESERVE(store->allocator, store->assets, store->assets.count + 1);
    ear_asset_id id = room ? ear_names_add(&store->names, tidy) : EAR_NO_NAME;
    if (id == EAR_NO_NAME)
        (void)EAR_FAIL_MEMORY(report);
    else if (id == store->assets.count)
        store->assets.items[store->assets.count++].name = store->names.texts.items[id];
    return id;
}

void ear_store_request(ear_store *store, ear_asset_id id) {
    if (ear_store_state(store, id) != EAR_UNLOADED)
        return;
    begin_load(store, id);
    ear_store_update(store);
}

ear_load_state ear_store_state(const ear_store *store, ear_asset_id id) {
    const ear_asset *asset = &store->assets.items[id];
    if (ear_store_sound(store, id))
        return EAR_LOADED;
    if (asset->loading)
        return EAR_LOADING;
    return asset->attempt ? EAR_LOAD_FAILED : EAR_UNLOADED;
}

ear_loaded_sound *ear_store_sound(const ear_store *store, ear_asset_id id) {
    const ear_asset *asset = &store->assets.items[id];
    return asset->supplied ? asset->supplied : asset->current;
}

void ear_store_supply(ear_store *store, ear_asset_id id, ear_loaded_sound *sound) {
    ear_loaded_sound_release(store->assets.items[id].supplied);
    store->assets.items[id].supplied = sound;
}
