// Checks an OBJ file, and restates it plainly for assimp. By itself that passes over lines which it
// cannot read, so that every later face has the wrong corners, and gives up at one bad index.
#ifndef EAR_COOK_MESH_OBJ_SURVEY_H
#define EAR_COOK_MESH_OBJ_SURVEY_H

#include "cook/mesh/source.h"

bool ear_survey_obj(ear_mesh_source *source);

#endif
