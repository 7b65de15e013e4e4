// The bytes of a material, and of a table of them. docs/formats.md has the layout.
#ifndef EAR_PACK_MATERIAL_FORMAT_H
#define EAR_PACK_MATERIAL_FORMAT_H

#include "base/bytes.h"
#include "model/material_table.h"

void ear_material_encode(ear_buffer *out, const ear_material *material);

// A number out of range fails the cursor. The name stays in its bytes.
ear_material ear_material_decode(ear_cursor *in);

void ear_material_table_encode(ear_buffer *out, const ear_material_table *table);

// Adds to the table, which keeps nothing of `bytes`.
ear_result ear_material_table_decode(ear_material_table *table, const void *bytes, size_t size);

#endif
