// The calls of space.h. A transform is not a command, since a game sends thousands a frame: only
// the newest is kept, and at the commit it becomes the move that a take would have for it.
#include "engine/state.h"

ear_vector ear_direction_from_game(const ear_engine *engine, ear_vector direction) {
    double x = direction.x, y = direction.y, z = direction.z;
    switch (engine->options.axes) {
    case EAR_AXES_Y_UP_LEFT_HANDED:
        return (ear_vector){x, y, 0 - z};
    case EAR_AXES_Z_UP:
        return (ear_vector){x, z, 0 - y};
    case EAR_AXES_Z_UP_LEFT_HANDED:
        return (ear_vector){y, z, 0 - x};
    case EAR_AXES_Y_UP:
        break;
    }
    return direction;
}

ear_vector ear_direction_to_game(const ear_engine *engine, ear_vector direction) {
    ear_basis game = {ear_direction_from_game(engine, (ear_vector){1, 0, 0}),
                      ear_direction_from_game(engine, (ear_vector){0, 1, 0}),
                      ear_direction_from_game(engine, (ear_vector){0, 0, 1})};
    return ear_basis_view(&game, direction);
}

ear_vector ear_position_from_game(const ear_engine *engine, ear_vector position) {
    return ear_vector_scale(ear_direction_from_game(engine, position), engine->metres_per_unit);
}

// False for what is not a number, too.
static bool is_in_range(ear_vector vector) {
    return fabs(vector.x) + fabs(vector.y) + fabs(vector.z) <= EAR_COORDINATE_MAX;
}

bool ear_transform_import(const ear_engine *engine, ear_transform *ours,
                          const ear_transform *theirs, ear_transform_owner owner,
                          ear_report *report) {
    static const char *const names[] = {"listener", "emitter", "scenery"};
    bool is_listener = owner == EAR_OF_LISTENER;
    ours->position = ear_position_from_game(engine, theirs->position);
    ours->facing = ear_direction_from_game(engine, theirs->facing);
    ours->up = ear_direction_from_game(engine, theirs->up);
    ours->has_velocity = theirs->has_velocity;
    ours->teleports = theirs->teleports;
    ours->velocity =
        ours->has_velocity ? ear_position_from_game(engine, theirs->velocity) : (ear_vector){0};
    const char *fault = NULL;
    if (!is_in_range(ours->position) || !is_in_range(ours->facing) || !is_in_range(ours->up) ||
        !is_in_range(ours->velocity))
        fault = "it has something that is not a number, or is beyond 1e12";
    else if (is_listener || !ear_vector_is_zero(ours->facing) || !ear_vector_is_zero(ours->up))
        fault = ear_fault_in_facing(ours->facing, ours->up, is_listener);
    return !fault || EAR_FAIL(report, EAR_ERROR_ARGUMENT, EAR_NOWHERE,
                              "the %s's transform is refused: %s", names[owner], fault);
}

static void want(ear_engine *engine, ear_emitter_record *record, const ear_transform *transform,
                 ear_report *report) {
    uint32_t index = ear_emitter_index(engine, record);
    ear_transform ours;
    if (!ear_transform_import(engine, &ours, transform,
                              index == EAR_LISTENER ? EAR_OF_LISTENER : EAR_OF_EMITTER, report))
        return;
    if (record->has_wanted) {
        ours.teleports |= record->wanted.teleports;
        if (ear_vector_is_zero(ours.facing)) {
            ours.facing = record->wanted.facing;
            ours.up = record->wanted.up;
        }
    } else {
        engine->space.wanted.items[engine->space.wanted.count++] = index;
        record->has_wanted = true;
        record->users++;
    }
    record->wanted = ours;
}

static void add_travel(const ear_space *space, ear_emitter_record *record, ear_move *move) {
    const ear_transform *wanted = &record->wanted;
    const ear_motion *motion = &record->motion;
    bool leaps = wanted->teleports || !record->has_moved;
    ear_vector step = ear_vector_subtract(wanted->position, motion->to);
    bool is_given = motion->coast_frames == EAR_FOR_EVER && !ear_vector_is_zero(motion->velocity);
    if (ear_vector_is_zero(step)) {
        float wait = ear_tracker_stay(&record->tracker, space->game_seconds, space->tick_seconds);
        move->over = leaps ? 0 : wait;
        if (wanted->has_velocity ? !ear_vector_equal(wanted->velocity, motion->velocity) : is_given)
            move->given |= EAR_ARG(VELOCITY);
        return;
    }
    ear_stride stride =
        ear_tracker_step(&record->tracker, step, leaps, space->game_seconds, space->tick_seconds);
    move->given |= EAR_ARG(DESTINATION) | EAR_ARG(VELOCITY);
    move->over = stride.seconds;
    if (wanted->has_velocity)
        return;
    move->given |= EAR_ARG(HOLD);
    move->velocity = stride.velocity;
    move->hold = stride.hold_seconds;
}

static void commit(ear_engine *engine, ear_emitter_record *record, int64_t frame) {
    const ear_transform *wanted = &record->wanted;
    ear_move move = {0, wanted->position, wanted->facing, wanted->up, wanted->velocity, 0, 0, 0};
    add_travel(&engine->space, record, &move);
    if (!ear_vector_is_zero(move.facing) &&
        !(ear_vector_equal(move.facing, record->facing) && ear_vector_equal(move.up, record->up)))
        move.given |= EAR_ARG(FACING) | (ear_vector_is_zero(move.up) ? 0 : EAR_ARG(UP));
    record->has_wanted = false;
    record->has_moved = true;
    if (!move.given)
        return;
    move.given |= move.over > 0 ? EAR_ARG(OVER) : 0;
    if (engine->observer.command)
        ear_observe_move(engine, record, &move, frame);
    ear_emitter_move(engine, record, &move, frame);
}

void ear_space_pass_time(ear_engine *engine, double seconds) {
    ear_space *space = &engine->space;
    int64_t now = ear_mixer_clock(engine->mixer);
    if (seconds < 0)
        seconds = ear_frames_to_seconds(now - space->timed_at);
    space->tick_seconds = EAR_MIN(seconds, 3600);
    space->game_seconds += space->tick_seconds;
    space->timed_at = now;
}

void ear_transforms_commit(ear_engine *engine, int64_t frame) {
    ear_emitter_list *wanted = &engine->space.wanted;
    for (size_t i = 0; i < wanted->count; i++) {
        commit(engine, &engine->space.emitters.items[wanted->items[i]], frame);
        ear_emitter_let_go(engine, wanted->items[i]);
    }
    wanted->count = 0;
}

ear_emitter ear_add_emitter(ear_engine *engine, const ear_transform *transform) {
    ear_report report = ear_engine_report(engine);
    ear_transform ours = {0};
    if (!engine ||
        (transform && !ear_transform_import(engine, &ours, transform, EAR_OF_EMITTER, &report)))
        return 0;
    ear_command command = {.verb = EAR_VERB_EMITTER,
                           .given = EAR_ARG(AT),
                           .at = ours.position,
                           .facing = ours.facing,
                           .up = ours.up};
    command.given |= ear_vector_is_zero(ours.facing) ? 0 : EAR_ARG(FACING);
    command.given |= ear_vector_is_zero(ours.up) ? 0 : EAR_ARG(UP);
    ear_lock(engine->mutex);
    if (ear_commands_submit(engine, &command, &report)) {
        ear_emitter_record *record = ear_emitter_find(engine, command.emitter);
        record->has_moved = transform != NULL;
        if (ours.has_velocity)
            want(engine, record, transform, &report);
    }
    ear_unlock(engine->mutex);
    return command.emitter;
}

ear_result ear_remove_emitter(ear_engine *engine, ear_emitter emitter) {
    return ear_engine_call(engine, &(ear_command){.verb = EAR_VERB_REMOVE, .emitter = emitter});
}

ear_result ear_move_emitters(ear_engine *engine, const ear_emitter *emitters,
                             const ear_transform *transforms, uint32_t count) {
    if (!engine || (count > 0 && (!emitters || !transforms)))
        return EAR_ERROR_ARGUMENT;
    ear_report report = ear_engine_report(engine);
    ear_report quiet = {0}; // one line is enough for a whole crowd
    ear_lock(engine->mutex);
    for (uint32_t i = 0; i < count; i++) {
        ear_emitter_record *record = ear_emitter_find_named(engine, emitters[i]);
        if (record)
            want(engine, record, &transforms[i], report.code == EAR_OK ? &report : &quiet);
    }
    ear_unlock(engine->mutex);
    return report.code;
}

ear_result ear_move_emitter(ear_engine *engine, ear_emitter emitter,
                            const ear_transform *transform) {
    return ear_move_emitters(engine, &emitter, transform, 1);
}

ear_result ear_move_listener(ear_engine *engine, uint32_t listener,
                             const ear_transform *transform) {
    if (!engine || !transform)
        return EAR_ERROR_ARGUMENT;
    ear_report report = ear_engine_report(engine);
    if (listener != 0) {
        ear_report_error(&report, EAR_ERROR_ARGUMENT, EAR_NOWHERE, "the one listener is number 0");
        return report.code;
    }
    ear_lock(engine->mutex);
    want(engine, &engine->space.emitters.items[EAR_LISTENER], transform, &report);
    ear_unlock(engine->mutex);
    return report.code;
}

ear_result ear_set_blocked(ear_engine *engine, ear_emitter emitter, float share,
                           float over_seconds) {
    return ear_engine_call(
        engine, &(ear_command){.verb = EAR_VERB_MOVE,
                               .given = EAR_ARG(BLOCKED) | ear_ramp_bit(over_seconds, EAR_ARG_OVER),
                               .emitter = emitter,
                               .blocked = share,
                               .over = over_seconds == (float)EAR_DEFAULT_RAMP ? 0 : over_seconds});
}
