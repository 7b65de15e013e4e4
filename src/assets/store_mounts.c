// The store's sources: mounting, unmounting, the locale, and noticing saved files.
#include "assets/store.h"

#include <stdio.h>
#include <string.h>

#define WATCH_SECONDS 0.01

typedef struct watch_job {
    ear_job job;
    ear_mounts *mounts;
    ear_report report;
    bool changed;
} watch_job;

// The project comes first, since a sound may need one of its buses.
static void take_in_changes(ear_store *store, ear_load_cause cause) {
    ear_report report = store->report;
    if (ear_load_project(store->mounts, &store->project, &report))
        store->hooks.project_changed(store->hooks.user);
    ear_store_look_up_again(store, cause);
}

static bool change_mounts(ear_store *store, ear_source *added, ear_mount removed) {
    ear_mounts *mounts = ear_mounts_change(store->allocator, store->mounts, added, removed);
    if (!mounts)
        return false;
    ear_mounts_release(store->mounts);
    store->mounts = mounts;
    return true;
}

ear_mount ear_store_mount(ear_store *store, ear_source *source) {
    source->id = ++store->last_mount;
    bool mounted = change_mounts(store, source, 0);
    ear_source_release(source);
    if (mounted)
        take_in_changes(store, EAR_LOAD_REQUEST);
    return mounted ? store->last_mount : 0;
}

bool ear_store_unmount(ear_store *store, ear_mount mount, ear_report *report) {
    if (!ear_mounts_has(store->mounts, mount))
        return true;
    if (!change_mounts(store, NULL, mount))
        return EAR_FAIL_MEMORY(report);
    for (size_t id = 0; id < store->assets.count; id++) {
        ear_asset *asset = &store->assets.items[id];
        bool from_there = (asset->current && asset->current->mount == mount) ||
                          (asset->attempt && asset->attempt->mount == mount);
        asset->unmounted |= from_there || asset->loading;
        if (from_there)
            ear_asset_unload(asset);
    }
    take_in_changes(store, EAR_LOAD_REQUEST);
    return true;
}

void ear_store_set_locale(ear_store *store, const char *locale) {
    if (strcmp(store->locale, locale) == 0)
        return;
    snprintf(store->locale, sizeof store->locale, "%s", locale);
    ear_store_look_up_again(store, EAR_LOAD_REQUEST);
}

static void run_watch(ear_job *job) {
    watch_job *self = (watch_job *)job;
    for (size_t i = 0; i < self->mounts->count; i++) {
        ear_source *source = self->mounts->sources[i];
        ear_report report = self->report;
        report.first_error_only = true;
        self->changed |= source->ops->refresh && source->ops->refresh(source, &report);
    }
}

void ear_store_watch(ear_store *store) {
    bool any = false;
    for (size_t i = 0; i < store->mounts->count; i++)
        any |= store->mounts->sources[i]->ops->refresh != NULL;
    if (!any || store->watching || ear_monotonic_seconds() - store->watched_at < WATCH_SECONDS)
        return;
    watch_job *job = ear_alloc(store->allocator, 1, sizeof *job);
    if (!job)
        return;
    *job = (watch_job){{.run = run_watch}, ear_mounts_retain(store->mounts), store->report, false};
    store->watching = true;
    store->watched_at = ear_monotonic_seconds();
    ear_workers_add(store->watcher, &job->job);
}

void ear_store_collect_watch(ear_store *store) {
    watch_job *job = (watch_job *)ear_workers_collect(store->watcher, 0);
    if (!job)
        return;
    if (job->changed && store->watching)
        take_in_changes(store, EAR_LOAD_EDIT);
    store->watching = false;
    ear_mounts_release(job->mounts);
    ear_free(store->allocator, job);
}
