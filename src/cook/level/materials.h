// A level's [materials], and which of them each shape and face has.
#ifndef EAR_COOK_LEVEL_MATERIALS_H
#define EAR_COOK_LEVEL_MATERIALS_H

#include "cook/level/draft.h"

// Before any part. The table may be null.
bool ear_read_materials(ear_level_draft *draft, const ear_toml *table);

// The one that a part's `material` names; stone for a null node.
bool ear_read_material_name(ear_level_draft *draft, const ear_toml *node, uint32_t *material);

// The one for a mesh's faces with that label, or EAR_PART_MATERIAL.
bool ear_material_for_label(ear_level_draft *draft, const char *label, uint32_t *material);

// After every part.
void ear_warn_of_unused_materials(const ear_level_draft *draft);

#endif
