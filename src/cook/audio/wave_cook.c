#include "cook/audio/wave_cook.h"

#include "base/maths.h"
#include "cook/audio/loudness.h"
#include "cook/audio/resample.h"
#include "pack/wave_format.h"

#include <string.h>

// A wave at 48 kHz that is still in floats.
typedef struct float_wave {
    ear_signal body, seam;
} float_wave;

static void widen_range(const ear_signal *signal, float *lowest, float *highest) {
    float low = *lowest, high = *highest;
    for (size_t i = 0; i < signal->frames * signal->channels; i++) {
        low = EAR_MIN(low, signal->samples[i]);
        high = EAR_MAX(high, signal->samples[i]);
    }
    *lowest = low;
    *highest = high;
}

static bool is_on_16_bit_grid(const ear_signal *signal) {
    for (size_t i = 0; i < signal->frames * signal->channels; i++) {
        float steps = signal->samples[i] * 32768;
        if (steps != (float)(int64_t)steps)
            return false;
    }
    return true;
}

static float choose_scale(const float_wave *floats) {
    float lowest = 0, highest = 0;
    widen_range(&floats->body, &lowest, &highest);
    widen_range(&floats->seam, &lowest, &highest);
    return ear_wave_scale_for(lowest, highest,
                              is_on_16_bit_grid(&floats->body) && is_on_16_bit_grid(&floats->seam));
}

static void quantise(int16_t *out, const ear_signal *signal, float scale) {
    for (size_t channel = 0; signal->frames > 0 && channel < signal->channels; channel++)
        ear_wave_quantise(out + channel * signal->frames, signal->samples + channel, signal->frames,
                          signal->channels, scale);
}

// Fills in all of the wave but its samples, scale and levels. It may take the source's samples.
static bool convert(ear_wave *wave, float_wave *floats, ear_audio *source, ear_report *report) {
    const ear_signal *signal = &source->signal;
    bool is_resampled = signal->rate != EAR_SAMPLE_RATE;
    if (is_resampled && (!ear_resample_signal(&floats->body, source->allocator, signal, report) ||
                         !ear_make_seam(&floats->seam, source->allocator, signal, source->loop,
                                        &floats->body, report)))
        return false;
    ear_loudness loudness;
    if (!ear_measure_loudness(&loudness, source, is_resampled ? &floats->body : signal, report))
        return false;
    ear_loop loop = ear_resampled_loop(signal, source->loop);
    if (!is_resampled) {
        floats->body = *signal;
        source->signal.samples = NULL;
    }
    *wave = (ear_wave){
        .frames = (uint32_t)floats->body.frames,
        .rate = EAR_SAMPLE_RATE,
        .channels = signal->channels,
        .has_loop_points = source->has_loop_points,
        .loop_start = (uint32_t)loop.start,
        .loop_end = (uint32_t)loop.end,
        .seam_frames = (uint32_t)(floats->seam.frames / 2),
        .loudness_lufs = (float)loudness.lufs,
        .true_peak_db = (float)loudness.true_peak_db,
    };
    memcpy(wave->speakers, source->speakers, sizeof wave->speakers);
    return true;
}

static bool list_cues(ear_buffer *out, const ear_audio *source, uint32_t frames, const char *path,
                      ear_report *report) {
    for (size_t i = 0; i < source->cues.count; i++) {
        const ear_cue_point *cue = &source->cues.items[i];
        size_t frame = ear_resampled_frames(cue->frame, source->signal.rate);
        ear_put_u32(out, (uint32_t)EAR_MIN(frame, frames));
        if (cue->label)
            ear_put_text(out, "%s", cue->label);
        else
            ear_put_text(out, "%u", cue->id);
        ear_put_u8(out, 0);
    }
    if (out->size > EAR_WAVE_CUE_BYTES_MAX) {
        ear_warn(report, EAR_IN_FILE(path), "its cue points take over 16 MB, and are ignored");
        ear_buffer_clear(out);
    }
    return !out->failed || EAR_FAIL_MEMORY(report);
}

bool ear_cook_wave(ear_buffer *out, const char *path, const void *bytes, size_t size,
                   ear_report *report) {
    const ear_allocator *allocator = out->allocator;
    ear_audio source;
    if (!ear_audio_decode(&source, allocator, path, bytes, size, report))
        return false;
    // Each form is freed once the next is made, so that no more than two exist at a time.
    ear_wave wave;
    float_wave floats = {0};
    ear_buffer cues = {.allocator = allocator};
    bool ok = convert(&wave, &floats, &source, report) &&
              list_cues(&cues, &source, wave.frames, path, report);
    ear_audio_free(&source);

    int16_t *samples = NULL;
    if (ok) {
        samples = ear_alloc(allocator, floats.body.frames + floats.seam.frames,
                            wave.channels * sizeof *samples);
        ok = samples || EAR_FAIL_MEMORY(report);
    }
    if (ok) {
        int16_t *seam = samples + floats.body.frames * wave.channels;
        wave.scale = choose_scale(&floats);
        quantise(samples, &floats.body, wave.scale);
        quantise(seam, &floats.seam, wave.scale);
        wave.samples = samples;
        wave.seam = seam;
    }
    ear_free(allocator, floats.body.samples);
    ear_free(allocator, floats.seam.samples);

    if (ok) {
        wave.cues = cues.data;
        wave.cue_bytes = (uint32_t)cues.size;
        ear_wave_measure_levels(&wave);
        ear_wave_encode(out, &wave);
        ok = !out->failed || EAR_FAIL_MEMORY(report);
    }
    ear_free(allocator, samples);
    ear_buffer_free(&cues);
    return ok;
}
