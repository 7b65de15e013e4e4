// The verbs move, emitter and remove.
#include "engine/state.h"

#include "model/rotation.h"

static bool is_nothing(ear_vector direction) {
    return ear_vector_dot(direction, direction) < 1e-60;
}

const char *ear_fault_in_facing(ear_vector facing, ear_vector up, bool is_listener) {
    if (is_nothing(facing))
        return "'facing' must not be zero";
    if (!ear_vector_is_zero(up))
        return is_nothing(up) || ear_are_parallel(facing, up)
                   ? "'up' must not be parallel to 'facing'"
                   : NULL;
    // An emitter's cone is round, but the listener's ears could be anywhere.
    if (is_listener && ear_are_parallel(facing, (ear_vector){0, 1, 0}))
        return "a listener that faces straight up or down needs an 'up' too";
    return NULL;
}

bool ear_move_check(const ear_command *command, ear_report *report) {
    bool is_listener = command->emitter == EAR_THE_LISTENER;
    bool has_up = ear_command_has(command, EAR_ARG_UP);
    const char *fault = NULL;
    if (has_up && is_nothing(command->up))
        fault = "'up' must not be zero";
    else if (ear_command_has(command, EAR_ARG_FACING))
        fault = ear_fault_in_facing(command->facing, has_up ? command->up : (ear_vector){0},
                                    is_listener);
    if (ear_command_has(command, EAR_ARG_ROTATION) &&
        command->given & (EAR_ARG(FACING) | EAR_ARG(UP)))
        fault = "give either 'rotation', or 'facing' and 'up'";
    if (is_listener && ear_command_has(command, EAR_ARG_BLOCKED))
        fault = "it is a sound that is blocked, not the listener";
    return !fault || EAR_FAIL(report, EAR_ERROR_ARGUMENT, EAR_NOWHERE, "%s", fault);
}

// An `up` with no `facing` can be judged only when its time comes.
static bool is_bad_roll(const ear_emitter_record *record, const ear_move *move) {
    if ((move->given & (EAR_ARG(FACING) | EAR_ARG(UP))) != EAR_ARG(UP))
        return false;
    return ear_are_parallel(ear_basis_of(record->motion.turn_to).back, move->up);
}

static void face_as_rotated(ear_move *move, ear_vector degrees) {
    ear_rotation rotation = ear_rotation_from_degrees(degrees);
    move->given ^= EAR_ARG(ROTATION) | EAR_ARG(FACING) | EAR_ARG(UP);
    move->facing = ear_vector_scale(rotation.z, -1);
    move->up = rotation.y;
}

void ear_move_apply(ear_engine *engine, const ear_command *command) {
    const ear_play_record *play = ear_play_find(engine, command->voice);
    ear_emitter_record *record = ear_emitter_find(engine, command->emitter);
    ear_report report = ear_engine_report(engine);
    if (play && play->emitter == EAR_NONE)
        ear_warn(&report, EAR_NOWHERE, "'%s' was not played at a position", play->wish.subject);
    else if (play)
        record = &engine->space.emitters.items[play->emitter];
    ear_move move = {command->given,    command->at,   command->facing, command->up,
                     command->velocity, command->over, command->hold,   command->blocked};
    if (!record)
        return;
    if (ear_command_has(command, EAR_ARG_ROTATION))
        face_as_rotated(&move, command->rotation);
    if (is_bad_roll(record, &move)) {
        ear_warn(&report, EAR_NOWHERE, "'up' is ignored: it is parallel to the way that it faces");
        move.given &= ~EAR_ARG(UP);
    }
    ear_emitter_move(engine, record, &move, command->frame);
}

// Neither is heard, so they need not wait for their frame.
bool ear_emitter_command_now(ear_engine *engine, ear_command *command, ear_report *report) {
    ear_emitter_record *record = command->verb == EAR_VERB_EMITTER
                                     ? ear_emitter_create(engine, command, report)
                                     : ear_emitter_find_named(engine, command->emitter);
    if (!record)
        return command->verb == EAR_VERB_REMOVE;
    if (command->verb == EAR_VERB_REMOVE) {
        ear_commands_release(engine, record, command->frame, report);
        ear_emitter_let_go(engine, ear_emitter_index(engine, record));
        return true;
    }
    record->named = record->has_moved = true;
    command->emitter = record->id;
    ear_command seen = *command;
    seen.subject = NULL;
    seen.frame = ear_mixer_clock(engine->mixer);
    if (engine->observer.command)
        engine->observer.command(engine->observer.user, &seen);
    return true;
}

void ear_observe_move(ear_engine *engine, const ear_emitter_record *record, const ear_move *move,
                      int64_t frame) {
    engine->observer.command(engine->observer.user, &(ear_command){.verb = EAR_VERB_MOVE,
                                                                   .given = move->given,
                                                                   .frame = frame,
                                                                   .emitter = record->id,
                                                                   .at = move->to,
                                                                   .facing = move->facing,
                                                                   .up = move->up,
                                                                   .velocity = move->velocity,
                                                                   .hold = move->hold,
                                                                   .over = move->over,
                                                                   .blocked = move->blocked});
}

// What sets it apart from one that is new, at the origin.
static ear_move move_to_present(const ear_emitter_record *record, int64_t frame) {
    const ear_motion *motion = &record->motion;
    ear_move move = {.to = motion->to,
                     .facing = record->facing,
                     .up = record->up,
                     .velocity = ear_motion_at(motion, frame).velocity,
                     .blocked = motion->blocked_to};
    move.given |= ear_vector_is_zero(move.to) ? 0 : EAR_ARG(DESTINATION);
    move.given |= ear_vector_is_zero(move.facing) ? 0 : EAR_ARG(FACING);
    move.given |= ear_vector_is_zero(move.up) ? 0 : EAR_ARG(UP);
    move.given |= ear_vector_is_zero(move.velocity) ? 0 : EAR_ARG(VELOCITY);
    move.given |= move.blocked == 0 ? 0 : EAR_ARG(BLOCKED);
    if (move.given & EAR_ARG(VELOCITY) && motion->coast_frames != EAR_FOR_EVER) {
        move.given |= EAR_ARG(HOLD);
        move.hold =
            (float)ear_frames_to_seconds(EAR_MAX(motion->start + motion->coast_frames - frame, 0));
    }
    return move;
}

void ear_observe_space(ear_engine *engine) {
    int64_t frame = ear_mixer_clock(engine->mixer);
    for (size_t i = 0; i < engine->space.emitters.count; i++) {
        const ear_emitter_record *record = &engine->space.emitters.items[i];
        if (i != EAR_LISTENER && !(record->users > 0 && record->named))
            continue;
        if (record->named)
            engine->observer.command(
                engine->observer.user,
                &(ear_command){.verb = EAR_VERB_EMITTER, .emitter = record->id, .frame = frame});
        ear_move move = move_to_present(record, frame);
        if (move.given)
            ear_observe_move(engine, record, &move, frame);
    }
}
