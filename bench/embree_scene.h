// The same triangles in Embree, to measure our rays against.
#ifndef BENCH_EMBREE_SCENE_H
#define BENCH_EMBREE_SCENE_H

#include "acoustics/scene.h"

typedef struct bench_embree bench_embree;

extern const char bench_embree_version[];

// With Embree's default settings, on one thread.
bench_embree *bench_embree_create(const ear_scene *scene);
void bench_embree_destroy(bench_embree *embree);

// The distance to the first triangle along a unit direction; infinite where there is none.
double bench_embree_distance(const bench_embree *embree, ear_vector from, ear_vector direction);

#endif
