#include "pack/wave_format.h"

#include "base/maths.h"

#include <string.h>

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "Samples are played where they lie, so the CPU must be little-endian."
#endif

enum {
    HAS_LOOP_POINTS = 1,
    FLAG_BITS = 8 // the length of the cues shares their word
};

static uint64_t sample_bytes(const ear_wave *wave, uint64_t frames) {
    return frames * wave->channels * sizeof(int16_t);
}

void ear_wave_encode_header(ear_buffer *out, const ear_wave *wave) {
    ear_put_u32(out, wave->frames);
    ear_put_u32(out, wave->rate);
    ear_put_u32(out, wave->channels);
    ear_put_u32(out, wave->cue_bytes << FLAG_BITS | (wave->has_loop_points ? HAS_LOOP_POINTS : 0));
    ear_put_u32(out, wave->loop_start);
    ear_put_u32(out, wave->loop_end);
    ear_put_u32(out, wave->seam_frames);
    ear_put_f32(out, wave->scale);
    ear_put_f32(out, wave->loudness_lufs);
    ear_put_f32(out, wave->true_peak_db);
    ear_put_bytes(out, wave->speakers, EAR_SPEAKER_CHANNELS_MAX);
    ear_put_bytes(out, wave->levels, sizeof wave->levels);
}

void ear_wave_encode(ear_buffer *out, const ear_wave *wave) {
    ear_wave_encode_header(out, wave);
    size_t body = (size_t)sample_bytes(wave, wave->frames);
    size_t seam = (size_t)sample_bytes(wave, 2 * (uint64_t)wave->seam_frames);
    uint8_t *room = ear_put_zeros(out, body + seam);
    if (room)
        memcpy(room, wave->samples, body);
    if (room && seam > 0)
        memcpy(room + body, wave->seam, seam);
    ear_put_bytes(out, wave->cues, wave->cue_bytes);
}

// Only eight are stored, since a wave of more channels is ambisonic in all of them.
static void decode_speakers(ear_wave *wave, ear_cursor *in) {
    bool is_ambisonic = wave->channels > EAR_SPEAKER_CHANNELS_MAX;
    for (size_t i = 0; i < EAR_SPEAKER_CHANNELS_MAX; i++) {
        wave->speakers[i] = ear_get_u8(in);
        in->failed |= wave->speakers[i] >= EAR_SPEAKER_COUNT ||
                      (wave->speakers[i] == EAR_SPEAKER_AMBISONIC) != is_ambisonic;
    }
    if (is_ambisonic)
        ear_default_speakers(EAR_MIN(wave->channels, EAR_CHANNELS_MAX), wave->speakers);
}

static bool is_consistent(const ear_wave *wave) {
    return wave->frames <= EAR_WAVE_FRAMES_MAX && wave->rate == EAR_SAMPLE_RATE &&
           ear_is_channel_count(wave->channels) && wave->loop_start < wave->loop_end &&
           wave->loop_end <= wave->frames && wave->seam_frames <= EAR_SEAM_FRAMES_MAX &&
           wave->seam_frames <= (wave->loop_end - wave->loop_start) / 2 && wave->scale >= 1e-7F &&
           wave->scale <= 1e7F;
}

bool ear_wave_decode_header(ear_wave *wave, ear_cursor *in) {
    *wave = (ear_wave){0};
    wave->frames = ear_get_u32(in);
    wave->rate = ear_get_u32(in);
    wave->channels = ear_get_u32(in);
    uint32_t flags = ear_get_u32(in);
    wave->has_loop_points = flags & HAS_LOOP_POINTS;
    wave->cue_bytes = flags >> FLAG_BITS;
    wave->loop_start = ear_get_u32(in);
    wave->loop_end = ear_get_u32(in);
    wave->seam_frames = ear_get_u32(in);
    wave->scale = ear_get_f32(in);
    wave->loudness_lufs = ear_get_f32(in);
    wave->true_peak_db = ear_get_f32(in);
    decode_speakers(wave, in);
    for (size_t i = 0; i < EAR_LEVEL_STEPS; i++)
        wave->levels[i] = ear_get_u8(in);
    return !in->failed && is_consistent(wave);
}

bool ear_wave_cues_are_valid(const ear_wave *wave) {
    ear_cursor in = {.data = wave->cues, .size = wave->cue_bytes};
    for (uint32_t last = 0; in.offset < in.size;) {
        uint32_t frame = ear_get_u32(&in);
        if (!ear_get_string(&in)[0] || frame < last || frame > wave->frames)
            return false;
        last = frame;
    }
    return true;
}

bool ear_wave_decode(ear_wave *wave, const void *bytes, size_t size) {
    ear_cursor in = {.data = bytes, .size = size};
    if (!ear_wave_decode_header(wave, &in) ||
        size - in.offset !=
            sample_bytes(wave, wave->frames + 2 * (uint64_t)wave->seam_frames) + wave->cue_bytes)
        return false;
    wave->samples = ear_get_bytes(&in, size - in.offset - wave->cue_bytes);
    wave->seam = wave->samples + (size_t)wave->frames * wave->channels;
    wave->cues = ear_get_bytes(&in, wave->cue_bytes);
    return ear_wave_cues_are_valid(wave);
}
