#include "pack/key_format.h"

void ear_keys_encode(ear_buffer *out, ear_key_table table, const void *record, uint32_t given) {
    ear_put_u32(out, given);
    for (uint32_t i = 0; i < table.count; i++) {
        const ear_key *key = &table.keys[i];
        if (!(given & EAR_BIT(i)))
            continue;
        if (key->type == EAR_KEY_TEXT)
            ear_put_string(out, ear_key_get_text(key, record));
        for (size_t which = 0; which < ear_key_numbers(key); which++)
            ear_put_f64(out, ear_key_get(key, record, which));
    }
}

uint32_t ear_keys_decode(ear_cursor *in, ear_key_table table, void *record) {
    uint32_t given = ear_get_u32(in);
    in->failed |= (uint64_t)given >> table.count != 0;
    for (uint32_t i = 0; i < table.count; i++) {
        const ear_key *key = &table.keys[i];
        if (!(given & EAR_BIT(i)))
            continue;
        if (key->type == EAR_KEY_TEXT)
            ear_key_set_text(key, record, ear_get_string(in));
        for (size_t which = 0; which < ear_key_numbers(key); which++) {
            double value = ear_get_f64(in);
            in->failed |= !ear_key_check(key, value, EAR_NOWHERE, &(ear_report){0});
            if (!in->failed)
                ear_key_set(key, record, which, value);
        }
    }
    return given;
}
