#include "assets/procedural.h"

#include "base/cpu.h"
#include "base/maths.h"
#include "base/memory.h"
#include "synth/foley.h"
#include "synth/synthesizer.h"
#include "synth/upsample.h"

#include <stdio.h>

#define BUILT_IN_DETUNING 0.03F // so that a few variants do not sound like a few

// Frees the samples, which may be null for want of memory.
static ear_blob *quantise(const ear_allocator *allocator, float *samples, ear_wave *wave,
                          ear_report *report) {
    ear_buffer buffer = {.allocator = allocator, .failed = !samples};
    int16_t *out = samples ? ear_put_zeros(&buffer, wave->frames * sizeof *out) : NULL;
    if (out) {
        float lowest = 0, highest = 0;
        for (size_t i = 0; i < wave->frames; i++) {
            lowest = EAR_MIN(lowest, samples[i]);
            highest = EAR_MAX(highest, samples[i]);
        }
        wave->scale = ear_wave_scale_for(lowest, highest, false);
        ear_wave_quantise(out, samples, wave->frames, 1, wave->scale);
        wave->samples = out;
        wave->loop_end = wave->frames;
        ear_default_speakers(1, wave->speakers);
    }
    ear_free(allocator, samples);
    return ear_blob_from_buffer(&buffer, report);
}

ear_blob *ear_procedural_wave(const ear_allocator *allocator, const ear_cooked_sfx *cooked,
                              ear_wave *wave, ear_report *report) {
    *wave = (ear_wave){.rate = EAR_SAMPLE_RATE,
                       .channels = 1,
                       .loudness_lufs = cooked->loudness_lufs,
                       .true_peak_db = cooked->true_peak_db};
    uint64_t host_mode = ear_float_mode_enter();
    uint32_t frames;
    float *own = ear_sfx_synthesize(allocator, &cooked->sfx, &frames);
    float *samples = own ? ear_upsample(allocator, own, frames, &wave->frames) : NULL;
    ear_free(allocator, own);
    ear_blob *blob = quantise(allocator, samples, wave, report);
    wave->scale *= EAR_SFX_EXPORT_SCALE / 32768.0F;
    if (blob)
        ear_wave_measure_levels(wave);
    ear_float_mode_leave(host_mode);
    return blob;
}

static ear_loaded_wave *foley_wave(ear_wave_cache *waves, ear_foley foley, ear_surface_kind surface,
                                   uint32_t variant, ear_report *report) {
    char name[EAR_NAME_MAX];
    snprintf(name, sizeof name, EAR_BUILT_IN_PREFIX "%s",
             ear_name_foley(foley, surface, ear_foley_variants(foley) > 1 ? variant + 1 : 0).text);
    ear_loaded_wave draft = {.name = name,
                             .wave = {.rate = EAR_SAMPLE_RATE,
                                      .channels = 1,
                                      .loudness_lufs = EAR_SILENT_DB,
                                      .true_peak_db = EAR_SILENT_DB}};
    uint64_t host_mode = ear_float_mode_enter();
    float *samples =
        ear_foley_render(waves->allocator, foley, surface, variant, &draft.wave.frames);
    draft.blob = quantise(waves->allocator, samples, &draft.wave, report);
    if (draft.blob)
        ear_wave_measure_levels(&draft.wave);
    ear_float_mode_leave(host_mode);
    return draft.blob ? ear_wave_cache_add(waves, NULL, draft) : NULL;
}

bool ear_make_built_in(ear_loaded_sound *loaded, ear_wave_cache *waves, ear_foley foley,
                       ear_surface_kind surface, ear_report *report) {
    loaded->is_built_in = true;
    loaded->sound.loop = foley == EAR_FOLEY_SCRAPE || foley == EAR_FOLEY_WIND;
    if (!loaded->sound.loop) {
        loaded->sound.pitch[0] = 1 - BUILT_IN_DETUNING;
        loaded->sound.pitch[1] = 1 + BUILT_IN_DETUNING;
        loaded->sound.given |= EAR_BIT(EAR_SOUND_PITCH);
    }
    for (uint32_t variant = 0; variant < ear_foley_variants(foley); variant++)
        if (!ear_loaded_sound_add_wave(loaded, foley_wave(waves, foley, surface, variant, report)))
            return false;
    return true;
}
