// Warns of meshes that seem not to be in metres.
#ifndef EAR_COOK_LEVEL_UNIT_CHECK_H
#define EAR_COOK_LEVEL_UNIT_CHECK_H

#include "base/report.h"
#include "model/level.h"

// `path` is the document's, for messages. False when out of memory.
bool ear_check_level_units(const ear_allocator *allocator, const ear_level_spec *level,
                           const char *path, ear_report *report);

#endif
