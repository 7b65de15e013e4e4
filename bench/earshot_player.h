// Earshot, through its public API alone, as a game that pulls the mix itself would use it.
#ifndef BENCH_EARSHOT_PLAYER_H
#define BENCH_EARSHOT_PLAYER_H

#include "harness.h"
#include "scene.h"

#include <earshot/earshot.h>

// Prints its version and kernels.
void bench_earshot_describe(void);

// An engine that plays nothing. For the defaults, `voices` is 0 and `allocator` null.
ear_engine *bench_earshot_create(uint32_t voices, const ear_allocator *allocator);

// One game frame: an update, and a block of the mix.
void bench_earshot_tick(ear_engine *engine, float *samples);

// Returns once every voice is being mixed. `allocator` may be null.
bench_player bench_earshot_play(const bench_scene *scene, const ear_allocator *allocator);

#endif
