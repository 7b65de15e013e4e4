// A procedural sound's bytes, which stand where a wave's would. docs/formats.md has the layout.
#ifndef EAR_PACK_SFX_FORMAT_H
#define EAR_PACK_SFX_FORMAT_H

#include "base/bytes.h"
#include "model/sfx.h"

typedef struct ear_cooked_sfx {
    ear_sfx sfx;
    float loudness_lufs, true_peak_db; // as in ear_wave
} ear_cooked_sfx;

void ear_sfx_encode(ear_buffer *out, const ear_cooked_sfx *cooked);

// False for the bytes of a sampled wave, or of a damaged sound.
bool ear_sfx_decode(ear_cooked_sfx *cooked, const void *bytes, size_t size);

#endif
