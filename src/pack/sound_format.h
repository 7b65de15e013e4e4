// A cooked sound's bytes. docs/formats.md has the layout.
#ifndef EAR_PACK_SOUND_FORMAT_H
#define EAR_PACK_SOUND_FORMAT_H

#include "base/bytes.h"
#include "model/sound.h"
#include "pack/mount.h"

void ear_sound_encode(ear_buffer *out, const ear_sound *sound);

// Its strings stay in `bytes`. Free it with ear_sound_free, whatever the result.
ear_result ear_sound_decode(const ear_allocator *allocator, ear_sound *sound, const void *bytes,
                            size_t size);

// The asset that holds one of a sound's waves.
typedef struct ear_media {
    ear_asset_kind kind; // a wave or a stream
    char name[EAR_NAME_MAX + 16];
} ear_media;

ear_media ear_media_of(const ear_sound *sound, const ear_sound_wave *wave);

// From such an asset's name, its file (into EAR_NAME_MAX bytes) and its bitrate.
void ear_media_file(ear_asset_kind kind, const char *name, char *file, uint32_t *bitrate);

#endif
