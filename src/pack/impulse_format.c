#include "pack/impulse_format.h"

#include <math.h>

void ear_impulse_encode(ear_buffer *out, const ear_impulse *impulse) {
    ear_put_u32(out, impulse->frames);
    ear_put_u32(out, impulse->channels);
    ear_put_bytes(out, impulse->samples,
                  (size_t)impulse->frames * impulse->channels * sizeof(float));
}

bool ear_impulse_decode(ear_impulse *impulse, const void *bytes, size_t size) {
    ear_cursor in = {.data = bytes, .size = size};
    *impulse = (ear_impulse){.frames = ear_get_u32(&in)};
    impulse->channels = ear_get_u32(&in);
    if (impulse->frames == 0 || impulse->frames > EAR_IMPULSE_FRAMES_MAX ||
        !ear_impulse_takes_channels(impulse->channels) ||
        size - in.offset != (size_t)impulse->frames * impulse->channels * sizeof(float))
        return false;
    impulse->samples = in.data + in.offset;
    while (in.offset < size && !in.failed)
        if (fabsf(ear_get_f32(&in)) > EAR_IMPULSE_SAMPLE_MAX)
            return false;
    return !in.failed;
}
