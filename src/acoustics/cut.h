// The lines in which a scene's triangles cross a height, for plans.
#ifndef EAR_ACOUSTICS_CUT_H
#define EAR_ACOUSTICS_CUT_H

#include "acoustics/scene.h"

typedef struct ear_cut_edge {
    ear_vector ends[2];
    const char *part; // null where its piece has no name
} ear_cut_edge;

void ear_scene_cut(const ear_scene *scene, double height,
                   void (*visit)(void *user, const ear_cut_edge *edge), void *user);

#endif
