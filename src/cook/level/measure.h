// The size of a level's parts, as they stand in it.
#ifndef EAR_COOK_LEVEL_MEASURE_H
#define EAR_COOK_LEVEL_MEASURE_H

#include "model/level.h"

// Zeroed, it holds nothing.
typedef struct ear_extent {
    uint32_t triangles;
    ear_vector low, high;
} ear_extent;

void ear_extent_add(ear_extent *whole, const ear_extent *part);

typedef struct ear_part_measure {
    ear_extent extent;
    // Half of the upright area is in triangles at least this tall. 0 if hardly any is upright.
    double wall_height;
} ear_part_measure;

// Unless it is null, `by_material` has each one's triangles added to it. False when out of memory.
bool ear_measure_part(const ear_allocator *allocator, const ear_level_spec *level,
                      const ear_level_part *part, ear_part_measure *measure, uint32_t *by_material);

#endif
