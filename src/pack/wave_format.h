// A cooked wave's bytes: a header, the samples, the seam, then the cues. docs/formats.md has the
// layout.
#ifndef EAR_PACK_WAVE_FORMAT_H
#define EAR_PACK_WAVE_FORMAT_H

#include "base/bytes.h"
#include "model/wave.h"

enum {
    EAR_WAVE_CUE_BYTES_MAX = (1 << 24) - 1
};

void ear_wave_encode(ear_buffer *out, const ear_wave *wave);

// False if the bytes are not a whole, consistent wave. The samples stay in `bytes`, which must lie
// at an even address.
bool ear_wave_decode(ear_wave *wave, const void *bytes, size_t size);

// The header alone, which a stream shares.
void ear_wave_encode_header(ear_buffer *out, const ear_wave *wave);
bool ear_wave_decode_header(ear_wave *wave, ear_cursor *in);

// Whether each is whole, labelled, in order and no later than the end.
bool ear_wave_cues_are_valid(const ear_wave *wave);

#endif
