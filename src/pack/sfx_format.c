#include "pack/sfx_format.h"

// A wave has its frames here, and never none.
enum {
    MARK = 0
};

void ear_sfx_encode(ear_buffer *out, const ear_cooked_sfx *cooked) {
    ear_put_u32(out, MARK);
    ear_put_u8(out, (uint8_t)cooked->sfx.wave);
    ear_put_u8(out, (uint8_t)cooked->sfx.dialect);
    ear_put_u32(out, cooked->sfx.seed);
    for (size_t weight = 0; weight < EAR_WEIGHTS; weight++)
        ear_put_f32(out, ear_sfx_get(&cooked->sfx, weight));
    ear_put_f32(out, cooked->loudness_lufs);
    ear_put_f32(out, cooked->true_peak_db);
}

bool ear_sfx_decode(ear_cooked_sfx *cooked, const void *bytes, size_t size) {
    ear_cursor in = {.data = bytes, .size = size};
    ear_report faults = {0};
    uint32_t mark = ear_get_u32(&in);
    uint8_t wave = ear_get_u8(&in), dialect = ear_get_u8(&in);
    if (mark != MARK || wave >= EAR_SFX_WAVES || dialect > EAR_SFX_DIALECT_JSFXR)
        return false;
    cooked->sfx = ear_sfx_initial();
    cooked->sfx.wave = (ear_sfx_wave)wave;
    cooked->sfx.dialect = (ear_sfx_dialect)dialect;
    cooked->sfx.seed = ear_get_u32(&in);
    for (size_t weight = 0; weight < EAR_WEIGHTS; weight++)
        ear_sfx_set(&cooked->sfx, weight, ear_get_f32(&in), EAR_NOWHERE, &faults);
    cooked->loudness_lufs = ear_get_f32(&in);
    cooked->true_peak_db = ear_get_f32(&in);
    return !in.failed && in.offset == size && faults.warnings == 0;
}
