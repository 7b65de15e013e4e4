// A cooked level's bytes. docs/formats.md has the layout.
#ifndef EAR_PACK_LEVEL_FORMAT_H
#define EAR_PACK_LEVEL_FORMAT_H

#include "base/bytes.h"
#include "model/level.h"

void ear_level_encode(ear_buffer *out, const ear_level_spec *level);

// Checks every number, index and limit. Its strings stay in `bytes`, and all else is copied. Free
// it with ear_level_spec_free, whatever the result.
ear_result ear_level_decode(const ear_allocator *allocator, ear_level_spec *level,
                            const void *bytes, size_t size);

#endif
