// A record's keys as bytes: the mask of those given, then each one's value in the table's order.
#ifndef EAR_PACK_KEY_FORMAT_H
#define EAR_PACK_KEY_FORMAT_H

#include "base/bytes.h"
#include "model/keys.h"

void ear_keys_encode(ear_buffer *out, ear_key_table table, const void *record, uint32_t given);

// Returns the mask. A key that the table lacks, or a value out of range, fails the cursor.
uint32_t ear_keys_decode(ear_cursor *in, ear_key_table table, void *record);

#endif
