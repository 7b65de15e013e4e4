// The store's sources: mounting, unmounting, the locale, and noticing saved files.
//
// All looking is done by one worker that never loads a sound, in two kinds of job: one asks the
// mounts whether their files have changed, and the other which loaded sounds are out of date.
#include "assets/store.h"

#include "base/maths.h"

#include <stdio.h>
#include <string.h>

#define WATCH_SECONDS 0.01

typedef struct checked_sound {
    ear_asset_id id;
    const char *name;
    ear_loaded_sound *last;
    bool is_current;
} checked_sound;

typedef struct checked_project {
    ear_loaded_project fresh; // its stamp is the old one's until it is read
    bool was_read, is_sound;
} checked_project;

typedef struct look_job {
    ear_job job;
    ear_load load; // what every sound's would share
    bool files_changed;
    checked_project *projects; // by mount, for a job that refreshes them
    checked_sound *sounds;
    size_t sound_count;
} look_job;

static void choose_project(ear_store *store) {
    ear_loaded_project latest = {0};
    for (size_t i = 0; i < store->projects.count; i++)
        if (store->projects.items[i].blob)
            latest = store->projects.items[i];
    if (latest.blob == store->project.blob)
        return;
    store->project = latest;
    store->hooks.project_changed(store->hooks.user);
}

static void refresh_mounts(ear_job *job) {
    look_job *self = (look_job *)job;
    const ear_mounts *mounts = self->load.mounts;
    for (size_t i = 0; i < mounts->count; i++) {
        ear_source *source = mounts->sources[i];
        ear_report report = self->load.report;
        report.first_error_only = true;
        if (!source->ops->refresh || !source->ops->refresh(source, &report))
            continue;
        self->files_changed = true;
        checked_project *project = &self->projects[i];
        uint64_t stamp;
        project->was_read =
            (source->ops->find(source, EAR_ASSET_PROJECT, "", &stamp) ? stamp : 0) !=
            project->fresh.stamp;
        if (!project->was_read)
            continue;
        project->fresh.stamp = 0;
        project->is_sound = ear_load_project(mounts->allocator, source, &project->fresh, &report);
    }
}

static void check_sounds(ear_job *job) {
    look_job *self = (look_job *)job;
    for (size_t i = 0; i < self->sound_count; i++) {
        ear_load load = self->load;
        load.name = self->sounds[i].name;
        load.last = self->sounds[i].last;
        self->sounds[i].is_current = ear_load_is_current(&load);
    }
}

static look_job *new_job(ear_store *store, void (*run)(ear_job *job), size_t extra_bytes) {
    look_job *job = ear_alloc(store->allocator, 1, sizeof *job + extra_bytes);
    if (!job)
        return NULL;
    job->job.run = run;
    job->load = (ear_load){.mounts = ear_mounts_retain(store->mounts), .report = store->report};
    memcpy(job->load.locale, store->locale, sizeof store->locale);
    return job;
}

static void free_job(const ear_store *store, look_job *job) {
    for (size_t i = 0; job->projects && i < job->load.mounts->count; i++)
        ear_loaded_project_free(store->allocator, &job->projects[i].fresh);
    for (size_t i = 0; i < job->sound_count; i++)
        ear_loaded_sound_release(job->sounds[i].last);
    ear_mounts_release(job->load.mounts);
    ear_free(store->allocator, job);
}

static void begin_check(ear_store *store) {
    look_job *job = new_job(store, check_sounds, store->assets.count * sizeof(checked_sound));
    if (!job)
        return;
    job->sounds = (checked_sound *)(job + 1);
    for (ear_asset_id id = 0; id < store->assets.count; id++) {
        const ear_asset *asset = &store->assets.items[id];
        if (asset->loading || asset->unmounted)
            ear_store_begin_load(store, id, store->must_look);
        else if (asset->attempt)
            job->sounds[job->sound_count++] =
                (checked_sound){id, asset->name, ear_loaded_sound_retain(asset->attempt), false};
    }
    store->looking = store->must_look;
    store->must_look = EAR_LOAD_NONE;
    ear_workers_add(store->watcher, &job->job);
}

// A broken save leaves the old project standing. The old is freed only once the new is in use.
static void take_projects(ear_store *store, look_job *job) {
    for (size_t i = 0; i < job->load.mounts->count; i++) {
        checked_project *checked = &job->projects[i];
        for (size_t n = 0; checked->was_read && n < store->mounts->count; n++) {
            if (store->mounts->sources[n] != job->load.mounts->sources[i])
                continue;
            ear_loaded_project old = store->projects.items[n];
            store->projects.items[n].stamp = checked->fresh.stamp;
            if (!checked->is_sound)
                continue;
            store->projects.items[n] = checked->fresh;
            checked->fresh = old;
        }
    }
    choose_project(store);
}

static void take_in(ear_store *store, look_job *job) {
    ear_load_cause cause = store->looking;
    store->looking = EAR_LOAD_NONE;
    if (job->files_changed) {
        store->revision++;
        take_projects(store, job);
        store->must_look = EAR_MAX(store->must_look, EAR_LOAD_EDIT);
    }
    for (size_t i = 0; i < job->sound_count; i++)
        if (!job->sounds[i].is_current && store->assets.items[job->sounds[i].id].attempt)
            ear_store_begin_load(store, job->sounds[i].id, cause);
    free_job(store, job);
}

void ear_store_collect_look(ear_store *store) {
    for (;;) {
        if (store->must_look && !store->looking)
            begin_check(store);
        look_job *job = store->looking ? (look_job *)ear_workers_collect(store->watcher, 0) : NULL;
        if (!job)
            return;
        take_in(store, job);
    }
}

void ear_store_watch(ear_store *store) {
    bool any = false;
    for (size_t i = 0; i < store->mounts->count; i++)
        any |= store->mounts->sources[i]->ops->refresh != NULL;
    if (!any || store->looking || store->must_look ||
        ear_monotonic_seconds() - store->watched_at < WATCH_SECONDS)
        return;
    look_job *job = new_job(store, refresh_mounts, store->mounts->count * sizeof(checked_project));
    if (!job)
        return;
    job->projects = (checked_project *)(job + 1);
    for (size_t i = 0; i < store->mounts->count; i++)
        job->projects[i].fresh.stamp = store->projects.items[i].stamp;
    store->looking = EAR_LOAD_EDIT;
    store->watched_at = ear_monotonic_seconds();
    ear_workers_add(store->watcher, &job->job);
}

static void look_again(ear_store *store) {
    store->must_look = EAR_LOAD_REQUEST;
    ear_store_update(store);
}

static bool change_mounts(ear_store *store, ear_source *added, ear_mount removed) {
    ear_mounts *mounts = ear_mounts_change(store->allocator, store->mounts, added, removed);
    if (!mounts)
        return false;
    ear_mounts_release(store->mounts);
    store->mounts = mounts;
    store->revision++;
    return true;
}

ear_mount ear_store_mount(ear_store *store, ear_source *source, ear_loaded_project project) {
    source->id = ++store->last_mount;
    bool mounted =
        EAR_ARRAY_RESERVE(store->allocator, store->projects, store->projects.count + 1) &&
        change_mounts(store, source, 0);
    if (!mounted)
        ear_loaded_project_free(store->allocator, &project);
    ear_source_release(source);
    if (!mounted)
        return 0;
    store->projects.items[store->projects.count++] = project;
    choose_project(store);
    look_again(store);
    return store->last_mount;
}

bool ear_store_unmount(ear_store *store, ear_mount mount, ear_report *report) {
    size_t place = 0;
    while (place < store->mounts->count && store->mounts->sources[place]->id != mount)
        place++;
    if (place == store->mounts->count)
        return true;
    if (!change_mounts(store, NULL, mount))
        return EAR_FAIL_MEMORY(report);
    ear_loaded_project *projects = store->projects.items;
    ear_loaded_project old = projects[place];
    memmove(projects + place, projects + place + 1, (--store->projects.count - place) * sizeof old);
    choose_project(store);
    ear_loaded_project_free(store->allocator, &old);
    for (size_t id = 0; id < store->assets.count; id++) {
        ear_asset *asset = &store->assets.items[id];
        bool from_there = (asset->current && asset->current->mount == mount) ||
                          (asset->attempt && asset->attempt->mount == mount);
        asset->unmounted |= from_there || asset->loading;
        if (from_there)
            ear_asset_unload(asset);
    }
    look_again(store);
    return true;
}

void ear_store_set_locale(ear_store *store, const char *locale) {
    if (strcmp(store->locale, locale) == 0)
        return;
    snprintf(store->locale, sizeof store->locale, "%s", locale);
    look_again(store);
}

void ear_store_free_mounts(ear_store *store) {
    if (store->watcher) {
        ear_workers_stop(store->watcher);
        for (ear_job *job; (job = ear_workers_collect(store->watcher, 0)) != NULL;)
            free_job(store, (look_job *)job);
        ear_workers_destroy(store->watcher);
    }
    for (size_t i = 0; i < store->projects.count; i++)
        ear_loaded_project_free(store->allocator, &store->projects.items[i]);
    ear_free(store->allocator, store->projects.items);
    ear_mounts_release(store->mounts);
}
