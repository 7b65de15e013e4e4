// A game in real time: an engine on workers, a thread that pulls its mix, and what that one hears.
// The sounds are constant levels, so any change in a side of the mix is a new version.
#ifndef BENCH_RELOAD_GAME_H
#define BENCH_RELOAD_GAME_H

#include "base/thread.h"

#include <earshot/earshot.h>

#include <stdatomic.h>

typedef struct bench_side {
    _Atomic float level;       // the newest sample
    _Atomic float awaited;     // the level that is expected to change; 0 for none
    _Atomic float lowest;      // since the waiting began
    _Atomic double changed_at; // on the monotonic clock; 0 until it has
} bench_side;

typedef struct bench_game {
    ear_engine *engine;
    ear_thread *audio;
    atomic_bool closing;
    bench_side left, right;
    double slowest_update; // in seconds
} bench_game;

void bench_game_open(bench_game *game, const char *folder);
void bench_game_close(bench_game *game);

// Calls ear_update about 60 times a second for at least that long.
void bench_game_run(bench_game *game, double seconds);

// Begins to wait for the side to leave its present level.
void bench_side_await_change(bench_side *side);

#endif
