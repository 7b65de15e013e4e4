// Has assimp read a surveyed mesh from memory. It opens no file itself.
#ifndef EAR_COOK_MESH_ASSIMP_SCENE_H
#define EAR_COOK_MESH_ASSIMP_SCENE_H

#include "cook/mesh/source.h"

#include <assimp/cimport.h>
#include <assimp/scene.h>

// With its polygons cut into triangles; or null, with an error. Free it with aiReleaseImport.
const struct aiScene *ear_read_assimp_scene(const ear_mesh_source *source);

#endif
