#include "pack/sound_format.h"

#include "pack/key_format.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void ear_sound_encode(ear_buffer *out, const ear_sound *sound) {
    ear_put_string(out, sound->document);
    ear_keys_encode(out, ear_sound_keys, sound, sound->given);
    ear_put_u32(out, (uint32_t)sound->waves.count);
    for (size_t i = 0; i < sound->waves.count; i++) {
        ear_put_string(out, sound->waves.items[i].file);
        ear_put_string(out, sound->waves.items[i].locale);
        ear_put_u32(out, (uint32_t)sound->waves.items[i].line);
    }
    ear_put_u32(out, (uint32_t)sound->links.count);
    for (size_t i = 0; i < sound->links.count; i++) {
        ear_put_u8(out, (uint8_t)sound->links.items[i].role);
        ear_put_string(out, sound->links.items[i].sound);
        ear_put_u32(out, (uint32_t)sound->links.items[i].line);
    }
}

static const char *get_name(ear_cursor *in) {
    const char *name = ear_get_string(in);
    in->failed |= !name[0] || strlen(name) >= EAR_NAME_MAX;
    return name;
}

static int32_t get_line(ear_cursor *in) {
    return (int32_t)(ear_get_u32(in) & INT32_MAX);
}

static bool decode_waves(const ear_allocator *allocator, ear_sound *sound, ear_cursor *in) {
    for (uint32_t left = ear_get_count(in, 7); left > 0; left--) {
        ear_sound_wave wave = {.file = get_name(in)};
        wave.locale = ear_get_string(in);
        wave.line = get_line(in);
        if (!EAR_ARRAY_PUSH(allocator, sound->waves, wave))
            return false;
    }
    return true;
}

static bool decode_links(const ear_allocator *allocator, ear_sound *sound, ear_cursor *in) {
    for (uint32_t left = ear_get_count(in, 7); left > 0; left--) {
        uint8_t role = ear_get_u8(in);
        in->failed |= role >= EAR_LINK_ROLE_COUNT;
        ear_sound_link link = {.role = (ear_link_role)role, .sound = get_name(in)};
        link.line = get_line(in);
        if (!EAR_ARRAY_PUSH(allocator, sound->links, link))
            return false;
    }
    return true;
}

ear_result ear_sound_decode(const ear_allocator *allocator, ear_sound *sound, const void *bytes,
                            size_t size) {
    ear_cursor in = {.data = bytes, .size = size};
    *sound = ear_sound_defaults();
    sound->document = ear_get_string(&in);
    sound->given = ear_keys_decode(&in, ear_sound_keys, sound);
    if (!decode_waves(allocator, sound, &in) || !decode_links(allocator, sound, &in))
        return EAR_ERROR_MEMORY;
    bool whole = !in.failed && in.offset == size && sound->waves.count + sound->links.count > 0 &&
                 sound->waves.count <= EAR_SOUND_WAVES_MAX;
    return whole ? EAR_OK : EAR_ERROR_FORMAT;
}

ear_media ear_media_of(const ear_sound *sound, const ear_sound_wave *wave) {
    ear_media media = {.kind = sound->stream ? EAR_ASSET_STREAM : EAR_ASSET_WAVE};
    if (sound->stream)
        snprintf(media.name, sizeof media.name, "%s@%d", wave->file, (int)sound->bitrate);
    else
        snprintf(media.name, sizeof media.name, "%s", wave->file);
    return media;
}

void ear_media_file(ear_asset_kind kind, const char *name, char *file, uint32_t *bitrate) {
    const char *at = kind == EAR_ASSET_STREAM ? strrchr(name, '@') : NULL;
    snprintf(file, EAR_NAME_MAX, "%.*s", (int)(at ? (size_t)(at - name) : strlen(name)), name);
    *bitrate = at ? (uint32_t)strtoul(at + 1, NULL, 10) : 0;
}
