// Every gain between a voice's waves and the output, or why it is not playing.
#include "engine/account.h"

#include <stdio.h>
#include <string.h>

static void explain_node(ear_account *self, const ear_part *part, const ear_node *node) {
    static const char *const targets[] = {"gain_db", "pitch", "lowpass", "highpass", "fade"};
    const char *name = self->engine->store.assets.items[node->asset].name;
    const ear_sound *sound = &node->sound->sound;
    EAR_PUT_GAIN(self, !node->is_scatter, ear_db_to_gain(node->gain_db), "sound %s", name);
    for (size_t i = 0; i < sound->curves.count; i++) {
        const ear_curve *curve = &sound->curves.items[i];
        if (!ear_curve_drives(self->play, node, curve, part->node))
            continue;
        double input =
            ear_node_parameter(self->engine, self->play, part->node, curve->parameter, self->now)
                .number;
        double value = ear_curve_at(curve, input);
        EAR_PUT_GAIN(self, true, ear_curve_gain(curve, value), "curve of %s: %s %s gives %s %s",
                     name, curve->parameter, ear_rounded(input).text, targets[curve->target],
                     ear_rounded(value).text);
    }
}

static double fade_of(double share, bool equal_power) {
    return equal_power && share < 1 ? ear_sin_turns(share / 4) : share;
}

static void explain_voice(ear_account *self, const ear_part *part) {
    const ear_play_record *play = self->play;
    EAR_PUT_GAIN(self, true, ear_glide_value(&play->gain, self->now), "voice gain");
    int64_t risen_by = part->stop.ramp_frames ? EAR_MIN(self->now, part->stop.frame) : self->now;
    EAR_PUT_GAIN(self, false,
                 fade_of(ear_glide_value(&play->fade_in, risen_by - part->flight),
                         play->fades_at_equal_power),
                 "fade in");
    ear_glide out = {1, 0, part->stop.frame, part->stop.frame + part->stop.ramp_frames};
    if (part->stop.ramp_frames)
        EAR_PUT_GAIN(self, false, fade_of(ear_glide_value(&out, self->now), part->stop.equal_power),
                     "fade out");
}

static void explain_pan(ear_account *self, const ear_part *part) {
    float pan = ear_glide_value(&self->play->pan, self->now);
    ear_layout layout = ear_layout_in_use(self->engine);
    if (part->source.wave->channels > 1 || layout == EAR_LAYOUT_MONO || layout == EAR_LAYOUT_AMBIX)
        return;
    float gains[1][EAR_SPEAKER_LANES];
    ear_layout_spread(layout, part->source.wave, pan, gains);
    EAR_PUT_GAIN(self, true, self->engine->kernels->peak(gains[0], EAR_SPEAKER_LANES),
                 "pan %s, on the louder side", ear_rounded(pan).text);
}

static void explain_effects(ear_account *self, uint32_t bus) {
    static const char *const kinds[] = {"eq",     "compressor",  "delay",
                                        "reverb", "convolution", "custom"};
    const ear_mix *mix = &self->engine->mix;
    for (size_t i = 0; i < mix->effects.count; i++) {
        const ear_graph_effect *effect = &mix->effects.items[i].run;
        if (mix->effects.items[i].bus != bus || effect->retired)
            continue;
        double wet = effect->spec.wet;
        if (effect->spec.kind == EAR_EFFECT_COMPRESSOR)
            EAR_PUT_GAIN(self, true, 1 - wet + wet * ear_effect_gain(effect->effect),
                         "bus %s: compressor", mix->buses[bus].name);
        else
            ear_put_text(self->out, "    %10s  bus %s: %s, wet %s\n", "", mix->buses[bus].name,
                         kinds[effect->spec.kind], ear_rounded(wet).text);
    }
}

static void explain_ducks(ear_account *self, uint32_t bus, double gain) {
    const ear_mix_spec *mix = &self->engine->store.project.project.mix;
    const char *name = self->engine->mix.buses[bus].name;
    char others[EAR_NAME_MAX] = "";
    for (size_t i = 0; i < mix->ducks.count; i++)
        if (strcmp(mix->ducks.items[i].bus, name) == 0)
            snprintf(others + strlen(others), sizeof others - strlen(others), "%s%s",
                     others[0] ? " or " : " under ", mix->ducks.items[i].under);
    EAR_PUT_GAIN(self, false, gain, "bus %s: duck%s", name, others);
}

static void explain_bus(ear_account *self, uint32_t bus) {
    const ear_mix *mix = &self->engine->mix;
    const ear_bus_record *record = &mix->buses[bus];
    const ear_mixer_status *status = ear_mixer_read_status(self->engine->mixer);
    // Until a block has been mixed with this graph, the mixer has nothing to say of it.
    bool is_known = status->graph_serial == mix->graphs.items[mix->graphs.count - 1]->serial;
    double own = ear_db_to_gain(record->spec ? record->spec->gain_db : 0);
    double gain = is_known ? status->buses[bus].gain : ear_mix_gain(self->engine, bus);
    const char *snapshot = "being lifted";
    for (size_t i = 0; i < mix->snapshots.count; i++) {
        const ear_snapshot_bus *set =
            ear_snapshot_on_bus(self->engine, mix->snapshots.items[i].name, bus);
        snapshot = set && set->sets_gain ? mix->snapshots.items[i].name : snapshot;
    }
    explain_effects(self, bus);
    if (ear_mix_lowpass(self->engine, bus) < EAR_LOWPASS_OPEN)
        ear_put_text(self->out, "    %10s  bus %s: lowpass %s Hz\n", "", record->name,
                     ear_rounded(ear_mix_lowpass(self->engine, bus)).text);
    EAR_PUT_GAIN(self, true, own > 0 ? own : gain, "bus %s", record->name);
    if (own > 0 && gain != (float)own)
        EAR_PUT_GAIN(self, true, gain / own, "bus %s: snapshot %s", record->name, snapshot);
    explain_ducks(self, bus, is_known ? status->buses[bus].duck : 1);
    EAR_PUT_GAIN(self, false, record->volume, "bus %s: volume", record->name);
    for (size_t i = 0; record->spec && i < record->spec->sends.count; i++) {
        const ear_send_spec *send = &record->spec->sends.items[i];
        if (ear_mix_send(self->engine, bus, send) == 0)
            continue;
        ear_put_text(self->out, "    %10s  bus %s: also sent to %s at %s dB\n", "", record->name,
                     send->bus,
                     ear_rounded(ear_gain_to_db(ear_mix_send(self->engine, bus, send))).text);
    }
}

static const char *state_of(const ear_account *self, const ear_part *part) {
    ear_slot_status status;
    if (part->held)
        return self->play->wish.paused ? "paused" : "paused with its bus";
    if (part->born > self->now && !part->took_over)
        return part->born - part->flight > self->now ? "not yet started" : "on its way";
    if (!ear_part_status(self->engine, part, &status) || !ear_slot_is_virtual(status))
        return "playing";
    return status.state == EAR_SLOT_OUTRANKED ? "virtual, outranked in a full pool"
                                              : "virtual, since it is inaudible";
}

static void explain_part(ear_account *self, const ear_part *part) {
    const ear_play_record *play = self->play;
    ear_put_text(
        self->out, "  wave %s: %s, at %s s, pitch %s\n", part->wave ? part->wave->name : "(pushed)",
        state_of(self, part),
        ear_rounded((double)ear_part_wave_frame(self->engine, part) / part->source.wave->rate).text,
        ear_rounded(ear_part_pitch(part, play)).text);
    self->gain = 1;
    ear_sound rules = ear_node_rules(play, part->node);
    if (part->wave && ear_sound_has(&rules, EAR_SOUND_LOUDNESS))
        EAR_PUT_GAIN(self, true, ear_db_to_gain(ear_levelling_db(&rules, &part->wave->wave)),
                     "levelled from %s to %s LUFS",
                     ear_rounded(part->wave->wave.loudness_lufs).text,
                     ear_rounded(rules.loudness).text);
    EAR_EACH_ANCESTOR (node, play, part->node) {
        explain_node(self, part, node);
    }
    explain_voice(self, part);
    if (part->room.placed)
        ear_explain_place(self, part);
    else
        explain_pan(self, part);
    for (uint32_t bus = part->bus; bus != EAR_MASTER_BUS; bus = self->engine->mix.buses[bus].parent)
        explain_bus(self, bus);
    explain_bus(self, EAR_MASTER_BUS);
    const ear_mixer_status *status = ear_mixer_read_status(self->engine->mixer);
    EAR_PUT_GAIN(self, false, status->frame > 0 ? status->limiter_gain : 1, "limiter");
    ear_put_level(self, self->gain, "total");
}

static const char *meaning_of(const char *reason) {
    static const char *const meanings[][2] = {
        {"cooldown", "it came too soon after the sound's last play"},
        {"missing", "its sound is missing or broken; the log has the cause"},
        {"pool", "every voice was taken by stronger ones"},
        {"bus", "its bus was at its max_voices"},
        {"switch", "its switch has no case for the parameter's value"},
        {"stopped", "it was stopped"},
        {"stolen", "it gave way to another voice"},
        {"finished", "it played to its end"},
    };
    for (size_t i = 0; i < EAR_COUNT(meanings); i++)
        if (strcmp(meanings[i][0], reason) == 0)
            return meanings[i][1];
    return reason;
}

static void explain_ending(const ear_account *self, ear_voice voice) {
    for (size_t i = 0; voice && i < EAR_ENDINGS_KEPT; i++) {
        const ear_event *ending = &self->engine->endings[i];
        if (ending->voice != voice)
            continue;
        ear_put_text(self->out, "%s: %s at %s s (%s): %s\n", ending->sound,
                     ending->kind == EAR_EVENT_ENDED ? "ended" : "did not play",
                     ear_rounded(ear_frames_to_seconds(ending->frame)).text, ending->reason,
                     meaning_of(ending->reason));
        return;
    }
    ear_put_text(self->out, "no such voice: it ended long ago, or never was\n");
}

void ear_engine_explain(ear_engine *engine, ear_voice voice, ear_buffer *out) {
    ear_lock(engine->mutex);
    ear_account self = {engine, ear_play_find(engine, voice), ear_mixer_clock(engine->mixer), out,
                        1};
    if (!self.play) {
        explain_ending(&self, voice);
    } else if (self.play->phase != EAR_PLAY_ACTIVE) {
        ear_put_text(out, "%s: waiting for %s\n", self.play->wish.subject,
                     self.play->waiting_for ? self.play->waiting_for
                                            : "ear_update, or its start frame");
    } else {
        ear_put_text(out, "%s:%s\n", self.play->wish.subject,
                     self.play->first_part == EAR_NONE ? " between one shot and the next" : "");
        EAR_EACH_PART (part, engine, self.play) {
            explain_part(&self, part);
        }
    }
    ear_unlock(engine->mutex);
}

size_t ear_explain(ear_engine *engine, ear_voice voice, char *text, size_t capacity) {
    ear_buffer out = {.allocator = engine ? engine->allocator : NULL};
    if (engine)
        ear_engine_explain(engine, voice, &out);
    if (text && capacity > 0)
        snprintf(text, capacity, "%s", out.data ? (const char *)out.data : "");
    size_t length = out.size;
    ear_buffer_free(&out);
    return length;
}
