// Carries out commands, each on its own frame.
#include "mixer/state.h"

#include "base/maths.h"

#include <string.h>

// The frame of this block on which a command acts; a block or more if it is not yet due.
static uint32_t offset_of(const ear_mixer *mixer, const ear_mixer_command *command) {
    return (uint32_t)EAR_CLAMP(command->frame - mixer->frame, 0, INT32_MAX);
}

static ear_mixer_voice *live_voice(ear_mixer *mixer, uint32_t slot, uint32_t serial) {
    ear_mixer_voice *voice = &mixer->voices[slot];
    return !ear_voice_has_ended(voice) && voice->serial == serial ? voice : NULL;
}

static void enlist(ear_mixer *mixer, ear_mixer_voice *voice, const ear_mixer_command *command) {
    voice->serial = command->serial;
    voice->bus = (uint8_t)command->bus;
    mixer->active[mixer->active_count++] = command->slot;
    mixer->placed_count += voice->placed != NULL;
    mixer->order_changed = mixer->pool_changed = true;
}

static ear_ramp *fade_for(ear_mixer_voice *voice, const ear_mixer_command *command) {
    return &voice->factors[command->equal_power ? EAR_FACTOR_CROSSFADE : EAR_FACTOR_FADE];
}

static void start(ear_mixer *mixer, const ear_mixer_command *command) {
    ear_mixer_voice *voice = &mixer->voices[command->slot];
    *voice = (ear_mixer_voice){
        .placed = command->start.placed,
        .ambix = command->start.ambix,
        .birth = mixer->births++,
        .phase = command->start.paused ? EAR_PHASE_HELD : EAR_PHASE_WAITING,
        .delay = command->start.delay + (command->start.paused ? 0 : offset_of(mixer, command)),
        .counts_laps = command->start.counts_laps,
        .punctual = command->start.punctual,
        .filters[1].highpass = true,
        .loops = command->start.loop,
        .priority = command->start.priority,
        .pan = ear_ramp_at(command->start.pan),
        .factors[EAR_FACTOR_GAIN] = ear_ramp_at(command->start.gain),
        .factors[EAR_FACTOR_CURVE] = ear_ramp_at(command->start.curve_gain),
        .factors[EAR_FACTOR_FADE] = ear_ramp_at(1),
        .factors[EAR_FACTOR_CROSSFADE] = ear_ramp_at(1),
        .factors[EAR_FACTOR_PAUSE] = ear_ramp_at(1),
        .factors[EAR_FACTOR_SUPPLY] = ear_ramp_at(1),
    };
    ear_ramp *fade = fade_for(voice, command);
    *fade = ear_ramp_at(command->start.fade_from);
    ear_ramp_to(fade, 1, command->ramp_frames);
    ear_cutoff_to(&voice->filters[0], command->start.lowpass, 0);
    ear_cutoff_to(&voice->filters[1], command->start.highpass, 0);
    ear_voice_attach(voice, command->start.source, (uint64_t)command->start.offset << 32);
    voice->step = voice->target_step = ear_voice_step_for(voice, command->start.pitch);
    if (voice->placed)
        voice->placed->course.pitch = ear_ramp_at(command->start.pitch);
    enlist(mixer, voice, command);
}

// It begins as a new voice would: after its delay, and faded in only from the middle of its wave.
static void wait_again(ear_mixer_voice *voice, const ear_mixer_command *command) {
    ear_ramp *fade = &voice->factors[EAR_FACTOR_FADE];
    voice->begun = false;
    voice->delay = command->hand_over.delay;
    if (voice->phase != EAR_PHASE_HELD)
        voice->phase = EAR_PHASE_WAITING;
    if (voice->delay == 0 && fade->frames_left == 0) {
        *fade = ear_ramp_at(0);
        ear_ramp_to(fade, 1, command->ramp_frames);
    }
}

static void hand_over(ear_mixer *mixer, const ear_mixer_command *command, uint32_t offset) {
    ear_mixer_voice *old =
        live_voice(mixer, command->hand_over.from_slot, command->hand_over.from_serial);
    ear_mixer_voice *voice = &mixer->voices[command->slot];
    if (old)
        ear_voice_advance(mixer, old, offset);
    if (!old || ear_voice_has_ended(old)) {
        *voice = (ear_mixer_voice){.serial = command->serial, .cursor = offset};
        ear_voice_end(mixer, voice, true);
        return;
    }
    *voice = *old;
    voice->placed = command->hand_over.placed;
    if (voice->placed)
        voice->placed->course = old->placed->course;
    voice->ambix = command->hand_over.ambix;
    voice->loops = command->hand_over.loop;
    voice->has_wrapped &= voice->loops;
    voice->priority = command->hand_over.priority;
    bool seeks = command->hand_over.seeks;
    if (seeks)
        voice->laps = voice->pause_laps = 0;
    ear_voice_attach(voice, command->hand_over.source,
                     seeks ? (uint64_t)command->hand_over.offset << 32 : old->position);
    if (seeks) {
        voice->pause_position = voice->position;
        voice->pause_had_wrapped = voice->has_wrapped;
    }
    enlist(mixer, voice, command);
    old->leaving = true;
    bool sounding = ear_voice_is_sounding(old);
    if (sounding)
        ear_ramp_to(&old->factors[EAR_FACTOR_PRESENCE], 0, command->ramp_frames);
    else
        ear_voice_end(mixer, old, false);
    if (seeks &&
        (!voice->begun || (command->hand_over.delay > 0 && voice->phase == EAR_PHASE_PLAYING))) {
        wait_again(voice, command);
    } else if (sounding) {
        ear_bus_note_onset(mixer, voice->bus, mixer->frame + offset);
        voice->factors[EAR_FACTOR_PRESENCE] = ear_ramp_at(0);
        ear_ramp_to(&voice->factors[EAR_FACTOR_PRESENCE], voice->in_pool ? 1 : 0,
                    command->ramp_frames);
    }
}

static void stop(ear_mixer *mixer, ear_mixer_voice *voice, const ear_mixer_command *command) {
    ear_ramp *fade = fade_for(voice, command);
    if (!ear_voice_is_moving(voice)) {
        ear_voice_end(mixer, voice, false);
        return;
    }
    // A second stop can hurry the first, but not draw it out.
    // A fade-in stops where it is, since a voice that is stopping must not grow.
    for (ear_ramp *in = &voice->factors[EAR_FACTOR_FADE];
         in <= &voice->factors[EAR_FACTOR_CROSSFADE]; in++)
        if (in->target > 0)
            *in = ear_ramp_at(EAR_MAX(ear_ramp_value(in), 1e-6F));
    if (fade->target > 0 || command->ramp_frames < fade->frames_left)
        ear_ramp_to(fade, 0, command->ramp_frames);
    voice->phase = EAR_PHASE_STOPPING;
    voice->stopped = true;
}

static void pause_voice(ear_mixer_voice *voice, const ear_mixer_command *command) {
    if (voice->phase == EAR_PHASE_WAITING) {
        voice->phase = EAR_PHASE_HELD;
    } else if (voice->phase == EAR_PHASE_PAUSING) {
        if (command->ramp_frames < voice->factors[EAR_FACTOR_PAUSE].frames_left)
            ear_ramp_to(&voice->factors[EAR_FACTOR_PAUSE], 0, command->ramp_frames);
    } else if (voice->phase != EAR_PHASE_HELD) {
        ear_ramp_to(&voice->factors[EAR_FACTOR_PAUSE], 0, command->ramp_frames);
        voice->phase = EAR_PHASE_PAUSING;
        voice->rewinds = command->declick;
        voice->pause_laps = voice->laps;
        voice->pause_position = voice->position;
        voice->pause_had_wrapped = voice->has_wrapped;
    }
}

static void resume(ear_mixer *mixer, ear_mixer_voice *voice, const ear_mixer_command *command) {
    if (voice->phase != EAR_PHASE_PAUSING && voice->phase != EAR_PHASE_HELD)
        return;
    voice->phase = voice->begun ? EAR_PHASE_PLAYING : EAR_PHASE_WAITING;
    if (voice->stopped)
        voice->phase = EAR_PHASE_STOPPING;
    if (!voice->begun && command->declick)
        return;
    if (!voice->begun)
        voice->factors[EAR_FACTOR_PAUSE] = ear_ramp_at(0);
    ear_ramp_to(&voice->factors[EAR_FACTOR_PAUSE], 1, command->ramp_frames);
    ear_bus_note_onset(mixer, voice->bus, mixer->frame + voice->cursor);
}

static void set_pitch(const ear_mixer *mixer, ear_mixer_voice *voice, float pitch,
                      uint32_t frames) {
    if (!voice->placed) {
        ear_voice_glide(voice, pitch, frames);
        return;
    }
    ear_ramp_to(&voice->placed->course.pitch, pitch, frames);
    ear_voice_aim(mixer, voice);
}

static void change_voice(ear_mixer *mixer, const ear_mixer_command *command, uint32_t offset) {
    ear_mixer_voice *voice = live_voice(mixer, command->slot, command->serial);
    if (voice)
        ear_voice_advance(mixer, voice, offset);
    if (!voice || ear_voice_has_ended(voice))
        return;
    voice->coming_gain = voice->coming_curve_gain = 0;
    uint32_t frames = command->declick && !ear_voice_is_moving(voice) ? 0 : command->ramp_frames;
    if (command->op == EAR_OP_STOP)
        stop(mixer, voice, command);
    else if (command->op == EAR_OP_PAUSE)
        pause_voice(voice, command);
    else if (command->op == EAR_OP_RESUME)
        resume(mixer, voice, command);
    else if (command->op == EAR_OP_GAIN)
        ear_ramp_to(&voice->factors[EAR_FACTOR_GAIN], command->value, frames);
    else if (command->op == EAR_OP_CURVE_GAIN)
        ear_ramp_to(&voice->factors[EAR_FACTOR_CURVE], command->value, frames);
    else if (command->op == EAR_OP_LOWPASS || command->op == EAR_OP_HIGHPASS)
        ear_cutoff_to(&voice->filters[command->op == EAR_OP_HIGHPASS], command->value, frames);
    else if (command->op == EAR_OP_NUDGE)
        ear_voice_nudge(voice, (int32_t)command->value);
    else if (command->op == EAR_OP_PITCH)
        set_pitch(mixer, voice, command->value, frames);
    else
        ear_ramp_to(&voice->pan, command->value, frames);
}

static void carry_out(ear_mixer *mixer, const ear_mixer_command *command) {
    uint32_t offset = offset_of(mixer, command);
    switch (command->op) {
    case EAR_OP_HAND_OVER:
        hand_over(mixer, command, offset);
        break;
    case EAR_OP_BUS_VOLUME:
    case EAR_OP_BUS_GAIN:
    case EAR_OP_BUS_LOWPASS:
    case EAR_OP_BUS_SEND:
        ear_bus_change(mixer, command, offset);
        break;
    case EAR_OP_LIMITER_CEILING:
        ear_limiter_set_ceiling(&mixer->limiter, command->value);
        break;
    case EAR_OP_LIMITER_RELEASE:
        ear_limiter_set_release(&mixer->limiter, command->value);
        break;
    case EAR_OP_INAUDIBLE_GAIN:
        mixer->inaudible_gain = command->value;
        mixer->pool_changed = true;
        break;
    default:
        change_voice(mixer, command, offset);
        break;
    }
}

// The voice that an order will act on, as it is now: the one that will hand over, if need be.
static ear_mixer_voice *voice_to_be(ear_mixer *mixer, uint32_t slot, uint32_t serial) {
    const ear_mixer_voice *vacant = &mixer->voices[slot];
    if (vacant->phase == EAR_PHASE_FREE && vacant->coming_serial == serial)
        return &mixer->voices[vacant->forebear];
    return live_voice(mixer, slot, serial);
}

static void foresee_hand_over(ear_mixer *mixer, const ear_mixer_command *command) {
    ear_mixer_voice *old =
        voice_to_be(mixer, command->hand_over.from_slot, command->hand_over.from_serial);
    if (!old)
        return;
    // A layer that is waiting may be sent straight to its place.
    if (command->hand_over.seeks && !old->begun)
        old->will_resume = true;
    mixer->voices[command->slot].forebear = ear_slot_of(mixer, old);
    mixer->voices[command->slot].coming_serial = command->serial;
    old->coming_audibility = EAR_MAX(old->coming_audibility, mixer->buses[command->bus].audibility);

    mixer->pool_changed = true;
}

// Tells the pool what will change part of the way through the block.
static void foresee(ear_mixer *mixer, const ear_mixer_command *command) {
    if (command->op == EAR_OP_BUS_VOLUME || command->op == EAR_OP_BUS_GAIN) {
        ear_mixer_bus *bus = &mixer->buses[command->bus];
        float *coming = command->op == EAR_OP_BUS_VOLUME ? &bus->coming_volume : &bus->coming_gain;
        *coming = EAR_MAX(*coming, command->value);
        mixer->pool_changed = true;
    } else if (command->op == EAR_OP_HAND_OVER) {
        foresee_hand_over(mixer, command);
    }
    bool sets_gain = command->op == EAR_OP_GAIN || command->op == EAR_OP_CURVE_GAIN;
    if (command->op != EAR_OP_RESUME && !sets_gain && command->op != EAR_OP_STOP)
        return;
    ear_mixer_voice *voice = voice_to_be(mixer, command->slot, command->serial);
    if (!voice)
        return;
    float *coming = command->op == EAR_OP_GAIN ? &voice->coming_gain : &voice->coming_curve_gain;
    if (sets_gain)
        *coming = EAR_MAX(*coming, command->value);
    voice->will_resume |= command->op == EAR_OP_RESUME;
    voice->going |=
        command->op == EAR_OP_STOP && voice->begun && command->ramp_frames <= 2 * EAR_BLOCK;
    mixer->pool_changed |= !sets_gain || !voice->in_pool || mixer->pool_contested;
}

// These hold for whole blocks, so they act from the start of the one that they fall in.
static bool change_space(ear_mixer *mixer, const ear_mixer_command *command) {
    if (command->op == EAR_OP_LAYOUT)
        mixer->stage.wanted = (ear_layout)command->value;
    else if (command->op == EAR_OP_DIRECT_VOICES)
        mixer->direct_voices = (uint32_t)command->value;
    else if (command->op == EAR_OP_DOPPLER)
        mixer->doppler = command->value;
    else if (command->op == EAR_OP_AIR)
        mixer->air_share = command->value;
    else
        return false;
    mixer->pool_changed = true;
    return true;
}

// A start takes its slot on arrival and waits there, so that later commands can find it.
static void take_in(ear_mixer *mixer) {
    uint32_t first = mixer->pending_count;
    uint32_t end = first + ear_ring_take(&mixer->commands, mixer->pending + first,
                                         mixer->pending_capacity - first);
    for (uint32_t i = first; i < end; i++)
        if (mixer->pending[i].op == EAR_OP_START)
            start(mixer, &mixer->pending[i]);
        else if (mixer->pending[i].op == EAR_OP_GRAPH)
            ear_mixer_swap_graph(mixer, &mixer->pending[i]);
        else
            mixer->pending[mixer->pending_count++] = mixer->pending[i];
}

// A counting sort by frame, which keeps the order of arrival within one.
static uint32_t list_due(ear_mixer *mixer) {
    uint32_t places[EAR_BLOCK + 1] = {0};
    for (uint32_t i = 0; i < mixer->pending_count; i++)
        if (offset_of(mixer, &mixer->pending[i]) < EAR_BLOCK)
            places[offset_of(mixer, &mixer->pending[i]) + 1]++;
    for (uint32_t offset = 0; offset < EAR_BLOCK; offset++)
        places[offset + 1] += places[offset];
    for (uint32_t i = 0; i < mixer->pending_count; i++)
        if (offset_of(mixer, &mixer->pending[i]) < EAR_BLOCK)
            mixer->due[places[offset_of(mixer, &mixer->pending[i])]++] = i;
    return places[EAR_BLOCK];
}

void ear_mixer_run_commands(ear_mixer *mixer) {
    take_in(mixer);
    uint32_t due_count = mixer->pending_count ? list_due(mixer) : 0;
    uint32_t timed_count = 0;
    for (uint32_t i = 0; i < due_count; i++) {
        if (change_space(mixer, &mixer->pending[mixer->due[i]]))
            continue;
        foresee(mixer, &mixer->pending[mixer->due[i]]);
        mixer->due[timed_count++] = mixer->due[i];
    }
    ear_stage_begin_block(mixer);
    ear_mixer_locate_voices(mixer);
    ear_mixer_fill_pool(mixer);
    for (uint32_t i = 0; i < timed_count; i++)
        carry_out(mixer, &mixer->pending[mixer->due[i]]);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < mixer->pending_count; i++)
        if (offset_of(mixer, &mixer->pending[i]) >= EAR_BLOCK)
            mixer->pending[kept++] = mixer->pending[i];
    mixer->pending_count = kept;
}
