// Where a placed scene's voices and its listener are, block by block. Y is up, in metres.
#ifndef BENCH_CROWD_H
#define BENCH_CROWD_H

#include "scene.h"

typedef struct bench_motion {
    ear_vector position, velocity;
} bench_motion;

typedef struct bench_crowd {
    bench_motion *voices;
    bench_motion listener;
    ear_vector facing; // the listener's, who stands upright

    bench_scene scene;
    struct bench_path *paths; // by voice
    double *powers;           // by voice, at one metre; for the player to fill in
    uint64_t blocks;
} bench_crowd;

// With everything at its start.
bench_crowd bench_crowd_create(const bench_scene *scene);
void bench_crowd_free(bench_crowd *crowd);

// Moves everything on by one block. Returns the power that then reaches the listener, by the
// inverse-distance law alone.
double bench_crowd_step(bench_crowd *crowd);

#endif
