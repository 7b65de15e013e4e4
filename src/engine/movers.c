// The verbs motion, jump, land and impact.
//
// A motion with `over` is one tick of a game. Without, it holds: the character walks on by the
// clock, and a reminder on the timeline brings it back here for each step.
#include "engine/state.h"

#include <math.h>

// Seconds between reminders. The longest is how soon a new setting or a new floor is noticed.
#define WAKE_SHORTEST 0.01
#define WAKE_LONGEST 0.05

static ear_emitter_record *record_of(const ear_engine *engine, ear_emitter character) {
    return ear_emitter_find(engine, character == EAR_THE_PLAYER ? EAR_THE_LISTENER : character);
}

ear_mover *ear_mover_find(const ear_engine *engine, ear_emitter character) {
    const ear_emitter_record *record = record_of(engine, character);
    return record ? record->mover : NULL;
}

ear_mover *ear_mover_of(ear_engine *engine, ear_emitter character, ear_report *report) {
    ear_emitter_record *record = record_of(engine, character);
    if (!record || record->mover)
        return record ? record->mover : NULL;
    record->mover = ear_alloc(engine->allocator, 1, sizeof *record->mover);
    if (!record->mover) {
        (void)EAR_FAIL_MEMORY(report);
        return NULL;
    }
    ear_footing stone = ear_footing_of(EAR_SURFACE_STONE);
    *record->mover = (ear_mover){.character = character,
                                 .footing = stone,
                                 .hardness = -1,
                                 .finds_footing = true,
                                 .holds = true,
                                 .last_step = EAR_NONE,
                                 .fed_footing = stone,
                                 .fed_surface = stone.kind};
    return record->mover;
}

bool ear_find_footing(ear_engine *engine, ear_vector position, ear_footing *footing) {
    ear_hit hit;
    position.y += EAR_SUNK_METRES;
    if (!engine->geometry.scene ||
        !ear_scene_hit(engine->geometry.scene, position, (ear_vector){0, -1, 0},
                       engine->settings[EAR_SETTING_REACH] + 2 * EAR_SUNK_METRES, &hit))
        return false;
    *footing = (ear_footing){hit.material->kind, hit.material->hardness};
    return true;
}

static void look_down(ear_engine *engine, ear_mover *mover, int64_t frame) {
    ear_geometry_refresh(engine);
    const ear_motion *motion = &record_of(engine, mover->character)->motion;
    ear_find_footing(engine, ear_motion_at(motion, frame).position, &mover->footing);
}

static ear_footing footing_in(const ear_command *command, const ear_mover *mover) {
    ear_footing footing = mover->footing;
    if (ear_command_has(command, EAR_ARG_SURFACE))
        footing = ear_footing_of((ear_surface_kind)command->surface);
    else if (mover->hardness >= 0)
        footing.hardness = mover->hardness;
    if (ear_command_has(command, EAR_ARG_HARDNESS))
        footing.hardness = command->hardness;
    return footing;
}

static void strike(ear_engine *engine, ear_mover *mover, int64_t frame, ear_event cue,
                   ear_surface_kind surface, ear_footfall footfall) {
    ear_foley_strike(engine, &(ear_command){.frame = frame, .emitter = mover->character}, cue,
                     surface, footfall, cue.kind == EAR_EVENT_PAIN ? NULL : &mover->last_step);
}

static void walk(ear_engine *engine, ear_mover *mover, double seconds, int64_t frame) {
    if (ear_gait_advance(&mover->gait, engine->settings, seconds))
        strike(engine, mover, frame, (ear_event){.kind = EAR_EVENT_STEP}, mover->footing.kind,
               ear_gait_step(&mover->gait, engine->settings));
}

// In real time a reminder runs early, so the clock may be behind it.
static void catch_up(ear_engine *engine, ear_mover *mover, int64_t frame) {
    if (mover->holds && frame > mover->settled_at)
        walk(engine, mover, ear_frames_to_seconds(frame - mover->settled_at), frame);
    mover->settled_at = EAR_MAX(mover->settled_at, frame);
}

static void remind(ear_engine *engine, ear_mover *mover) {
    mover->wake = mover->wake == UINT32_MAX ? 1 : mover->wake + 1;
    if (!mover->holds || ear_gait_rush(&mover->gait, engine->settings).speed == 0)
        return;
    double seconds = ear_gait_next_step(&mover->gait, engine->settings);
    seconds = EAR_CLAMP(seconds, WAKE_SHORTEST, INFINITY);
    // Halves, so that the reminder before a step is never so near it as to make it late.
    if (seconds > WAKE_LONGEST)
        seconds = EAR_MIN(seconds / 2, WAKE_LONGEST);
    ear_commands_schedule(engine, &(ear_command){.verb = EAR_VERB_MOTION,
                                                 .frame = mover->settled_at +
                                                          (int64_t)ceil(seconds * EAR_SAMPLE_RATE),
                                                 .emitter = mover->character,
                                                 .wake = mover->wake});
}

static void change_motion(ear_engine *engine, ear_mover *mover, const ear_command *command) {
    ear_gait *gait = &mover->gait;
    ear_gait_set(
        gait, ear_command_has(command, EAR_ARG_VELOCITY) ? command->velocity : gait->velocity,
        ear_command_has(command, EAR_ARG_STATE) ? (ear_mover_state)command->state : gait->state);
    if (!mover->finds_footing && !ear_command_has(command, EAR_ARG_SURFACE))
        look_down(engine, mover, command->frame);
    mover->finds_footing = !ear_command_has(command, EAR_ARG_SURFACE);
    if (!mover->finds_footing)
        mover->footing = ear_footing_of((ear_surface_kind)command->surface);
    mover->hardness = ear_command_has(command, EAR_ARG_HARDNESS) ? command->hardness : -1;
    mover->holds = !ear_command_has(command, EAR_ARG_OVER);
    // So that they have loaded by the first step.
    if (isfinite(ear_gait_next_step(gait, engine->settings)))
        ear_foley_set_for(engine, EAR_FOLEY_STEP, mover->footing.kind);
    if (!mover->holds)
        walk(engine, mover, command->over, command->frame);
}

static void land(ear_engine *engine, ear_mover *mover, const ear_command *command) {
    ear_footing footing = footing_in(command, mover);
    double speed =
        ear_command_has(command, EAR_ARG_SPEED) ? command->speed : mover->gait.fall_speed;
    ear_landing landing = ear_gait_land(&mover->gait, engine->settings, speed, footing);
    ear_event cue = {.kind = EAR_EVENT_LAND, .severity = (float)landing.severity};
    mover->severity = cue.severity;
    strike(engine, mover, command->frame, cue, footing.kind, landing.thud);
    cue.kind = EAR_EVENT_PAIN;
    if (landing.hurts)
        strike(engine, mover, command->frame, cue, footing.kind, landing.grunt);
}

static void collide(ear_engine *engine, const ear_command *command) {
    ear_surface_kind own = (ear_surface_kind)command->surface;
    ear_surface_kind other = (ear_surface_kind)command->against;
    ear_event cue = {.kind = EAR_EVENT_IMPACT};
    ear_footfall blow = ear_impact_on(engine->settings, command->speed, own, other, command->mass);
    ear_foley_strike(engine, command, cue, own, blow, NULL);
    if (other != own && (float)blow.speed >= (float)blow.threshold)
        ear_foley_strike(engine, command, cue, other,
                         ear_impact_on(engine->settings, command->speed, other, own, 0), NULL);
}

static void steer(ear_engine *engine, ear_mover *mover, const ear_command *command) {
    if (mover->finds_footing && (mover->holds || !ear_command_has(command, EAR_ARG_SURFACE)))
        look_down(engine, mover, command->frame);
    catch_up(engine, mover, command->frame);
    if (command->verb == EAR_VERB_LAND)
        land(engine, mover, command);
    else if (command->verb == EAR_VERB_JUMP)
        strike(engine, mover, command->frame, (ear_event){.kind = EAR_EVENT_JUMP},
               footing_in(command, mover).kind, ear_gait_jump(&mover->gait, engine->settings));
    else if (!command->wake)
        change_motion(engine, mover, command);
    if (command->verb == EAR_VERB_MOTION)
        ear_mover_follow_rush(engine, mover, command->frame);
    remind(engine, mover);
    if (command->wake)
        return;
    mover->fed = mover->gait;
    mover->fed_surface = mover->footing.kind;
}

void ear_movement_apply(ear_engine *engine, const ear_command *command) {
    if (command->verb == EAR_VERB_IMPACT) {
        collide(engine, command);
        return;
    }
    ear_report report = ear_engine_report(engine);
    ear_mover *mover = command->wake ? ear_mover_find(engine, command->emitter)
                                     : ear_mover_of(engine, command->emitter, &report);
    if (!mover || (command->wake && command->wake != mover->wake))
        return;
    // The end of one of its voices could otherwise free it from under us.
    uint32_t index = ear_emitter_index(engine, record_of(engine, command->emitter));
    engine->space.emitters.items[index].users++;
    steer(engine, mover, command);
    ear_emitter_let_go(engine, index);
}

void ear_observe_movers(ear_engine *engine) {
    for (size_t i = 0; i < engine->space.emitters.count; i++) {
        const ear_mover *mover = engine->space.emitters.items[i].mover;
        if (!mover || !mover->holds)
            continue;
        ear_command motion = {.verb = EAR_VERB_MOTION,
                              .given = EAR_ARG(VELOCITY) | EAR_ARG(STATE),
                              .frame = ear_mixer_clock(engine->mixer),
                              .emitter = mover->character,
                              .velocity = mover->gait.velocity,
                              .state = (int32_t)mover->gait.state,
                              .surface = (int32_t)mover->footing.kind,
                              .hardness = mover->hardness};
        motion.given |= mover->finds_footing ? 0 : EAR_ARG(SURFACE);
        motion.given |= mover->hardness < 0 ? 0 : EAR_ARG(HARDNESS);
        engine->observer.command(engine->observer.user, &motion);
    }
}

bool ear_movers_walk_on(const ear_engine *engine) {
    for (size_t i = 0; engine->foley && i < engine->space.emitters.count; i++) {
        const ear_mover *mover = engine->space.emitters.items[i].mover;
        ear_footfall step = mover && mover->holds ? ear_gait_step(&mover->gait, engine->settings)
                                                  : (ear_footfall){0};
        if (step.speed > 0 && step.speed >= step.threshold)
            return true;
    }
    return false;
}
