// A command's way from a call to its frame.
#include "engine/state.h"

#include <math.h>

// Commands that may wait at once, before all but stops are refused.
enum {
    WAITING_MAX = 1 << 18
};

static bool names_bus(const ear_command *command) {
    return !command->voice && (command->verb == EAR_VERB_STOP || command->verb == EAR_VERB_PAUSE ||
                               command->verb == EAR_VERB_RESUME);
}

static bool check(ear_engine *engine, const ear_command *command, ear_report *report) {
    if (!ear_command_check(command, report) || !ear_move_check(command, report))
        return false;
    if (ear_command_has(command, EAR_ARG_BUS) &&
        ear_bus_require(engine, command->bus, report) == EAR_NONE)
        return false;
    if (names_bus(command))
        return ear_bus_require(engine, command->subject, report) != EAR_NONE;
    for (size_t i = 0; i < command->parameter_count; i++)
        if (!ear_parameter_check(engine, command->parameters[i], report))
            return false;
    if (command->verb == EAR_VERB_PARAM)
        return ear_parameter_check(
            engine,
            (ear_parameter_value){command->subject, command->object,
                                  fabs(command->value) > 1e30 ? INFINITY : (float)command->value},
            report);
    if (command->verb == EAR_VERB_LEVEL)
        return ear_level_check(command, report);
    if (ear_moves_part(command))
        return ear_part_move_check(engine, command, report);
    if (command->verb == EAR_VERB_SNAPSHOT)
        return ear_snapshot_check(engine, command, report);
    return command->verb != EAR_VERB_SET || ear_settings_check(engine, command, report);
}

void ear_observe_other(ear_engine *engine, const char *what) {
    if (engine->observer.other)
        engine->observer.other(engine->observer.user, what);
}

static void observe(ear_engine *engine, const ear_command *command) {
    const ear_play_record *play = ear_play_find(engine, command->voice);
    bool is_play = ear_verb_plays(command->verb);
    if (command->voice && (!play || (play->phase == EAR_PLAY_QUEUED) != is_play))
        return;
    if (command->verb == EAR_VERB_MOVE && !play && !ear_moves_part(command) &&
        !ear_emitter_find(engine, command->emitter))
        return;
    if (play && (play->pushed || engine->store.assets.items[play->asset].supplied)) {
        ear_observe_other(engine, EAR_OWN_PCM_PLAYED);
        return;
    }
    ear_command seen = play && is_play ? play->wish : *command;
    seen.frame = command->frame;
    if (play && is_play)
        ear_play_spell_out_place(engine, play, &seen);
    engine->observer.command(engine->observer.user, &seen);
}

// The parameters and snapshots in force, as the commands that would bring them about at once.
static void observe_mix(ear_engine *engine) {
    ear_command command = {
        .verb = EAR_VERB_PARAM, .given = EAR_ARG(OVER), .frame = ear_mixer_clock(engine->mixer)};
    for (size_t i = 0; i < engine->parameter_names.texts.count; i++) {
        command.subject = engine->parameter_names.texts.items[i];
        command.object = engine->parameters.items[i].text;
        command.value = engine->parameters.items[i].number.to;
        engine->observer.command(engine->observer.user, &command);
    }
    command = (ear_command){.verb = EAR_VERB_SNAPSHOT,
                            .given = command.given | EAR_ARG(WEIGHT),
                            .frame = command.frame};
    for (size_t i = 0; i < engine->mix.snapshots.count; i++) {
        command.subject = engine->mix.snapshots.items[i].name;
        command.weight = engine->mix.snapshots.items[i].weight;
        engine->observer.command(engine->observer.user, &command);
    }
}

bool ear_engine_observe(ear_engine *engine, ear_observer observer) {
    ear_lock(engine->mutex);
    bool free = !observer.command || !engine->observer.command;
    if (free)
        engine->observer = observer;
    if (free && observer.command) {
        ear_settings_visit(engine, observer.command, observer.user);
        observe_mix(engine);
        ear_observe_space(engine);
        ear_observe_geometry(engine);
        ear_observe_movers(engine);
        if (engine->parts_started > 0)
            ear_observe_other(engine, "sounds were played before it began");
    }
    ear_unlock(engine->mutex);
    return free;
}

// Not from inside the stop that asked for them, since a new play can move all the others.
void ear_commands_run_follow_ups(ear_engine *engine) {
    while (engine->follow_ups.count > 0) {
        ear_command command = *(ear_command *)ear_queue_front(&engine->follow_ups);
        ear_queue_pop(&engine->follow_ups);
        ear_report report = ear_engine_report(engine);
        ear_asset_id asset = ear_store_id(&engine->store, command.subject, &report);
        ear_play_record *play =
            asset == EAR_NO_NAME ? NULL : ear_play_create(engine, &command, asset, &report);
        const ear_emitter_record *held = ear_emitter_find(engine, command.emitter);
        if (held)
            ear_emitter_let_go(engine, ear_emitter_index(engine, held));
        if (play)
            ear_play_begin(engine, play, command.frame);
    }
}

static bool is_reminder(const ear_command *command) {
    return command->verb == EAR_VERB_MOTION && command->wake;
}

// A movement holds its emitter while it waits, so that what comes just before a release is heard.
static void hold_emitter(ear_engine *engine, const ear_command *command) {
    ear_emitter_record *record = ear_emitter_find(engine, command->emitter);
    if (!record)
        return;
    record->users++;
    record->movements += command->verb != EAR_VERB_IMPACT;
}

static ear_command rest_for(const ear_emitter_record *record, int64_t frame) {
    return (ear_command){
        .verb = EAR_VERB_MOTION, .given = EAR_ARG(VELOCITY), .frame = frame, .emitter = record->id};
}

// For when the rest that a release asks for could not be queued, or was not its last command.
static void rest_if_abandoned(ear_engine *engine, const ear_emitter_record *record, int64_t frame) {
    if (!record->released || record->movements > 0 || !record->mover ||
        ear_vector_is_zero(record->mover->gait.velocity))
        return;
    ear_command rest = rest_for(record, frame);
    if (engine->observer.command)
        observe(engine, &rest);
    ear_movement_apply(engine, &rest);
}

void ear_commands_release(ear_engine *engine, ear_emitter_record *record, int64_t frame,
                          ear_report *report) {
    ear_command rest = rest_for(record, frame);
    if (record->mover || record->movements > 0)
        ear_commands_submit(engine, &rest, report);
    record->released = true;
    rest_if_abandoned(engine, record, ear_mixer_clock(engine->mixer));
}

static void move_and_let_go(ear_engine *engine, const ear_command *command) {
    ear_movement_apply(engine, command);
    ear_emitter_record *held = ear_emitter_find(engine, command->emitter);
    if (!held || is_reminder(command))
        return;
    held->movements -= command->verb != EAR_VERB_IMPACT;
    rest_if_abandoned(engine, held, command->frame);
    ear_emitter_let_go(engine, ear_emitter_index(engine, held));
}

static void carry_out(ear_engine *engine, const ear_command *command) {
    ear_play_record *play =
        ear_verb_plays(command->verb) ? ear_play_find(engine, command->voice) : NULL;
    if (play)
        ear_play_forget_queued(engine, play, command->frame);
    if (engine->observer.command && !is_reminder(command))
        observe(engine, command);
    if (command->verb == EAR_VERB_SET) {
        ear_settings_apply(engine, command);
    } else if (names_bus(command)) {
        ear_bus_steer(engine, command);
    } else if (command->verb == EAR_VERB_PARAM) {
        ear_parameter_apply(engine, command);
    } else if (command->verb == EAR_VERB_SNAPSHOT) {
        ear_snapshot_apply(engine, command);
    } else if (command->verb == EAR_VERB_LEVEL) {
        ear_level_apply(engine, command);
    } else if (ear_verb_is_movement(command->verb)) {
        move_and_let_go(engine, command);
    } else if (ear_moves_part(command)) {
        ear_part_move_apply(engine, command);
    } else if (command->verb == EAR_VERB_MOVE) {
        ear_move_apply(engine, command);
    } else if (!ear_verb_plays(command->verb)) {
        ear_steer(engine, command);
    } else if (play) {
        ear_geometry_refresh(engine);
        ear_play_begin(engine, play, command->frame);
    }
    ear_commands_run_follow_ups(engine);
}

static bool keep(ear_engine *engine, const char **text) {
    return !*text || (*text = ear_names_keep(&engine->names, *text)) != NULL;
}

// Replaces the caller's strings with the engine's own, and drops a take's names for voices.
static bool keep_strings(ear_engine *engine, ear_command *command) {
    command->subject = ear_command_sound(command);
    command->as = command->to = command->on = command->sync_to = command->from = NULL;
    command->given &= ~(EAR_ARG(AS) | EAR_ARG(TO) | EAR_ARG(ON) | EAR_ARG(SYNC_TO) | EAR_ARG(FROM));
    bool kept = keep(engine, &command->subject) && keep(engine, &command->object) &&
                keep(engine, &command->bus);
    for (size_t i = 0; kept && i < command->parameter_count; i++)
        kept = keep(engine, &command->parameters[i].name) &&
               keep(engine, &command->parameters[i].text);
    return kept;
}

static bool admit_play(ear_engine *engine, ear_command *command, ear_report *report) {
    // Played with no place, it would be at full volume.
    if (command->emitter && !ear_emitter_find_named(engine, command->emitter))
        return EAR_FAIL(report, EAR_ERROR_NOT_FOUND, EAR_NOWHERE,
                        "'%s' cannot play from an emitter that has been removed",
                        command->subject ? command->subject : "");
    ear_asset_id asset = ear_store_id(&engine->store, command->subject, report);
    if (asset == EAR_NO_NAME)
        return false;
    command->subject = engine->store.assets.items[asset].name;
    engine->store.assets.items[asset].wanted = true;
    const ear_play_record *play = ear_play_create(engine, command, asset, report);
    command->voice = play ? play->id : 0;
    return play != NULL;
}

static bool is_for_nobody(ear_engine *engine, const ear_command *command) {
    if (command->voice)
        return !ear_play_find(engine, command->voice);
    if (ear_verb_is_movement(command->verb))
        return command->emitter && !ear_emitter_find_named(engine, command->emitter);
    return command->verb == EAR_VERB_MOVE && command->emitter != EAR_THE_LISTENER &&
           !ear_moves_part(command) && !ear_emitter_find_named(engine, command->emitter);
}

bool ear_commands_submit(ear_engine *engine, ear_command *command, ear_report *report) {
    if (!check(engine, command, report))
        return false;
    if (command->verb == EAR_VERB_EMITTER || command->verb == EAR_VERB_REMOVE)
        return ear_emitter_command_now(engine, command, report);
    if (is_for_nobody(engine, command))
        return true;
    if (command->verb != EAR_VERB_STOP &&
        engine->submitted.count + engine->timeline.count + engine->backlog.count >= WAITING_MAX)
        return EAR_FAIL(report, EAR_ERROR_FULL, EAR_NOWHERE,
                        "too many commands are waiting: is ear_update being called, and the mix "
                        "pulled?");
    size_t waiting = engine->submitted.count + 1;
    bool room = ear_queue_reserve(&engine->submitted, waiting) &&
                (command->frame == 0 || EAR_ARRAY_RESERVE(engine->allocator, engine->timeline,
                                                          engine->timeline.count + waiting));
    if (!room && command->verb == EAR_VERB_STOP) {
        carry_out(engine, command); // early is better than never
        return true;
    }
    if (!room || !keep_strings(engine, command))
        return EAR_FAIL_MEMORY(report);
    if (ear_verb_plays(command->verb) && !admit_play(engine, command, report))
        return false;
    if (command->verb == EAR_VERB_LEVEL && !ear_level_admit(engine, command, report))
        return false;
    if (command->verb == EAR_VERB_SET && command->frame <= ear_mixer_clock(engine->mixer))
        ear_settings_note(engine, command);
    if (ear_verb_is_movement(command->verb))
        hold_emitter(engine, command);
    return ear_queue_push(&engine->submitted, command);
}

static bool comes_before(const ear_timed_command *a, const ear_timed_command *b) {
    return a->command.frame != b->command.frame ? a->command.frame < b->command.frame
                                                : a->order < b->order;
}

// Room was made when the command was submitted.
static void timeline_add(ear_engine *engine, const ear_command *command) {
    ear_timed_command *heap = engine->timeline.items;
    ear_timed_command added = {*command, engine->commands_timed++};
    size_t at = engine->timeline.count++;
    for (; at > 0 && comes_before(&added, &heap[(at - 1) / 2]); at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = added;
}

void ear_commands_schedule(ear_engine *engine, const ear_command *command) {
    ear_report report = ear_engine_report(engine);
    if (EAR_ARRAY_RESERVE(engine->allocator, engine->timeline,
                          engine->timeline.count + engine->submitted.count + 1))
        timeline_add(engine, command);
    else
        (void)EAR_FAIL_MEMORY(&report);
}

static ear_command timeline_take(ear_engine *engine) {
    ear_timed_command *heap = engine->timeline.items;
    ear_command first = heap[0].command;
    size_t count = --engine->timeline.count;
    size_t at = 0;
    for (size_t child = 1; child < count; at = child, child = 2 * at + 1) {
        child += child + 1 < count && comes_before(&heap[child + 1], &heap[child]);
        if (comes_before(&heap[count], &heap[child]))
            break;
        heap[at] = heap[child];
    }
    heap[at] = heap[count];
    return first;
}

int64_t ear_commands_next_frame(const ear_engine *engine) {
    return engine->timeline.count ? engine->timeline.items[0].command.frame : INT64_MAX;
}

void ear_commands_run_due(ear_engine *engine) {
    // In manual mode nothing can be late, so a command runs exactly as a call on its frame would.
    int64_t horizon =
        ear_mixer_clock(engine->mixer) +
        (ear_is_manual(engine) ? 0
                               : ear_seconds_to_frames(engine->settings[EAR_SETTING_LOOKAHEAD]));
    while (ear_commands_next_frame(engine) <= horizon) {
        ear_command command = timeline_take(engine);
        carry_out(engine, &command);
    }
    ear_geometry_refresh(engine);
}

void ear_commands_commit(ear_engine *engine) {
    int64_t now = ear_mixer_clock(engine->mixer);
    ear_transforms_commit(engine, now);
    ear_scenery_commit(engine);
    for (; engine->submitted.count > 0; ear_queue_pop(&engine->submitted)) {
        ear_command *command = ear_queue_front(&engine->submitted);
        if (command->frame > now) {
            timeline_add(engine, command);
        } else {
            command->frame = now;
            carry_out(engine, command);
        }
    }
    ear_commands_run_due(engine);
    ear_orders_flush(engine);
}

bool ear_engine_check(ear_engine *engine, const ear_command *command, ear_report *report) {
    ear_lock(engine->mutex);
    bool acceptable = check(engine, command, report);
    ear_unlock(engine->mutex);
    return acceptable;
}

bool ear_engine_submit(ear_engine *engine, ear_command *command, ear_report *report) {
    ear_lock(engine->mutex);
    bool submitted = ear_commands_submit(engine, command, report);
    ear_unlock(engine->mutex);
    return submitted;
}

ear_result ear_engine_call(ear_engine *engine, ear_command *command) {
    if (!engine)
        return EAR_ERROR_ARGUMENT;
    ear_report report = ear_engine_report(engine);
    ear_engine_submit(engine, command, &report);
    return report.code;
}
