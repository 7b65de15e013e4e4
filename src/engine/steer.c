// Stopping, pausing and adjusting a play.
#include "engine/state.h"

static double default_fade_out(const ear_part *part) {
    const ear_sound *rules = part->sound ? &part->sound->sound : NULL;
    return rules && ear_sound_has(rules, EAR_SOUND_FADE_OUT) ? rules->fade_out : -1;
}

void ear_play_stop(ear_engine *engine, ear_play_record *play, int64_t frame, double fade,
                   const char *reason) {
    if (play->phase != EAR_PLAY_ACTIVE) {
        ear_play_finish(engine, play, frame, "stopped");
        return;
    }
    int64_t over_at = frame;
    EAR_EACH_PART(part, engine, play) {
        ear_timing timing = ear_timing_of(engine, frame, fade < 0 ? default_fade_out(part) : fade);
        int64_t end = frame + timing.ramp_frames;
        // What is left of a voice under a mere declick no longer counts as playing.
        if (!part->held && timing.ramp_frames > ear_timing_of(engine, frame, -1).ramp_frames)
            over_at = EAR_MAX(over_at, end);
        if (part->stop.ramp_frames && part->stop.frame + part->stop.ramp_frames <= end)
            continue;
        part->stop = timing;
        ear_part_set_live(engine, part, false);
        ear_order_part(engine, part, EAR_OP_STOP, 0, timing);
    }
    play->over_at = play->stop_reason ? EAR_MIN(play->over_at, over_at) : over_at;
    if (!play->stop_reason)
        play->stop_reason = reason;
}

// Orders sent early must not be overtaken, or the mixer would end in another state than the engine.
static ear_timing in_order(ear_play_record *play, ear_timing timing) {
    timing.frame = play->last_order = EAR_MAX(timing.frame, play->last_order);
    return timing;
}

void ear_play_sync_pause(ear_engine *engine, ear_play_record *play, ear_timing timing) {
    EAR_EACH_PART(part, engine, play) {
        bool held = play->wish.paused || ear_bus_is_paused(engine, part->bus);
        if (held == part->held)
            continue;
        part->held = held;
        timing = in_order(play, timing);
        if (held)
            engine->quiet_from = EAR_MAX(engine->quiet_from, timing.frame + timing.ramp_frames);
        else
            part->resumed = timing.frame;
        ear_order_part(engine, part, held ? EAR_OP_PAUSE : EAR_OP_RESUME, 0, timing);
    }
}

// A voice cannot jump, or change bus, without a click. A copy takes over from it in a crossfade.
static void hand_over(ear_engine *engine, ear_play_record *play, ear_part *old,
                      const ear_command *command, ear_timing timing) {
    bool seeks = ear_command_has(command, EAR_ARG_SEEK) && old->wave;
    uint32_t bus =
        ear_command_has(command, EAR_ARG_BUS) ? ear_bus_find(engine, command->bus) : old->bus;
    if (!seeks && bus == old->bus)
        return;
    if (!ear_parts_have_slot(engine) || !ear_orders_have_room(engine)) {
        ear_report report = ear_engine_report(engine);
        ear_warn(&report, EAR_NOWHERE, "'%s' cannot seek or change bus now: no voice is free",
                 play->wish.subject);
        return;
    }
    ear_part *part = ear_part_take(engine);
    uint32_t serial = part->serial;
    ear_slot_status status;
    uint32_t place = ear_part_status(engine, old, &status) ? status.frame : old->offset;
    ear_part_unlink(engine, old);
    *part = *old;
    part->serial = serial;
    part->leaving = false;
    part->took_over = true;
    part->born = EAR_MAX(timing.frame, old->took_over ? old->born : 0);
    part->bus = bus;
    part->offset = seeks ? ear_part_frame_at(part, command->seek) : place;
    ear_loaded_sound_retain(part->sound);
    ear_part_link(engine, part, play);
    ear_order(engine, &(ear_mixer_command){
                          .frame = part->born,
                          .op = EAR_OP_HAND_OVER,
                          .slot = (uint32_t)(part - engine->parts),
                          .serial = part->serial,
                          .bus = bus,
                          .ramp_frames = timing.ramp_frames,
                          .hand_over = {.source = part->source,
                                        .from_slot = (uint32_t)(old - engine->parts),
                                        .from_serial = old->serial,
                                        .offset = part->offset,
                                        .seeks = seeks},
                      });
    // A stop sent early went to the old slot, and may not have begun.
    if (part->stop.ramp_frames)
        ear_order_part(engine, part, EAR_OP_STOP, 0, part->stop);
}

static void note_changes(ear_command *wish, const ear_command *command) {
    if (ear_command_has(command, EAR_ARG_GAIN_DB))
        wish->gain_db = command->gain_db;
    if (ear_command_has(command, EAR_ARG_PITCH))
        wish->pitch = command->pitch;
    if (ear_command_has(command, EAR_ARG_PAN))
        wish->pan = command->pan;
    if (ear_command_has(command, EAR_ARG_BUS))
        wish->bus = command->bus;
    if (ear_command_has(command, EAR_ARG_SEEK)) {
        wish->offset = command->seek;
        wish->given |= EAR_BIT(EAR_ARG_OFFSET);
    }
    wish->given |= command->given & ear_verbs[EAR_VERB_PLAY].arguments;
}

static void adjust(ear_engine *engine, ear_play_record *play, const ear_command *command) {
    note_changes(&play->wish, command);
    double over = ear_command_has(command, EAR_ARG_OVER) ? command->over : -1;
    ear_timing timing = in_order(play, ear_timing_of(engine, command->frame, over));
    EAR_EACH_PART(part, engine, play) {
        if (ear_command_has(command, EAR_ARG_GAIN_DB))
            ear_order_part(engine, part, EAR_OP_GAIN, ear_part_gain(part, play), timing);
        if (ear_command_has(command, EAR_ARG_PITCH))
            ear_order_part(engine, part, EAR_OP_PITCH, ear_part_pitch(part, play), timing);
        if (ear_command_has(command, EAR_ARG_PAN))
            ear_order_part(engine, part, EAR_OP_PAN, command->pan, timing);
        hand_over(engine, play, part, command, timing);
    }
    if (ear_command_has(command, EAR_ARG_BUS))
        ear_play_sync_pause(engine, play, ear_timing_of(engine, timing.frame, -1));
}

void ear_steer(ear_engine *engine, const ear_command *command) {
    ear_play_record *play = ear_play_find(engine, command->voice);
    if (!play)
        return;
    double fade = ear_command_has(command, EAR_ARG_FADE) ? command->fade : -1;
    if (command->verb == EAR_VERB_STOP) {
        ear_play_stop(engine, play, command->frame, fade, "stopped");
    } else if (command->verb == EAR_VERB_ADJUST) {
        adjust(engine, play, command);
    } else {
        play->wish.paused = command->verb == EAR_VERB_PAUSE;
        play->wish.given |= EAR_BIT(EAR_ARG_PAUSED);
        ear_play_sync_pause(engine, play, ear_timing_of(engine, command->frame, fade));
    }
}
