#include "assets/procedural.h"

#include "base/cpu.h"
#include "base/maths.h"
#include "base/memory.h"
#include "synth/synthesizer.h"
#include "synth/upsample.h"

static void fill(ear_wave *wave, int16_t *out, const float *samples) {
    float lowest = 0, highest = 0;
    for (size_t i = 0; i < wave->frames; i++) {
        lowest = EAR_MIN(lowest, samples[i]);
        highest = EAR_MAX(highest, samples[i]);
    }
    float scale = ear_wave_scale_for(lowest, highest, false);
    ear_wave_quantise(out, samples, wave->frames, 1, scale);
    wave->scale = scale * (EAR_SFX_EXPORT_SCALE / 32768.0F);
    wave->samples = out;
    wave->loop_end = wave->frames;
    ear_default_speakers(1, wave->speakers);
    ear_wave_measure_levels(wave);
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
    ear_buffer buffer = {.allocator = allocator, .failed = !samples};
    int16_t *out = samples ? ear_put_zeros(&buffer, wave->frames * sizeof *out) : NULL;
    if (out)
        fill(wave, out, samples);
    ear_free(allocator, samples);
    ear_float_mode_leave(host_mode);
    return ear_blob_from_buffer(&buffer, report);
}
