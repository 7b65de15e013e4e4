// The nine shapes, as recipes and as triangles. These have the same bits on every CPU.
#ifndef EAR_MODEL_SHAPE_H
#define EAR_MODEL_SHAPE_H

#include "model/mesh.h"

// The values are stored in packs. A sheet and a disc lie in XZ; the others are closed, and stand
// about Y. A cone points up.
typedef enum ear_shape_kind {
    EAR_SHAPE_BOX = 0,
    EAR_SHAPE_SHEET = 1,
    EAR_SHAPE_DISC = 2,
    EAR_SHAPE_UV_SPHERE = 3,
    EAR_SHAPE_ICO_SPHERE = 4,
    EAR_SHAPE_CYLINDER = 5,
    EAR_SHAPE_CONE = 6,
    EAR_SHAPE_TORUS = 7,
    EAR_SHAPE_CAPSULE = 8,
    EAR_SHAPE_KINDS
} ear_shape_kind;

// By ear_shape_kind, and then null.
extern const char *const ear_shape_names[];

enum {
    EAR_SEGMENTS_MIN = 3,
    EAR_SEGMENTS_MAX = 256
};

#define EAR_TUBE_RATIO_MIN 0.01
#define EAR_TUBE_RATIO_MAX 0.49

// What a kind does not take is zero, so that equal shapes have equal recipes.
typedef struct ear_shape_recipe {
    ear_shape_kind kind;
    uint32_t segments; // of a round shape: the edges round its middle
    float tube_ratio;  // of a torus: its tube's width over its own
} ear_shape_recipe;

ear_shape_recipe ear_shape_defaults(ear_shape_kind kind);
bool ear_shape_is_valid(ear_shape_recipe recipe);

// The most that it has at any size.
uint32_t ear_shape_triangle_count(ear_shape_recipe recipe);

// A valid recipe's triangles, centred and stretched to `size`, all with material 0. A capsule's
// caps stay round, as far as its height allows. False when out of memory.
bool ear_shape_build(const ear_allocator *allocator, ear_shape_recipe recipe, ear_vector size,
                     ear_mesh *mesh);

#endif
