// The mix's part of a cooked project. docs/formats.md has the layout.
#ifndef EAR_PACK_MIX_FORMAT_H
#define EAR_PACK_MIX_FORMAT_H

#include "base/bytes.h"
#include "model/mix.h"

void ear_mix_encode(ear_buffer *out, const ear_mix_spec *mix);

// Into an empty mix. False when memory runs out; bad bytes, or a bad graph, fail the cursor.
bool ear_mix_decode(const ear_allocator *allocator, ear_mix_spec *mix, ear_cursor *in);

#endif
