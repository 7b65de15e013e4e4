#include "pack/key_format.h"

#include "model/sound.h"

#include <string.h>

const char *ear_get_name(ear_cursor *in) {
    const char *name = ear_get_string(in);
    in->failed |= !name[0] || strlen(name) >= EAR_NAME_MAX;
    return name;
}

uint32_t ear_get_count_to(ear_cursor *in, size_t least_bytes, size_t most) {
    uint32_t count = ear_get_count(in, least_bytes);
    in->failed |= count > most;
    return in->failed ? 0 : count;
}

int32_t ear_get_line(ear_cursor *in) {
    return (int32_t)(ear_get_u32(in) & INT32_MAX);
}

void ear_key_encode(ear_buffer *out, const ear_key *key, const void *record) {
    if (key->type == EAR_KEY_TEXT)
        ear_put_string(out, ear_key_get_text(key, record));
    for (size_t which = 0; which < ear_key_numbers(key); which++)
        ear_put_f64(out, ear_key_get(key, record, which));
}

void ear_key_decode(ear_cursor *in, const ear_key *key, void *record) {
    if (key->type == EAR_KEY_TEXT)
        ear_key_set_text(key, record, ear_get_name(in));
    for (size_t which = 0; which < ear_key_numbers(key); which++) {
        double value = ear_get_f64(in);
        in->failed |= !ear_key_check(key, value, EAR_NOWHERE, &(ear_report){0});
        if (!in->failed)
            ear_key_set(key, record, which, value);
    }
    if (key->type == EAR_KEY_RANGE)
        in->failed |= ear_key_get(key, record, 0) > ear_key_get(key, record, 1);
}

void ear_keys_encode(ear_buffer *out, ear_key_table table, const void *record, uint32_t given) {
    ear_put_u32(out, given);
    for (uint32_t i = 0; i < table.count; i++)
        if (given & EAR_BIT(i))
            ear_key_encode(out, &table.keys[i], record);
}

uint32_t ear_keys_decode(ear_cursor *in, ear_key_table table, void *record) {
    uint32_t given = ear_get_u32(in);
    in->failed |= (given & ~ear_keys_all(table)) != 0;
    for (uint32_t i = 0; i < table.count; i++)
        if (given & EAR_BIT(i))
            ear_key_decode(in, &table.keys[i], record);
    return given;
}

void ear_put_floats(ear_buffer *out, const float *values, size_t count) {
    for (size_t i = 0; i < count; i++)
        ear_put_f32(out, values[i]);
}

void ear_get_floats(ear_cursor *in, float *values, size_t count, double low, double high) {
    for (size_t i = 0; i < count; i++) {
        values[i] = ear_get_f32(in);
        in->failed |= values[i] < (float)low || values[i] > (float)high;
    }
}
