// Stopping, pausing and adjusting a play.
#include "engine/state.h"

#include <string.h>

ear_timing ear_stop_timing(const ear_engine *engine, int64_t frame, double fade) {
    return fade < 0 ? (ear_timing){.frame = frame} : ear_timing_of(engine, frame, fade);
}

void ear_part_stop(ear_engine *engine, ear_part *part, ear_timing timing) {
    if (!part->held && part->stop.ramp_frames &&
        part->stop.frame + part->stop.ramp_frames <= timing.frame + timing.ramp_frames)
        return;
    part->stop = timing;
    ear_part_set_live(engine, part, false);
    ear_order_part(engine, part, EAR_OP_STOP, 0, timing);
}

void ear_play_stop(ear_engine *engine, ear_play_record *play, ear_timing timing,
                   const char *reason) {
    if (play->phase != EAR_PLAY_ACTIVE) {
        ear_play_finish(engine, play, timing.frame, "stopped");
        return;
    }
    int64_t over_at = timing.frame;
    EAR_EACH_PART (part, engine, play) {
        ear_timing own =
            timing.ramp_frames ? timing : ear_timing_of(engine, timing.frame, part->fade_out);
        if (timing.travels && part->room.placed && !part->held) {
            own.frame +=
                ear_spot_flight(engine, &part->room.placed->spot, part->detour, timing.frame);
            over_at = EAR_MAX(over_at, own.frame);
        }
        // What is left of a voice under a mere declick no longer counts as playing.
        if (!part->held && own.ramp_frames > ear_timing_of(engine, 0, -1).ramp_frames)
            over_at = EAR_MAX(over_at, own.frame + own.ramp_frames);
        ear_part_stop(engine, part, own);
    }
    for (uint32_t node = 0; node < play->nodes.count; node++)
        ear_node_stop_scattering(play, node);
    play->over_at = play->stop_reason ? EAR_MIN(play->over_at, over_at) : over_at;
    if (!play->stop_reason) {
        ear_play_discount(engine, play);
        play->stop_reason = reason;
        play->finished = false;
    }
    ear_play_finish_if_done(engine, play, timing.frame);
}

// The tail is a voice of its own, played as this one was.
static void follow_up(ear_engine *engine, const ear_play_record *play, const ear_node *node,
                      int64_t frame) {
    const ear_sound_link *link = ear_sound_link_for(&node->sound->sound, EAR_LINK_ON_STOP);
    ear_asset_id asset = link ? ear_link_target(engine, link) : EAR_NONE;
    if (asset == EAR_NONE)
        return;
    const ear_command *wish = &play->wish;
    ear_command tail = {.verb = EAR_VERB_PLAY,
                        .frame = frame,
                        .subject = engine->store.assets.items[asset].name,
                        .bus = wish->bus,
                        .gain_db = wish->gain_db,
                        .pitch = wish->pitch,
                        .pan = wish->pan,
                        .priority = wish->priority,
                        .min_distance = wish->min_distance,
                        .max_distance = wish->max_distance,
                        .parameter_count = wish->parameter_count};
    tail.given = wish->given & (EAR_ARG(BUS) | EAR_ARG(PITCH) | EAR_ARG(PRIORITY));
    tail.given |= wish->given & (EAR_ARG(MIN_DISTANCE) | EAR_ARG(MAX_DISTANCE));
    memcpy(tail.parameters, wish->parameters, sizeof tail.parameters);
    // It holds the emitter, which might otherwise go with this play.
    ear_emitter_record *place =
        play->emitter == EAR_NONE ? NULL : &engine->space.emitters.items[play->emitter];
    tail.emitter = place ? place->id : 0;
    if (ear_queue_push(&engine->follow_ups, &tail) && place)
        place->users++;
}

// Only a node that is waiting, with all its parts, has not.
static bool has_begun(ear_engine *engine, const ear_play_record *play, const ear_node *node,
                      int64_t frame) {
    bool waits = false;
    EAR_EACH_PART (part, engine, play) {
        EAR_EACH_ANCESTOR (above, play, part->node) {
            if (above == node && (part->begun || part->born - part->flight <= frame))
                return true;
            waits |= above == node;
        }
    }
    return !waits;
}

void ear_play_stop_and_follow(ear_engine *engine, ear_play_record *play, ear_timing timing) {
    bool is_heard = play->phase == EAR_PLAY_ACTIVE && !play->stop_reason && !play->wish.paused &&
                    !ear_bus_is_paused(engine, play->bus) &&
                    ear_play_end(engine, play) > timing.frame;
    for (size_t i = 0; is_heard && i < play->nodes.count; i++)
        if (play->nodes.items[i].users > 0 && !play->nodes.items[i].is_shot &&
            has_begun(engine, play, &play->nodes.items[i], timing.frame))
            follow_up(engine, play, &play->nodes.items[i], timing.frame);
    ear_play_stop(engine, play, timing, "stopped");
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
        timing = ear_play_in_order(play, timing);
        if (held && !part->held)
            part->paused_at = timing.frame;
        // A pause holds back what has not begun.
        if (!held && !part->took_over && part->born >= part->paused_at)
            part->born += timing.frame - part->paused_at;
        // It holds a fade-out too.
        if (!held && part->stop.ramp_frames) {
            part->stop.frame += timing.frame - part->paused_at;
            play->over_at = EAR_MAX(play->over_at, part->stop.frame + part->stop.ramp_frames);
        }
        part->held = held;
        *(held ? &part->pause_end : &part->resumed) =
            timing.frame + (held ? timing.ramp_frames : 0);
        ear_order_part(engine, part, held ? EAR_OP_PAUSE : EAR_OP_RESUME, 0, timing);
        // Nobody would resume a voice that has been stopped, unless with its bus.
        if (held && play->wish.paused && part->stop.ramp_frames)
            ear_part_stop(engine, part, timing);
    }
}

static void move_part(ear_engine *engine, ear_part *part, const ear_command *command,
                      int64_t frame) {
    const ear_play_record *play = &engine->plays.items[part->play];
    ear_part changed = *part;
    if (ear_command_has(command, EAR_ARG_BUS))
        changed.bus = ear_bus_find(engine, command->bus);
    bool seeks = ear_command_has(command, EAR_ARG_SEEK) && part->wave &&
                 !ear_node_is_in_shot(play, part->node) &&
                 (play->stop_reason || !part->stop.ramp_frames);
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
        wish->given |= EAR_ARG(OFFSET);
    }
    wish->given |= command->given & ear_verbs[EAR_VERB_PLAY].arguments & ~EAR_ARG(BLOCKED);
}

static void note_glides(ear_engine *engine, ear_play_record *play, const ear_command *command,
                        ear_timing timing) {
    // A mere declick is too short for a later part to need to join in.
    int64_t frames = timing.declick ? 0 : timing.ramp_frames;
    if (ear_command_has(command, EAR_ARG_GAIN_DB))
        ear_glide_to(&play->gain, (float)ear_db_to_gain(command->gain_db), timing.frame, frames);
    if (ear_command_has(command, EAR_ARG_PAN))
        ear_glide_to(&play->pan, command->pan, timing.frame, frames);
    if (!ear_command_has(command, EAR_ARG_PITCH))
        return;
    ear_glide_to(&play->pitch, command->pitch, timing.frame, frames);
    ear_play_drive(engine, play, timing.frame, play->pitch.end);
}

static void adjust(ear_engine *engine, ear_play_record *play, const ear_command *command) {
    note_changes(&play->wish, command);
    if (ear_command_has(command, EAR_ARG_BLOCKED))
        ear_move_apply(engine, command);
    double over = ear_command_has(command, EAR_ARG_OVER) ? command->over : -1;
    ear_timing timing = ear_play_in_order(play, ear_timing_of(engine, command->frame, over));
    note_glides(engine, play, command, timing);
    if (ear_command_has(command, EAR_ARG_SEEK))
        ear_music_keep_current(engine, play, timing.frame);
    EAR_EACH_PART (part, engine, play) {
        if (ear_command_has(command, EAR_ARG_GAIN_DB)) {
            part->strength = ear_part_gain(part, play);
            ear_order_part(engine, part, EAR_OP_GAIN, part->strength, timing);
        }
        if (ear_command_has(command, EAR_ARG_PITCH) && !part->pitch_driven)
            ear_order_part(engine, part, EAR_OP_PITCH, ear_part_pitch(part, play), timing);
        if (ear_command_has(command, EAR_ARG_PAN))
            ear_order_part(engine, part, EAR_OP_PAN, command->pan, timing);
        move_part(engine, part, command, timing.frame);
    }
    if (!ear_command_has(command, EAR_ARG_BUS))
        return;
    ear_play_set_bus(engine, play, ear_bus_find(engine, command->bus));
    ear_play_sync_pause(engine, play, ear_timing_of(engine, timing.frame, -1));
}

void ear_steer(ear_engine *engine, const ear_command *command) {
    ear_play_record *play = ear_play_find(engine, command->voice);
    if (!play)
        return;
    double fade = ear_command_has(command, EAR_ARG_FADE) ? command->fade : -1;
    if (command->verb == EAR_VERB_STOP) {
        ear_timing timing = ear_stop_timing(engine, command->frame, fade);
        timing.travels = true;
        ear_play_stop_and_follow(engine, play, timing);
    } else if (command->verb == EAR_VERB_ADJUST) {
        adjust(engine, play, command);
    } else {
        play->wish.paused = command->verb == EAR_VERB_PAUSE;
        play->wish.given |= EAR_ARG(PAUSED);
        ear_play_sync_pause(engine, play, ear_timing_of(engine, command->frame, fade));
    }
}
