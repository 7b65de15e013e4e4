// Keeps the engine in step with what the mixer has done.
#include "engine/state.h"

static void note_start(ear_engine *engine, ear_part *part, int64_t frame) {
    ear_play_record *play = &engine->plays.items[part->play];
    if (part->begun)
        return;
    play->started = part->begun = true;
    ear_event event = ear_part_event(engine, part, EAR_EVENT_PLAY, frame);
    if (part->is_sequel)
        play->wish.subject = event.sound;
    event.gain = part->first_gain;
    event.pitch = part->first_pitch;
    ear_emit(engine, play, event);
}

// What lay between its last block and its end; and its `next`, if its exit is later still.
static void finish_music(ear_engine *engine, ear_part *part, int64_t frame, bool finished) {
    ear_timeline line = ear_part_timeline(engine, part);
    line.frame = (double)frame + part->meter.skew;
    ear_part_announce(engine, part, line, finished);
    if (finished)
        ear_music_follow(engine, part, line, true);
}

static void note_end(ear_engine *engine, ear_part *part, int64_t frame, bool finished) {
    ear_play_record *play = &engine->plays.items[part->play];
    if (!part->leaving && part->tracked)
        finish_music(engine, part, frame, finished);
    if (!part->leaving)
        play->finished = finished;
    play->ended_at = EAR_MAX(play->ended_at, frame);
    engine->quiet_from = EAR_MAX(engine->quiet_from, frame);
    ear_part_free(engine, part);
    ear_play_finish_if_done(engine, play, frame);
}

static void take_event(ear_engine *engine, const ear_mixer_event *event) {
    ear_part *part = &engine->parts[event->slot];
    if (!part->used || part->serial != event->serial)
        return;
    if (event->kind == EAR_MIXER_STARTED) {
        note_start(engine, part, event->frame);
    } else if (event->kind == EAR_MIXER_HELD) {
        engine->quiet_from = EAR_MAX(engine->quiet_from, event->frame);
    } else if (event->kind == EAR_MIXER_LOST_SLOT) {
        ear_emit(engine, &engine->plays.items[part->play],
                 (ear_event){.kind = EAR_EVENT_STOLEN, .frame = event->frame, .reason = "pool"});
    } else {
        note_end(engine, part, event->frame, event->kind == EAR_MIXER_FINISHED);
    }
}

// Events were lost, so each slot's own status is read instead. Only their exact times are gone.
static void reconcile(ear_engine *engine, int64_t frame) {
    for (uint32_t slot = 0; slot < engine->slots_touched; slot++) {
        ear_part *part = &engine->parts[slot];
        ear_slot_status status;
        if (!part->used || !ear_part_status(engine, part, &status))
            continue;
        if (status.state != EAR_SLOT_WAITING && ear_part_wave_frame(engine, part) != part->offset &&
            !engine->plays.items[part->play].started)
            note_start(engine, part, part->born);
        if (status.state >= EAR_SLOT_FINISHED)
            note_end(engine, part, frame, status.state == EAR_SLOT_FINISHED);
    }
}

void ear_feedback_read(ear_engine *engine) {
    uint32_t lost = ear_mixer_read_status(engine->mixer)->events_lost;
    for (ear_mixer_event event; ear_mixer_next_event(engine->mixer, &event);)
        take_event(engine, &event);
    if (lost != engine->events_lost) {
        engine->events_lost = lost;
        reconcile(engine, ear_mixer_read_status(engine->mixer)->frame);
    }
}
