// Triangles, each with a material. They have two sides, and their winding means nothing.
#ifndef EAR_MODEL_TRIANGLES_H
#define EAR_MODEL_TRIANGLES_H

#include <earshot/core.h>

// It does not own its arrays.
typedef struct ear_triangles {
    uint32_t vertex_count, count;
    const float *vertices;     // x, y and z of each, in metres
    const uint32_t *corners;   // three vertices for each triangle
    const uint16_t *materials; // one for each triangle; null where all have the first
} ear_triangles;

#endif
