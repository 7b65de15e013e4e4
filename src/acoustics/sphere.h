// Directions that cover the sphere evenly.
#ifndef EAR_ACOUSTICS_SPHERE_H
#define EAR_ACOUSTICS_SPHERE_H

#include "base/maths.h"
#include "base/vector.h"

#define EAR_GOLDEN_TURNS 0.38196601125010515

// On a golden spiral from the top down. `drop` (0 to 1) and `turn` shift the whole of it.
static inline ear_vector ear_sphere_point(uint32_t index, uint32_t count, double drop,
                                          double turn) {
    double height = 1 - 2 * (index + drop) / count;
    double width = sqrt(1 - height * height);
    double bearing = index * EAR_GOLDEN_TURNS + turn;
    return (ear_vector){width * ear_cos_turns(bearing), height, width * ear_sin_turns(bearing)};
}

#endif
