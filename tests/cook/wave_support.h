// What the tests of wave cooking share.
#ifndef EAR_TESTS_WAVE_SUPPORT_H
#define EAR_TESTS_WAVE_SUPPORT_H

#include "cook/audio/wave_cook.h"
#include "pack/wave_format.h"
#include "support/audio.h"

#include <sndfile.h>

typedef struct cooked {
    bool ok;
    ear_wave wave;
    test_log log;
} cooked;

// Cooks a copy of exactly that size, so that a sanitizer sees any read past it. Free the buffer.
static inline void cook_into(cooked *result, ear_buffer *out, const char *path, const void *bytes,
                             size_t size) {
    void *copy = malloc(EAR_MAX(size, 1));
    assert_non_null(copy);
    memcpy(copy, bytes, size);
    ear_report report = test_report(&result->log);
    result->ok = ear_cook_wave(out, path, copy, size, &report);
    free(copy);
    assert_int_equal(result->log.errors, !result->ok);
    assert_true(result->ok ? ear_wave_decode(&result->wave, out->data, out->size) : !out->size);
}

static inline cooked *cook_bytes(const char *path, const void *bytes, size_t size) {
    cooked *result = test_keep(1, sizeof *result);
    ear_buffer out = {0};
    cook_into(result, &out, path, bytes, size);
    if (result->ok)
        ear_wave_decode(&result->wave, memcpy(test_keep(out.size, 1), out.data, out.size),
                        out.size);
    ear_buffer_free(&out);
    return result;
}

static inline cooked *cook_file(const char *path) {
    size_t size;
    const char *bytes = test_read(path, &size);
    return cook_bytes(path, bytes, size);
}

static inline ear_wave without_warning(const cooked *result) {
    assert_string_equal(result->log.text, "");
    return result->wave;
}

static inline ear_wave cook_audio(test_audio audio) {
    audio_write("made.wav", audio);
    return without_warning(cook_file("made.wav"));
}

static inline float wave_value(const ear_wave *wave, int16_t sample) {
    return (float)sample * wave->scale / 32768;
}

static inline test_audio wave_channel(const ear_wave *wave, size_t channel) {
    test_audio audio = audio_silence(wave->frames, 1, 48000);
    for (size_t i = 0; i < wave->frames; i++)
        audio.samples[i] = wave_value(wave, wave->samples[channel * wave->frames + i]);
    return audio;
}

// Adds a chunk to the end of a WAV or AIFF file, or in front of the chunk named `before`.
static inline void insert_chunk(const char *path, const char *before, const char *name,
                                const void *content, size_t size, bool padded) {
    size_t old_size, added = 8 + size + (padded ? size % 2 : 0);
    const char *old = test_read(path, &old_size);
    size_t at = before ? 12 : old_size;
    while (before && memcmp(old + at, before, 4) != 0)
        at++;
    uint8_t *bytes = test_keep(old_size + added, 1);
    memcpy(bytes, old, at);
    memcpy(bytes + at, name, 4);
    memcpy(bytes + at + 8, content, size);
    memcpy(bytes + at + added, old + at, old_size - at);
    for (size_t i = 0; i < 4; i++) {
        size_t shift = 8 * (old[0] == 'F' ? 3 - i : i);
        bytes[4 + i] = (uint8_t)((old_size + added - 8) >> shift);
        bytes[at + 4 + i] = (uint8_t)(size >> shift);
    }
    test_write_bytes(path, bytes, old_size + added);
}

static inline void add_wav_loop(const char *path, uint32_t first, uint32_t last) {
    uint32_t sampler[15] = {[7] = 1, [11] = first, [12] = last};
    insert_chunk(path, NULL, "smpl", sampler, sizeof sampler, true);
}

#endif
