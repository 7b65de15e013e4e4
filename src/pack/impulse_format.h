// A cooked impulse response's bytes: its frames and its channels, each a u32, then the samples.
#ifndef EAR_PACK_IMPULSE_FORMAT_H
#define EAR_PACK_IMPULSE_FORMAT_H

#include "base/bytes.h"
#include "model/impulse.h"

#define EAR_IMPULSE_SAMPLE_MAX 1e6F

static inline bool ear_impulse_takes_channels(uint32_t channels) {
    return channels == 1 || channels == 2 || channels == 4;
}

void ear_impulse_encode(ear_buffer *out, const ear_impulse *impulse);

// False unless it is whole, and every sample is a number of a sane size. They stay in `bytes`.
bool ear_impulse_decode(ear_impulse *impulse, const void *bytes, size_t size);

#endif
