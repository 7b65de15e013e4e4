// What comes before the samples in a WAV file.
#ifndef EAR_BASE_WAV_HEADER_H
#define EAR_BASE_WAV_HEADER_H

#include "base/bytes.h"

// In place of a length, readers take this to mean "up to the end".
#define EAR_WAV_UNKNOWN UINT32_MAX

typedef struct ear_wav_format {
    bool is_float; // of 32 bits; else integers of 16
    uint32_t channels, rate;
} ear_wav_format;

// Its size does not depend on `frames`.
void ear_put_wav_header(ear_buffer *out, const ear_wav_format *wav, uint32_t frames);

#endif
