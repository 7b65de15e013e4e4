// A cooked head's bytes. docs/formats.md has the layout.
#ifndef EAR_PACK_HEAD_FORMAT_H
#define EAR_PACK_HEAD_FORMAT_H

#include "base/bytes.h"
#include "model/head.h"

void ear_head_encode(ear_buffer *out, const ear_head *head);

// The head points into the bytes, which must be aligned to 2.
bool ear_head_decode(ear_head *head, const void *bytes, size_t size);

#endif
