// Which levels are wanted, and loading them. A command only notes a wish; `settle` then makes the
// world match the wishes as far as the loads allow, in whatever order those finish.
#include "engine/state.h"

#include "base/path.h"

#include <string.h>

typedef struct level_job {
    ear_job job;
    const ear_allocator *allocator;
    ear_mounts *mounts;
    ear_report report;
    size_t index;
    const char *name;
    bool tried;      // before, with this mount and stamp, which the job then brings up to date
    ear_mount mount; // 0 where it is missing
    uint64_t stamp;
    bool has_changed, was_unmounted;
    ear_built_level *built;
} level_job;

static void run_job(ear_job *job) {
    level_job *self = (level_job *)job;
    uint64_t stamp = 0;
    ear_source *source = ear_mounts_find(self->mounts, EAR_ASSET_LEVEL, self->name, &stamp);
    ear_mount mount = source ? source->id : 0;
    self->has_changed = !self->tried || mount != self->mount || (source && stamp != self->stamp);
    if (!self->has_changed)
        return;
    self->was_unmounted = !source && self->mount && !ear_mounts_has(self->mounts, self->mount);
    if (source)
        self->built = ear_level_build(self->allocator, source, self->name, &stamp, &self->report);
    else if (!self->was_unmounted)
        ear_report_error(&self->report, EAR_ERROR_NOT_FOUND, EAR_NOWHERE,
                         "no level is named '%s': %s", self->name,
                         self->mounts->count ? "no mount has a .level.toml of that name"
                                             : "nothing is mounted");
    self->mount = mount;
    self->stamp = stamp;
}

static void free_job(level_job *job) {
    ear_built_level_free(job->built);
    ear_mounts_release(job->mounts);
    ear_free(job->allocator, job);
}

static bool has_use(const ear_level_record *level) {
    return level->asked || level->awaited || level->preloaded;
}

// When out of memory, the next tick tries again.
static void load_if_stale(ear_engine *engine, ear_level_record *level) {
    if (level->loading || (level->tried && level->revision == engine->store.revision))
        return;
    level_job *job = ear_alloc(engine->allocator, 1, sizeof *job);
    if (!job)
        return;
    *job = (level_job){.job.run = run_job,
                       .allocator = engine->allocator,
                       .mounts = ear_mounts_retain(engine->store.mounts),
                       .report = ear_engine_report(engine),
                       .index = (size_t)(level - engine->geometry.levels.items),
                       .name = level->name,
                       .tried = level->tried,
                       .mount = level->mount,
                       .stamp = level->stamp};
    job->report.first_error_only = true;
    job->report.origin = level->built ? EAR_NOWHERE : level->origin;
    level->loading = true;
    level->revision = engine->store.revision;
    ear_workers_add(engine->geometry.level_workers, &job->job);
}

static void take_in(ear_engine *engine, level_job *job) {
    ear_level_record *level = &engine->geometry.levels.items[job->index];
    level->loading = false;
    if (job->has_changed) {
        level->tried = true;
        level->mount = job->mount;
        level->stamp = job->stamp;
        level->failed = !job->built && !job->was_unmounted;
        level->may_pass = job->report.code == EAR_ERROR_IO || job->report.code == EAR_ERROR_MEMORY;
    }
    // A broken save leaves the old one standing.
    if (job->built || job->was_unmounted) {
        if (ear_level_stands(level))
            ear_observe_other(engine, "a level was reloaded");
        ear_built_level *old = level->built;
        level->built = job->built;
        level->must_stage = true;
        job->built = old;
    }
    free_job(job);
}

static bool collect(ear_engine *engine) {
    if (ear_acoustics_are_coming(engine))
        return false;
    bool any = false;
    for (ear_job *job; (job = ear_workers_collect(engine->geometry.level_workers, 0)) != NULL;) {
        take_in(engine, (level_job *)job);
        any = true;
    }
    return any;
}

ear_level_record *ear_level_after(ear_engine *engine, uint64_t asked) {
    ear_level_record *next = NULL;
    for (size_t i = 0; i < engine->geometry.levels.count; i++) {
        ear_level_record *level = &engine->geometry.levels.items[i];
        if (level->asked > asked && (!next || level->asked < next->asked))
            next = level;
    }
    return next;
}

static void give_up_before(ear_geometry *geometry, uint64_t asked) {
    for (size_t i = 0; i < geometry->levels.count; i++)
        if (geometry->levels.items[i].asked < asked)
            geometry->levels.items[i].asked = 0;
}

static void match_wish(ear_engine *engine, ear_level_record *level, int64_t frame) {
    if (!level->asked || !level->built) {
        ear_level_strike(engine, level, frame);
    } else if (level->must_stage || level->replaces || !ear_level_stands(level)) {
        level->must_sound = ear_level_stage(engine, level, level->replaces, frame);
        level->must_stage = level->replaces = false;
    }
    if (has_use(level) || level->loading || !level->built)
        return;
    ear_built_level_free(level->built);
    level->built = NULL;
    level->tried = level->failed = false;
}

static void settle(ear_engine *engine, int64_t frame) {
    ear_geometry *geometry = &engine->geometry;
    ear_level_record *levels = geometry->levels.items;
    for (size_t i = 0; i < geometry->levels.count; i++)
        if (levels[i].replaces && levels[i].built)
            give_up_before(geometry, levels[i].asked);
    bool any_coming = false;
    for (size_t i = 0; i < geometry->levels.count; i++) {
        match_wish(engine, &levels[i], frame);
        any_coming |= ear_level_is_coming(&levels[i]);
    }
    // The scene comes first, so that an emitter meets its level from its first sample.
    ear_geometry_refresh(engine);
    for (ear_level_record *level = ear_level_after(engine, 0); level;
         level = ear_level_after(engine, level->asked)) {
        if (!level->must_sound)
            continue;
        level->must_sound = false;
        ear_level_sound(engine, level, frame);
        ear_level_catch_up(engine, level, frame);
    }
    if (!any_coming)
        geometry->early_moves.count = 0;
}

void ear_levels_update(ear_engine *engine) {
    ear_geometry *geometry = &engine->geometry;
    if (geometry->levels.count == 0)
        return;
    for (size_t i = 0; i < geometry->levels.count; i++)
        if (has_use(&geometry->levels.items[i]))
            load_if_stale(engine, &geometry->levels.items[i]);
    if (collect(engine) || geometry->must_settle)
        settle(engine, ear_mixer_clock(engine->mixer));
    geometry->must_settle = false;
}

static bool is_a_name(const char *name, ear_report *report) {
    return (name && name[0] && strlen(name) < EAR_NAME_MAX) ||
           EAR_FAIL(report, EAR_ERROR_ARGUMENT, EAR_NOWHERE,
                    "a level's name must have from 1 to %d bytes", EAR_NAME_MAX - 1);
}

ear_level_record *ear_level_named(ear_engine *engine, const char *name, ear_report *report) {
    ear_geometry *geometry = &engine->geometry;
    if (!is_a_name(name, report))
        return NULL;
    char tidy[EAR_NAME_MAX];
    ear_path_tidy(memcpy(tidy, name, strlen(name) + 1));
    uint32_t index =
        EAR_ARRAY_RESERVE(engine->allocator, geometry->levels, geometry->levels.count + 1)
            ? ear_names_add(&geometry->level_names, tidy)
            : ear_names_find(&geometry->level_names, tidy);
    if (index == EAR_NO_NAME) {
        (void)EAR_FAIL_MEMORY(report);
        return NULL;
    }
    if (index == geometry->levels.count)
        geometry->levels.items[geometry->levels.count++].name =
            geometry->level_names.texts.items[index];
    return &geometry->levels.items[index];
}

void ear_level_request(ear_engine *engine, ear_level_record *level, ear_place origin) {
    level->origin = origin;
    if (origin.file)
        level->origin.file = ear_names_keep(&engine->names, origin.file);
    if (level->may_pass && !level->loading)
        level->tried = level->may_pass = false;
    load_if_stale(engine, level);
    engine->geometry.must_settle |= collect(engine);
}

bool ear_level_check(const ear_command *command, ear_report *report) {
    if (!is_a_name(command->subject, report))
        return false;
    return !(command->add && (command->remove || strcmp(command->subject, EAR_NO_LEVEL) == 0)) ||
           EAR_FAIL(report, EAR_ERROR_ARGUMENT, EAR_NOWHERE,
                    "'add' goes with neither 'remove' nor the level '-'");
}

// The load begins now, so that it may be over by the command's frame.
bool ear_level_admit(ear_engine *engine, const ear_command *command, ear_report *report) {
    ear_level_record *level = ear_level_named(engine, command->subject, report);
    if (level && ear_command_loads_level(command)) {
        level->awaited++;
        ear_level_request(engine, level, report->origin);
    }
    return level != NULL;
}

void ear_level_apply(ear_engine *engine, const ear_command *command) {
    ear_geometry *geometry = &engine->geometry;
    ear_level_record *level = ear_level_named(engine, command->subject, &(ear_report){0});
    if (ear_command_loads_level(command)) {
        level->awaited--;
        if (!level->asked || !command->add) {
            level->asked = ++geometry->asks;
            level->replaces = !command->add;
        }
    } else if (strcmp(command->subject, EAR_NO_LEVEL) == 0) {
        give_up_before(geometry, UINT64_MAX);
    } else {
        level->asked = 0;
    }
    settle(engine, command->frame);
}

void ear_observe_geometry(ear_engine *engine) {
    ear_command command = {.verb = EAR_VERB_LEVEL, .frame = ear_mixer_clock(engine->mixer)};
    for (const ear_level_record *level = ear_level_after(engine, 0); level;
         level = ear_level_after(engine, level->asked)) {
        command.subject = level->name;
        command.add = !level->replaces;
        command.given = command.add ? EAR_ARG(ADD) : 0;
        engine->observer.command(engine->observer.user, &command);
        ear_observe_part_moves(engine, level, command.frame);
    }
    for (size_t i = 0; i < engine->geometry.scenery.count; i++)
        if (engine->geometry.scenery.items[i].state != EAR_ASSET_UNLOADED)
            ear_observe_other(engine, EAR_SCENERY_OMISSION);
}

void ear_levels_free(ear_engine *engine) {
    ear_geometry *geometry = &engine->geometry;
    if (geometry->level_workers) {
        ear_workers_stop(geometry->level_workers);
        for (ear_job *job; (job = ear_workers_collect(geometry->level_workers, 0)) != NULL;)
            free_job((level_job *)job);
        ear_workers_destroy(geometry->level_workers);
    }
    for (size_t i = 0; i < geometry->levels.count; i++) {
        ear_stage_free(engine, &geometry->levels.items[i].stage);
        ear_built_level_free(geometry->levels.items[i].built);
    }
    ear_free(engine->allocator, geometry->levels.items);
    ear_free(engine->allocator, geometry->early_moves.items);
    ear_names_free(&geometry->level_names);
}
