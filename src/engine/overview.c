#include "engine/overview.h"

#include "engine/state.h"
#include "output/fold.h"

#include <string.h>

static ear_attachment swap_attachment(ear_engine *engine, ear_attachment attachment) {
    ear_lock(engine->mutex);
    ear_lock(engine->log_mutex);
    ear_attachment old = engine->attachment;
    if (!old.close || !attachment.close)
        engine->attachment = attachment;
    ear_unlock(engine->log_mutex);
    ear_unlock(engine->mutex);
    return old;
}

bool ear_engine_attach(ear_engine *engine, ear_attachment attachment) {
    return swap_attachment(engine, attachment).close == NULL;
}

void ear_engine_detach(ear_engine *engine) {
    ear_attachment old = swap_attachment(engine, (ear_attachment){0});
    if (old.close)
        old.close(old.user);
}

const ear_monitor *ear_engine_monitor(ear_engine *engine) {
    ear_fold fold;
    ear_fold_init(&fold, (ear_mix_format){engine->layout, false}, 2);
    ear_lock(engine->mutex);
    if (!engine->monitor &&
        (engine->monitor = ear_alloc(engine->allocator, 1, sizeof *engine->monitor)) != NULL) {
        memcpy(engine->monitor->gains, fold.gains, sizeof engine->monitor->gains);
        ear_mixer_set_monitor(engine->mixer, engine->monitor);
    }
    const ear_monitor *monitor = engine->monitor;
    ear_unlock(engine->mutex);
    return monitor;
}

size_t ear_engine_waiting_commands(ear_engine *engine) {
    ear_lock(engine->mutex);
    size_t count = engine->submitted.count + engine->timeline.count;
    ear_unlock(engine->mutex);
    return count;
}

static bool copy_buses(ear_engine *engine, ear_overview *overview) {
    const ear_mix *mix = &engine->mix;
    const ear_mixer_status *status = ear_mixer_read_status(engine->mixer);
    bool is_known = status->graph_serial == mix->graphs.items[mix->graphs.count - 1]->serial;
    overview->buses.count = 0;
    for (uint32_t i = 0; i < mix->bus_count; i++) {
        const ear_bus_record *record = &mix->buses[i];
        ear_bus_overview bus = {
            .name = record->name,
            .parent = i == EAR_MASTER_BUS ? NULL : mix->buses[record->parent].name,
            .volume = (float)record->volume,
            .own_gain_db = record->spec ? record->spec->gain_db : 0,
            .gain = is_known ? status->buses[i].gain : ear_mix_gain(engine, i),
            .duck = is_known ? status->buses[i].duck : 1,
            .peak = status->buses[i].peak,
            .lowpass = ear_mix_lowpass(engine, i),
            .paused = record->paused,
        };
        if (!record->gone && !EAR_ARRAY_PUSH(engine->allocator, overview->buses, bus))
            return false;
    }
    return true;
}

static bool copy_controls(ear_engine *engine, ear_overview *overview, int64_t now) {
    overview->snapshots.count = overview->parameters.count = 0;
    for (size_t i = 0; i < engine->mix.snapshots.count; i++)
        if (!EAR_ARRAY_PUSH(engine->allocator, overview->snapshots, engine->mix.snapshots.items[i]))
            return false;
    for (size_t i = 0; i < engine->parameter_names.texts.count; i++) {
        const ear_global_parameter *global = &engine->parameters.items[i];
        ear_parameter_value value = {engine->parameter_names.texts.items[i], global->text,
                                     ear_glide_value(&global->number, now)};
        if (!EAR_ARRAY_PUSH(engine->allocator, overview->parameters, value))
            return false;
    }
    return true;
}

static void weigh_part(ear_engine *engine, const ear_play_record *play, const ear_part *part,
                       const ear_listening *listening, ear_voice_overview *voice) {
    float gain = part->strength * (part->driven ? part->drive.gain : 1);
    ear_path path = {0};
    const ear_spot *spot = part->room.placed ? &part->room.placed->spot : NULL;
    if (spot) {
        ear_path_find(&path, spot, &engine->space.emitters.items[spot->emitter].motion, listening);
        gain *= path.law_gain * path.cone_gain * (part->indoors ? part->passage : 1);
    }
    if (voice->bus && gain <= voice->gain)
        return;
    const ear_wave *wave = part->source.wave;
    voice->bus = engine->mix.buses[part->bus].name;
    voice->gain = gain;
    voice->pitch = ear_part_pitch(part, play);
    voice->seconds = (float)ear_part_wave_frame(engine, part) / (float)wave->rate;
    voice->length =
        part->wave && !part->loops ? (float)part->wave->wave.frames / (float)wave->rate : 0;
    voice->is_placed = spot != NULL;
    voice->distance = path.distance;
    if (spot)
        voice->position = ear_spot_position(engine, spot, listening->frame);
}

// A sound that scatters has no wave between its shots, and each of those may be some way off.
static void place_at_emitter(const ear_engine *engine, uint32_t emitter,
                             const ear_listening *listening, ear_voice_overview *voice) {
    voice->position = ear_spot_position(engine, &(ear_spot){.emitter = emitter}, listening->frame);
    if (!voice->is_placed)
        voice->distance = (float)ear_vector_distance(voice->position, listening->at.position);
    voice->is_placed = true;
}

static bool copy_voices(ear_engine *engine, ear_overview *overview,
                        const ear_listening *listening) {
    overview->voices.count = 0;
    EAR_EACH_PLAY (play, engine) {
        ear_voice_overview voice = {
            .id = play->id, .sound = play->wish.subject, .state = ear_play_state(engine, play)};
        EAR_EACH_PART (part, engine, play) {
            weigh_part(engine, play, part, listening, &voice);
        }
        if (play->emitter != EAR_NONE)
            place_at_emitter(engine, play->emitter, listening, &voice);
        if (!voice.bus && play->phase == EAR_PLAY_ACTIVE)
            voice.bus = engine->mix.buses[play->bus].name;
        if (voice.state != EAR_VOICE_STOPPED &&
            !EAR_ARRAY_PUSH(engine->allocator, overview->voices, voice))
            return false;
    }
    return true;
}

bool ear_engine_overview(ear_engine *engine, ear_overview *overview, bool with_voices) {
    ear_lock(engine->mutex);
    ear_listening listening = ear_engine_listening(engine, ear_mixer_clock(engine->mixer));
    overview->listener = listening.at.position;
    overview->facing = ear_vector_scale(listening.basis.back, -1);
    overview->project = engine->project_changes;
    bool copied = copy_buses(engine, overview) &&
                  copy_controls(engine, overview, listening.frame) &&
                  (!with_voices || copy_voices(engine, overview, &listening));
    ear_unlock(engine->mutex);
    return copied;
}

void ear_overview_free(ear_engine *engine, ear_overview *overview) {
    ear_free(engine->allocator, overview->buses.items);
    ear_free(engine->allocator, overview->snapshots.items);
    ear_free(engine->allocator, overview->parameters.items);
    ear_free(engine->allocator, overview->voices.items);
}

void ear_engine_visit_project(ear_engine *engine,
                              void (*visit)(void *user, const ear_project *project), void *user) {
    ear_lock(engine->mutex);
    visit(user, &engine->store.project.project);
    ear_unlock(engine->mutex);
}
