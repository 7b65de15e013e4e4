// Moving a level's shapes, meshes and emitters by their names.
#include "engine/state.h"

#include <string.h>

#define ONLY_FOR_EMITTERS (EAR_ARG(VELOCITY) | EAR_ARG(HOLD) | EAR_ARG(BLOCKED))

typedef struct bearers {
    bool part, emitter;
    bool unknown; // a level is still loading, and may have either
} bearers;

static bool is_named(const char *known, const char *name, ear_nearest *nearest) {
    if (nearest && known[0])
        ear_nearest_offer(nearest, known);
    return known[0] && strcmp(known, name) == 0;
}

static bearers bearers_of(const ear_engine *engine, const char *name, ear_nearest *nearest) {
    bearers found = {0};
    for (size_t i = 0; i < engine->geometry.levels.count; i++) {
        const ear_level_record *level = &engine->geometry.levels.items[i];
        const ear_built_level *built = level->built;
        found.unknown |= level->loading && !built;
        if (!built || (!nearest && ear_names_find(&built->strings, name) == EAR_NO_NAME))
            continue;
        for (size_t n = 0; n < built->parts.count; n++)
            found.part |= is_named(built->parts.items[n].name, name, nearest);
        for (size_t n = 0; n < built->emitters.count; n++)
            found.emitter |= is_named(built->emitters.items[n].name, name, nearest);
    }
    return found;
}

bool ear_engine_has_part(ear_engine *engine, const char *name, ear_nearest *nearest) {
    ear_lock(engine->mutex);
    bearers found = bearers_of(engine, name, nearest);
    ear_unlock(engine->mutex);
    return found.part || found.emitter || found.unknown;
}

bool ear_part_move_check(const ear_engine *engine, const ear_command *move, ear_report *report) {
    bearers found = bearers_of(engine, move->subject, NULL);
    if (found.emitter || found.unknown)
        return true;
    if (found.part)
        return !(move->given & ONLY_FOR_EMITTERS) ||
               EAR_FAIL(report, EAR_ERROR_ARGUMENT, EAR_NOWHERE,
                        "'%s' is a shape or a mesh, which has no 'velocity' or 'blocked'",
                        move->subject);
    ear_nearest nearest = ear_nearest_start(move->subject, false);
    bearers_of(engine, move->subject, &nearest);
    return EAR_FAIL(report, EAR_ERROR_NOT_FOUND, EAR_NOWHERE,
                    "no level has a shape, mesh or emitter named '%s'%s", move->subject,
                    nearest.hint);
}

static ear_sounding_emitter *emitter_named(const ear_stage *stage, const char *name) {
    for (size_t i = 0; name[0] && i < stage->emitters.count; i++)
        if (stage->emitters.items[i].authored.name == name)
            return &stage->emitters.items[i];
    return NULL;
}

// A voice cannot be moved in the past, so one that is late has that much less time.
static void move_emitter(ear_engine *engine, ear_sounding_emitter *emitter, ear_command move,
                         int64_t frame) {
    move.voice = emitter->voice;
    move.over = EAR_MAX(move.over - (float)ear_frames_to_seconds(frame - move.frame), 0);
    move.frame = frame;
    emitter->has_moved = true;
    ear_move_apply(engine, &move);
}

static void move_within(ear_engine *engine, const ear_stage *stage, const ear_command *move,
                        int64_t frame) {
    ear_fixture *fixture = ear_stage_fixture(stage, move->subject);
    ear_sounding_emitter *emitter = emitter_named(stage, move->subject);
    if (fixture) {
        ear_journey_follow(&fixture->journey, move);
        ear_fixture_set_off(engine, fixture, frame,
                            move->frame + ear_seconds_to_frames(move->over) <= frame);
    }
    if (emitter)
        move_emitter(engine, emitter, *move, frame);
}

void ear_part_move_apply(ear_engine *engine, const ear_command *move) {
    ear_geometry *geometry = &engine->geometry;
    const ear_level_record *latest = NULL;
    bool any_coming = false;
    for (const ear_level_record *level = ear_level_after(engine, 0); level;
         level = ear_level_after(engine, level->asked)) {
        any_coming |= ear_level_is_coming(level);
        if (ear_stage_fixture(&level->stage, move->subject) ||
            emitter_named(&level->stage, move->subject))
            latest = level;
    }
    ear_report report = ear_engine_report(engine);
    if (latest)
        move_within(engine, &latest->stage, move, move->frame);
    else if (!any_coming)
        ear_warn(&report, EAR_NOWHERE, "'%s' cannot move: its level is not loaded", move->subject);
    if (any_coming && !EAR_ARRAY_PUSH(engine->allocator, geometry->early_moves,
                                      (ear_early_move){*move, geometry->asks}))
        (void)EAR_FAIL_MEMORY(&report);
}

void ear_level_catch_up(ear_engine *engine, const ear_level_record *level, int64_t frame) {
    for (size_t i = 0; i < engine->geometry.early_moves.count; i++) {
        const ear_early_move *early = &engine->geometry.early_moves.items[i];
        if (early->after >= level->asked)
            move_within(engine, &level->stage, &early->command,
                        EAR_MAX(frame, early->command.frame));
    }
}

static void observe_pose(ear_engine *engine, const char *name, const ear_pose *pose,
                         ear_arguments given, ear_frames span) {
    ear_basis basis = ear_basis_of(pose->orientation);
    if (given & EAR_ARG(ROTATION) && !pose->has_degrees)
        given ^= EAR_ARG(ROTATION) | EAR_ARG(FACING) | EAR_ARG(UP);
    ear_command move = {.verb = EAR_VERB_MOVE,
                        .given = given | (span.end > span.start ? EAR_ARG(OVER) : 0),
                        .frame = span.start,
                        .subject = name,
                        .at = pose->position,
                        .facing = ear_vector_scale(basis.back, -1),
                        .over = (float)ear_frames_to_seconds(span.end - span.start)};
    move.up = basis.up;
    move.rotation = pose->degrees;
    engine->observer.command(engine->observer.user, &move);
}

static void observe_fixture(ear_engine *engine, const ear_fixture *fixture, int64_t frame) {
    const ear_journey *journey = &fixture->journey;
    ear_pose now = ear_journey_at(journey, frame);
    observe_pose(engine, fixture->name, &now, EAR_ARG(DESTINATION) | EAR_ARG(ROTATION),
                 (ear_frames){frame, frame});
    if (journey->travel.end > frame)
        observe_pose(engine, fixture->name, &journey->to, EAR_ARG(DESTINATION),
                     (ear_frames){frame, journey->travel.end});
    if (journey->turn.end > frame)
        observe_pose(engine, fixture->name, &journey->to, EAR_ARG(ROTATION),
                     (ear_frames){frame, journey->turn.end});
}

void ear_observe_part_moves(ear_engine *engine, const ear_level_record *level, int64_t frame) {
    const ear_stage *stage = &level->stage;
    for (size_t i = 0; i < stage->fixtures.count; i++)
        if (ear_fixture_has_moved(&stage->fixtures.items[i]))
            observe_fixture(engine, &stage->fixtures.items[i], frame);
    for (size_t i = 0; i < stage->emitters.count; i++) {
        const ear_sounding_emitter *emitter = &stage->emitters.items[i];
        const ear_play_record *play = ear_play_find(engine, emitter->voice);
        if (!play || !emitter->has_moved)
            continue;
        const ear_motion *motion = &engine->space.emitters.items[play->emitter].motion;
        observe_pose(engine, emitter->authored.name,
                     &(ear_pose){.position = motion->to, .orientation = motion->turn_to},
                     EAR_ARG(DESTINATION) | EAR_ARG(ROTATION), (ear_frames){frame, frame});
    }
}
