#include "pack/head_format.h"

#include "base/memory.h"

static const uint32_t shape[] = {EAR_HEAD_GRID_STEPS, EAR_HEAD_TAPS, EAR_DECODER_LANES,
                                 EAR_DECODER_TAPS, EAR_HEAD_LEAD};

_Static_assert(_Alignof(ear_head_side) == 2, "a side is read where it lies in a pack");

void ear_head_encode(ear_buffer *out, const ear_head *head) {
    for (size_t i = 0; i < EAR_COUNT(shape); i++)
        ear_put_u32(out, shape[i]);
    for (size_t ear = 0; ear < 2; ear++)
        ear_put_bytes(out, head->sides[ear], sizeof(ear_head_side));
}

// Taps need no such check, since 16 bits bound them.
static bool has_delays_in_range(const ear_head_side *side) {
    for (size_t point = 0; point < EAR_HEAD_POINTS; point++)
        if (side->delays[point] < EAR_EAR_DELAY_MIN * EAR_HEAD_DELAY_UNIT ||
            side->delays[point] > EAR_EAR_DELAY_MAX * EAR_HEAD_DELAY_UNIT)
            return false;
    return true;
}

bool ear_head_decode(ear_head *head, const void *bytes, size_t size) {
    ear_cursor in = {.data = bytes, .size = size};
    for (size_t i = 0; i < EAR_COUNT(shape); i++)
        if (ear_get_u32(&in) != shape[i])
            return false;
    for (size_t ear = 0; ear < 2; ear++)
        head->sides[ear] = ear_get_bytes(&in, sizeof(ear_head_side));
    return !in.failed && in.offset == size && has_delays_in_range(head->sides[0]) &&
           has_delays_in_range(head->sides[1]);
}
