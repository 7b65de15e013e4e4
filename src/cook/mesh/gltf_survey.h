// What must be known of a glTF or GLB file before assimp reads it: the files that it needs, the
// triangles that it should give, and whether it uses something that assimp would misread.
#ifndef EAR_COOK_MESH_GLTF_SURVEY_H
#define EAR_COOK_MESH_GLTF_SURVEY_H

#include "cook/mesh/source.h"

bool ear_survey_gltf(ear_mesh_source *source);

#endif
