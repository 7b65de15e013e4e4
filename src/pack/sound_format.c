#include "pack/sound_format.h"

#include "pack/key_format.h"

void ear_sound_encode(ear_buffer *out, const ear_sound *sound) {
    ear_put_string(out, sound->document);
    ear_keys_encode(out, ear_sound_keys, sound, sound->given);
    ear_put_u32(out, (uint32_t)sound->waves.count);
    for (size_t i = 0; i < sound->waves.count; i++) {
        ear_put_string(out, sound->waves.items[i].file);
        ear_put_u32(out, (uint32_t)sound->waves.items[i].line);
    }
}

ear_result ear_sound_decode(const ear_allocator *allocator, ear_sound *sound, const void *bytes,
                            size_t size) {
    ear_cursor in = {.data = bytes, .size = size};
    *sound = ear_sound_defaults();
    sound->document = ear_get_string(&in);
    sound->given = ear_keys_decode(&in, ear_sound_keys, sound);
    for (uint32_t left = ear_get_count(&in, 5); left > 0; left--) {
        ear_sound_wave wave = {.file = ear_get_string(&in)};
        wave.line = (int32_t)(ear_get_u32(&in) & INT32_MAX);
        if (!EAR_ARRAY_PUSH(allocator, sound->waves, wave))
            return EAR_ERROR_MEMORY;
    }
    bool whole = !in.failed && in.offset == size && sound->waves.count >= 1 &&
                 sound->waves.count <= EAR_SOUND_WAVES_MAX;
    return whole ? EAR_OK : EAR_ERROR_FORMAT;
}
