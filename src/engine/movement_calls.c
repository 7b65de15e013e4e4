// The calls of movement.h. A tick becomes the commands that a take would have for it.
#include "engine/state.h"

#include <math.h>

void ear_mover_tick_defaults(ear_mover_tick *tick, size_t size) {
    ear_mover_tick defaults = {.hardness = -1};
    ear_export_struct(tick, size, &defaults, sizeof defaults);
}

void ear_impact_defaults(ear_impact *impact, size_t size) {
    ear_impact defaults = {0};
    ear_export_struct(impact, size, &defaults, sizeof defaults);
}

static bool check_kind(ear_surface_kind kind, ear_report *report) {
    return (unsigned)kind < EAR_SURFACE_KIND_COUNT ||
           EAR_FAIL(report, EAR_ERROR_ARGUMENT, EAR_NOWHERE, "%d is no surface kind: they are %s",
                    (int)kind, ear_surface_kinds_text().text);
}

// What is too large for a float becomes infinite, which the command's check refuses.
static float speed_from_game(const ear_engine *engine, double speed) {
    speed *= engine->metres_per_unit;
    return fabs(speed) > 1e30 ? INFINITY : (float)speed;
}

// No emitter has the id EAR_PLAYER, so with the two exchanged the game's 0 finds nothing.
static ear_emitter character_from_game(ear_emitter character) {
    if (character == EAR_PLAYER)
        return EAR_THE_PLAYER;
    return character ? character : EAR_PLAYER;
}

typedef struct tick_commands {
    ear_command land, motion;
} tick_commands;

static bool read_tick(const ear_engine *engine, ear_emitter character, const ear_mover_tick *tick,
                      tick_commands *out, ear_report *report) {
    out->land = out->motion = (ear_command){.given = EAR_ARG(SURFACE) | EAR_ARG(HARDNESS),
                                            .emitter = character,
                                            .hardness = tick->hardness == -1 ? 0 : tick->hardness};
    out->land.verb = EAR_VERB_LAND;
    out->land.given |= EAR_ARG(SPEED);
    out->land.speed = tick->landed ? speed_from_game(engine, tick->landing_speed) : 0;
    out->motion.verb = EAR_VERB_MOTION;
    out->motion.given |= EAR_ARG(VELOCITY) | EAR_ARG(STATE) | EAR_ARG(OVER);
    out->motion.velocity = ear_position_from_game(engine, tick->velocity);
    out->motion.state = (int32_t)tick->state;
    out->motion.over = tick->seconds;
    if (!(tick->seconds > 0 && tick->seconds <= 3600))
        return EAR_FAIL(report, EAR_ERROR_ARGUMENT, EAR_NOWHERE,
                        "a tick's 'seconds' must be above 0 and at most 3600");
    return (!tick->has_surface || check_kind(tick->surface, report)) &&
           ear_command_check(&out->motion, report) && ear_command_check(&out->land, report);
}

// The level is asked here, so that a recording has the answer even where it has no scenery.
static ear_footing find_footing(ear_engine *engine, ear_mover *mover, const ear_mover_tick *tick) {
    const ear_emitter_record *record = ear_emitter_find(
        engine, mover->character == EAR_THE_PLAYER ? EAR_THE_LISTENER : mover->character);
    if (tick->has_surface)
        mover->fed_footing = ear_footing_of(tick->surface);
    else if (tick->state == EAR_MOVER_GROUND || tick->landed || tick->jumped)
        ear_find_footing(engine, record->has_wanted ? record->wanted.position : record->motion.to,
                         &mover->fed_footing);
    return (ear_footing){mover->fed_footing.kind,
                         tick->hardness >= 0 ? tick->hardness : mover->fed_footing.hardness};
}

static bool submit_on(ear_engine *engine, ear_command command, ear_footing footing,
                      ear_report *report) {
    command.surface = (int32_t)footing.kind;
    command.hardness = footing.hardness;
    if (footing.hardness == ear_footing_of(footing.kind).hardness)
        command.given &= ~EAR_ARG(HARDNESS);
    return ear_commands_submit(engine, &command, report);
}

static void feed(ear_engine *engine, ear_mover *mover, const ear_mover_tick *tick,
                 tick_commands *commands, ear_report *report) {
    if (tick->replayed || (tick->number > 0 && tick->number <= mover->tick_number))
        return;
    mover->tick_number = tick->number;
    ear_footing footing = find_footing(engine, mover, tick);
    mover->fed_surface = footing.kind;
    if (tick->landed) {
        if (commands->land.speed == 0)
            commands->land.speed = (float)mover->fed.fall_speed;
        mover->severity =
            (float)ear_gait_land(&mover->fed, engine->settings, commands->land.speed, footing)
                .severity;
    }
    mover->fed.fall_speed = 0;
    ear_gait_set(&mover->fed, commands->motion.velocity, tick->state);
    ear_command jump = {
        .verb = EAR_VERB_JUMP, .given = EAR_ARG(SURFACE), .emitter = mover->character};
    if ((!tick->landed || submit_on(engine, commands->land, footing, report)) &&
        (!tick->jumped || submit_on(engine, jump, footing, report)))
        submit_on(engine, commands->motion, footing, report);
}

ear_result ear_feed_mover(ear_engine *engine, ear_emitter character, const ear_mover_tick *tick) {
    if (!engine || !tick)
        return EAR_ERROR_ARGUMENT;
    ear_report report = ear_engine_report(engine);
    character = character_from_game(character);
    ear_mover_tick chosen;
    ear_mover_tick_defaults(&chosen, sizeof chosen);
    tick_commands commands;
    if (!ear_import_struct(&chosen, sizeof chosen, tick))
        ear_report_error(&report, EAR_ERROR_ARGUMENT, EAR_NOWHERE,
                         "a tick must come from ear_mover_tick_defaults");
    if (report.code != EAR_OK || !read_tick(engine, character, &chosen, &commands, &report))
        return report.code;
    ear_lock(engine->mutex);
    ear_mover *mover = character == EAR_THE_PLAYER || ear_emitter_find_named(engine, character)
                           ? ear_mover_of(engine, character, &report)
                           : NULL;
    if (mover)
        feed(engine, mover, &chosen, &commands, &report);
    ear_unlock(engine->mutex);
    return report.code;
}

ear_result ear_get_mover_status(ear_engine *engine, ear_emitter character, ear_mover_status *status,
                                size_t size) {
    if (!engine || !status)
        return EAR_ERROR_ARGUMENT;
    ear_mover_status ours = {0};
    ear_lock(engine->mutex);
    const ear_mover *mover = ear_mover_find(engine, character_from_game(character));
    if (mover) {
        ear_rush rush = ear_gait_rush(&mover->fed, engine->settings);
        ours = (ear_mover_status){.surface = mover->fed_surface,
                                  .rush = rush.speed * engine->options.units_per_metre,
                                  .rush_ramp = (float)rush.ramp,
                                  .severity = mover->severity};
    }
    ear_unlock(engine->mutex);
    ear_export_struct(status, size, &ours, sizeof ours);
    return EAR_OK;
}

ear_result ear_play_impact(ear_engine *engine, const ear_impact *impact) {
    if (!engine || !impact)
        return EAR_ERROR_ARGUMENT;
    ear_report report = ear_engine_report(engine);
    ear_impact chosen = {0};
    if (!ear_import_struct(&chosen, sizeof chosen, impact))
        ear_report_error(&report, EAR_ERROR_ARGUMENT, EAR_NOWHERE,
                         "an impact must come from ear_impact_defaults");
    if (report.code != EAR_OK || !check_kind(chosen.surface, &report) ||
        !check_kind(chosen.against, &report))
        return report.code;
    ear_command command = {.verb = EAR_VERB_IMPACT,
                           .given = EAR_ARG(SPEED) | EAR_ARG(SURFACE) | EAR_ARG(AGAINST),
                           .emitter = chosen.emitter == EAR_PLAYER ? 0 : chosen.emitter,
                           .speed = speed_from_game(engine, chosen.speed),
                           .mass = chosen.mass,
                           .surface = (int32_t)chosen.surface,
                           .against = (int32_t)chosen.against};
    command.given |= chosen.mass != 0 ? EAR_ARG(MASS) : 0;
    if (chosen.position) {
        command.given |= EAR_ARG(AT);
        command.at = ear_position_from_game(engine, *chosen.position);
    }
    return ear_engine_call(engine, &command);
}
