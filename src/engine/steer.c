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
    EAR_EACH_PART (part, engine, play) {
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
    if (play->stop_reason)
        return;
    ear_play_discount(engine, play);
    play->stop_reason = reason;
}

// Orders sent early must not be overtaken, or the mixer would end in another state than the engine.
ear_timing ear_play_in_order(ear_play_record *play, ear_timing timing) {
    timing.frame = play->last_order = EAR_MAX(timing.frame, play->last_order);
    return timing;
}

void ear_play_sync_pause(ear_engine *engine, ear_play_record *play, ear_timing timing) {
    EAR_EACH_PART (part, engine, play) {
        bool held = play->wish.paused || ear_bus_is_paused(engine, part->bus);
        bool hurries = held && timing.frame + timing.ramp_frames < part->pause_end;
        if (held == part->held && !hurries)
            continue;
        part->held = held;
        timing = ear_play_in_order(play, timing);
        *(held ? &part->pause_end : &part->resumed) =
            timing.frame + (held ? timing.ramp_frames : 0);
        ear_order_part(engine, part, held ? EAR_OP_PAUSE : EAR_OP_RESUME, 0, timing);
    }
}

static void move_part(ear_engine *engine, ear_part *part, const ear_command *command,
                      int64_t frame) {
    ear_part changed = *part;
    if (ear_command_has(command, EAR_ARG_BUS))
        changed.bus = ear_bus_find(engine, command->bus);
    bool seeks = ear_command_has(command, EAR_ARG_SEEK) && part->wave;
    if (seeks || changed.bus != part->bus)
        ear_part_hand_over(engine, part, &changed, frame, seeks ? command->seek : -1);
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
    ear_timing timing = ear_play_in_order(play, ear_timing_of(engine, command->frame, over));
    EAR_EACH_PART (part, engine, play) {
        if (ear_command_has(command, EAR_ARG_GAIN_DB)) {
            part->strength = ear_part_gain(part, play);
            ear_order_part(engine, part, EAR_OP_GAIN, part->strength, timing);
        }
        if (ear_command_has(command, EAR_ARG_PITCH))
            ear_order_part(engine, part, EAR_OP_PITCH, ear_part_pitch(part, play), timing);
        if (ear_command_has(command, EAR_ARG_PAN))
            ear_order_part(engine, part, EAR_OP_PAN, command->pan, timing);
        move_part(engine, part, command, timing.frame);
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
