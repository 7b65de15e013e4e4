// From a surveyed mesh to one list of triangles, with every node's transform applied.
#ifndef EAR_COOK_MESH_FLATTEN_H
#define EAR_COOK_MESH_FLATTEN_H

#include "cook/mesh/source.h"

// Fills in `source->imported`. Vertices at one place become one.
bool ear_flatten_mesh(ear_mesh_source *source);

#endif
