// The store's sounds: naming, loading and letting go.
#include "assets/store.h"

#include "base/maths.h"
#include "base/path.h"

#include <string.h>

enum {
    LOADING_THREADS = 4,   // enough that a few long cooks do not hold up a short load
    EDITING_THREADS = 32,  // they are started only as needed, and may be waiting on one long cook
    CIRCLE_DEPTH_MAX = 64, // deeper than any tree is played
    ALIAS_DEPTH_MAX = 16,  // a project has none of an alias, but stacked packs can
};

typedef struct load_job {
    ear_job job;
    ear_asset_id id;
    ear_load load;
    ear_loaded_sound *result;
} load_job;

bool ear_store_init(ear_store *store, const ear_allocator *allocator, bool threads,
                    ear_report report, ear_store_hooks hooks) {
    *store = (ear_store){.allocator = allocator, .report = report, .hooks = hooks};
    store->names.allocator = store->origins.allocator = allocator;
    store->mounts = ear_mounts_change(allocator, NULL, NULL, 0);
    store->workers = ear_workers_create(allocator, threads ? LOADING_THREADS : 0);
    store->editors = ear_workers_create(allocator, threads ? EDITING_THREADS : 0);
    store->watcher = ear_workers_create(allocator, threads);
    return ear_wave_cache_init(&store->waves, allocator) && store->mounts && store->workers &&
           store->editors && store->watcher;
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

void ear_asset_unload(ear_asset *asset) {
    replace(&asset->current, NULL);
    replace(&asset->attempt, NULL);
}

static void drop_workers(const ear_store *store, ear_workers *workers) {
    if (!workers)
        return;
    ear_workers_stop(workers);
    for (ear_job *job; (job = ear_workers_collect(workers, 0)) != NULL;)
        free_job(store, (load_job *)job);
    ear_workers_destroy(workers);
}

void ear_store_free(ear_store *store) {
    drop_workers(store, store->workers);
    drop_workers(store, store->editors);
    ear_store_free_mounts(store);
    for (size_t i = 0; i < store->assets.count; i++) {
        ear_asset_unload(&store->assets.items[i]);
        replace(&store->assets.items[i].supplied, NULL);
    }
    ear_free(store->allocator, store->assets.items);
    ear_free(store->allocator, store->walk.items);

    ear_wave_cache_free(&store->waves);
    ear_names_free(&store->names);
    ear_names_free(&store->origins);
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
    bool room = EAR_ARRAY_RESERVE(store->allocator, store->assets, store->assets.count + 1) &&
                EAR_ARRAY_RESERVE(store->allocator, store->walk, store->assets.count + 1);
    ear_asset_id id =
        room ? ear_names_add(&store->names, tidy) : ear_names_find(&store->names, tidy);
    if (id == EAR_NO_NAME)
        (void)EAR_FAIL_MEMORY(report);
    else if (id == store->assets.count)
        store->assets.items[store->assets.count++].name = store->names.texts.items[id];
    return id;
}

static ear_load load_of(ear_store *store, ear_asset_id id) {
    const ear_asset *asset = &store->assets.items[id];
    ear_load load = {.name = asset->name,
                     .mounts = store->mounts,
                     .waves = &store->waves,
                     .last = asset->attempt,
                     .quiet_if_missing =
                         asset->unmounted || (store->mount_failed && store->mounts->count == 0),
                     .report = store->report};
    load.report.origin = asset->origin;
    memcpy(load.locale, store->locale, sizeof store->locale);
    return load;
}

static void run_load(ear_job *job) {
    load_job *self = (load_job *)job;
    self->result = ear_read_sound(&self->load);
}

void ear_store_begin_load(ear_store *store, ear_asset_id id, ear_load_cause cause) {
    ear_asset *asset = &store->assets.items[id];
    if (asset->loading) {
        asset->queued = EAR_MAX(asset->queued, cause);
        return;
    }
    load_job *job = ear_alloc(store->allocator, 1, sizeof *job);
    ear_report report = store->report;
    if (!job) {
        (void)EAR_FAIL_MEMORY(&report);
        return;
    }
    job->job.run = run_load;
    job->id = id;
    job->load = load_of(store, id);
    ear_mounts_retain(job->load.mounts);
    ear_loaded_sound_retain(job->load.last);
    asset->loading = cause;
    ear_workers_add(cause == EAR_LOAD_EDIT ? store->editors : store->workers, &job->job);
}

static void load_once(ear_store *store, ear_asset_id id, ear_place origin) {
    ear_asset *asset = &store->assets.items[id];
    if (asset->attempt || asset->loading || asset->supplied)
        return;
    origin.file = origin.file ? ear_names_keep(&store->origins, origin.file) : NULL;
    asset->origin = origin;
    ear_store_begin_load(store, id, EAR_LOAD_REQUEST);
}

static void load_links(ear_store *store, const ear_loaded_sound *loaded) {
    for (size_t i = 0; i < loaded->sound.links.count; i++) {
        const ear_sound_link *link = &loaded->sound.links.items[i];
        ear_report report = store->report;
        ear_asset_id id = ear_store_id(store, link->sound, &report);
        if (id != EAR_NO_NAME)
            load_once(store, id, EAR_AT_LINE(loaded->document, link->line));
    }
}

// Whether `from` plays `id` as part of it, by the versions in memory, which have no circle.
static bool contains(ear_store *store, ear_asset_id from, ear_asset_id id, unsigned depth) {
    const ear_loaded_sound *loaded = from == EAR_NO_NAME ? NULL : store->assets.items[from].current;
    if (from == id)
        return true;
    if (!loaded || depth == CIRCLE_DEPTH_MAX || store->assets.items[from].visit == store->visit)
        return false;
    store->assets.items[from].visit = store->visit;
    for (size_t i = 0; i < loaded->sound.links.count; i++) {
        const ear_sound_link *link = &loaded->sound.links.items[i];
        if (ear_link_is_child(link) &&
            contains(store, ear_names_find(&store->names, link->sound), id, depth + 1))
            return true;
    }
    return false;
}

// The last of a circle to be loaded is the one refused.
static bool closes_circle(ear_store *store, ear_asset_id id, ear_loaded_sound *result) {
    store->visit++;
    for (size_t i = 0; i < result->sound.links.count; i++) {
        const ear_sound_link *link = &result->sound.links.items[i];
        if (!ear_link_is_child(link) ||
            !contains(store, ear_names_find(&store->names, link->sound), id, 0))
            continue;
        ear_report report = store->report;
        ear_report_error(&report, EAR_ERROR_FORMAT, EAR_AT_LINE(result->document, link->line),
                         "these sounds form a cycle: '%s' plays '%s', which leads back to it",
                         store->assets.items[id].name, link->sound);
        return true;
    }
    return false;
}

// A version that is broken, or whose file has gone, leaves the old one standing.
static void take_result(ear_store *store, ear_asset_id id, ear_loaded_sound *result) {
    ear_asset *asset = &store->assets.items[id];
    bool edited = asset->loading == EAR_LOAD_EDIT && asset->current && asset->current != result;
    replace(&asset->attempt, asset->unmounted && !result->mount ? NULL : result);
    if (!result->usable || !(result->is_built_in || ear_mounts_has(store->mounts, result->mount)) ||
        (result != asset->current && closes_circle(store, id, result)))
        return;
    replace(&asset->current, result);
    load_links(store, result);
    if (edited)
        store->hooks.edited(store->hooks.user, id);
}

static void finish_load(ear_store *store, const load_job *job) {
    if (job->result)
        take_result(store, job->id, job->result);
    ear_asset *asset = &store->assets.items[job->id];
    ear_load_cause queued = asset->queued;
    asset->loading = asset->queued = EAR_LOAD_NONE;
    if (queued)
        ear_store_begin_load(store, job->id, queued);
    else
        asset->unmounted = false;
}

// Extends `walk`, which holds its starting points, with everything that they lead to.
static void follow_links(ear_store *store) {
    uint32_t visit = ++store->visit;
    for (size_t i = 0; i < store->walk.count; i++)
        store->assets.items[store->walk.items[i]].visit = visit;
    for (size_t i = 0; i < store->walk.count; i++) {
        const ear_loaded_sound *loaded = ear_store_sound(store, store->walk.items[i]);
        for (size_t n = 0; loaded && n < loaded->sound.links.count; n++) {
            ear_asset_id id =
                ear_store_id(store, loaded->sound.links.items[n].sound, &(ear_report){0});
            if (id == EAR_NO_NAME || store->assets.items[id].visit == visit)
                continue;
            store->assets.items[id].visit = visit;
            store->walk.items[store->walk.count++] = id;
        }
    }
}

// Sounds may name one another in a circle, so counting references would not free them.
static void sweep(ear_store *store) {
    store->walk.count = 0;
    for (ear_asset_id id = 0; id < store->assets.count; id++)
        if (store->assets.items[id].wanted || store->assets.items[id].holds > 0)
            store->walk.items[store->walk.count++] = id;
    follow_links(store);
    store->sweep_due = false;
    for (size_t id = 0; id < store->assets.count; id++) {
        ear_asset *asset = &store->assets.items[id];
        if (asset->visit == store->visit)
            continue;
        ear_asset_unload(asset);
        asset->released = false;
        store->sweep_due |= asset->loading != EAR_LOAD_NONE;
    }
    ear_wave_cache_forget_failures(&store->waves);
}

static void collect_loads(ear_store *store) {
    for (ear_job *job; (job = ear_workers_collect(store->workers, 0)) != NULL ||
                       (job = ear_workers_collect(store->editors, 0)) != NULL;) {
        finish_load(store, (load_job *)job);
        free_job(store, (load_job *)job);
    }
}

void ear_store_update(ear_store *store) {
    ear_store_collect_look(store);
    collect_loads(store);
    if (store->sweep_due)
        sweep(store);
}

void ear_store_request(ear_store *store, ear_asset_id id, ear_place origin) {
    if (store->assets.items[id].attempt)
        return;
    load_once(store, id, origin);
    collect_loads(store);
}

void ear_store_preload(ear_store *store, ear_asset_id id, ear_place origin) {
    ear_asset *asset = &store->assets.items[id];
    asset->wanted = true;
    if (asset->attempt && asset->attempt->may_pass && !asset->current)
        ear_asset_unload(asset);
    ear_store_request(store, id, origin);
}

void ear_store_release(ear_store *store, ear_asset_id id) {
    store->assets.items[id].wanted = false;
    store->assets.items[id].released = true;
    store->sweep_due = true;
}

void ear_store_hold(ear_store *store, ear_asset_id id) {
    store->assets.items[id].holds++;
}

void ear_store_let_go(ear_store *store, ear_asset_id id) {
    ear_asset *asset = &store->assets.items[id];
    store->sweep_due |= --asset->holds == 0 && asset->released;
}

bool ear_store_reaches(ear_store *store, ear_asset_id id, bool (*test)(const ear_sound *sound)) {
    ear_store_state(store, id);
    for (size_t i = 0; i < store->walk.count; i++) {
        const ear_loaded_sound *loaded = ear_store_sound(store, store->walk.items[i]);
        const ear_sound_link *next =
            loaded ? ear_sound_link_for(&loaded->sound, EAR_LINK_NEXT) : NULL;
        if (loaded && test(&loaded->sound))
            return true;
        for (size_t earlier = 0; next && earlier <= i; earlier++)
            if (strcmp(store->assets.items[store->walk.items[earlier]].name, next->sound) == 0)
                return true;
    }
    return false;
}

static bool is_awaited(const ear_asset *asset) {
    return !asset->supplied && (EAR_MAX(asset->loading, asset->queued) == EAR_LOAD_REQUEST ||
                                (asset->loading && !asset->current));
}

ear_asset_state ear_store_state(ear_store *store, ear_asset_id id) {
    store->walk.count = 1;
    store->walk.items[0] = id;
    follow_links(store);
    // A later mount, or another locale, may be about to replace it.
    const ear_asset *asset = &store->assets.items[id];
    if (asset->attempt && !asset->supplied &&
        EAR_MAX(store->looking, store->must_look) == EAR_LOAD_REQUEST)
        return EAR_ASSET_LOADING;
    for (size_t i = 0; i < store->walk.count; i++)
        if (is_awaited(&store->assets.items[store->walk.items[i]]))
            return EAR_ASSET_LOADING;
    ear_asset_id resolved = ear_store_resolve(store, id);
    const ear_loaded_sound *loaded = ear_store_sound(store, resolved);
    if (loaded && !ear_sound_link_for(&loaded->sound, EAR_LINK_ALIAS))
        return EAR_ASSET_LOADED;
    return store->assets.items[id].attempt ? EAR_ASSET_FAILED : EAR_ASSET_UNLOADED;
}

bool ear_store_has(const ear_store *store, const char *name) {
    ear_asset_id id = ear_names_find(&store->names, name);
    return (id != EAR_NO_NAME && store->assets.items[id].supplied) ||
           ear_mounts_find(store->mounts, EAR_ASSET_SOUND, name, &(uint64_t){0});
}

ear_asset_id ear_store_resolve(ear_store *store, ear_asset_id id) {
    for (int depth = 0; depth < ALIAS_DEPTH_MAX; depth++) {
        const ear_loaded_sound *loaded = ear_store_sound(store, id);
        const ear_sound_link *alias =
            loaded ? ear_sound_link_for(&loaded->sound, EAR_LINK_ALIAS) : NULL;
        ear_asset_id next =
            alias ? ear_store_id(store, alias->sound, &(ear_report){0}) : EAR_NO_NAME;
        if (next == EAR_NO_NAME)
            break;
        id = next;
    }
    return id;
}

ear_loaded_sound *ear_store_sound(const ear_store *store, ear_asset_id id) {
    const ear_asset *asset = &store->assets.items[id];
    return asset->supplied ? asset->supplied : asset->current;
}

void ear_store_supply(ear_store *store, ear_asset_id id, ear_loaded_sound *sound) {
    ear_loaded_sound_release(store->assets.items[id].supplied);
    store->assets.items[id].supplied = sound;
    store->revision++;
}
