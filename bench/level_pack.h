// The level that the cases with geometry are measured in.
#ifndef BENCH_LEVEL_PACK_H
#define BENCH_LEVEL_PACK_H

#include <earshot/core.h>

typedef struct bench_level {
    const char *pack, *name; // the pack's path, and the level's name in it
    bool is_apartment;
} bench_level;

// Cooks samples/levels/apartment.glb, from the folder that EARSHOT_SHARED names, with the real
// `earshot` program. Where that is absent it says so, and cooks a generated flat of about as many
// triangles. The pack lasts until the next call, or until the case `cook` runs.
bench_level bench_level_cook(void);

#endif
