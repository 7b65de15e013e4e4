// A record's keys as bytes: the mask of those given, then each one's value in the table's order.
#ifndef EAR_PACK_KEY_FORMAT_H
#define EAR_PACK_KEY_FORMAT_H

#include "base/bytes.h"
#include "model/keys.h"

void ear_keys_encode(ear_buffer *out, ear_key_table table, const void *record, uint32_t given);

// Returns the mask. A key that the table lacks, or a value out of range, fails the cursor.
uint32_t ear_keys_decode(ear_cursor *in, ear_key_table table, void *record);

// One key's value, with no mask.
void ear_key_encode(ear_buffer *out, const ear_key *key, const void *record);
void ear_key_decode(ear_cursor *in, const ear_key *key, void *record);

// The mask of every key in a table.
static inline uint32_t ear_keys_all(ear_key_table table) {
    return (uint32_t)(((uint64_t)1 << table.count) - 1);
}

// A string that fails the cursor if it is empty, or not under EAR_NAME_MAX bytes.
const char *ear_get_name(ear_cursor *in);

// A count as by ear_get_count, which also fails the cursor if it is over `most`.
uint32_t ear_get_count_to(ear_cursor *in, size_t least_bytes, size_t most);

void ear_put_floats(ear_buffer *out, const float *values, size_t count);

// One outside the range fails the cursor.
void ear_get_floats(ear_cursor *in, float *values, size_t count, double low, double high);

int32_t ear_get_line(ear_cursor *in);

#endif
