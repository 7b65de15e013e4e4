// The peer: OpenAL Soft, rendering through its loopback device with the limiter off.
#ifndef BENCH_OPENAL_PLAYER_H
#define BENCH_OPENAL_PLAYER_H

#include "harness.h"
#include "scene.h"

// Prints its version and resampler.
void bench_openal_describe(void);

// It is left out, and says so, where this version cannot render a placed scene as it should.
bench_player bench_openal_play(const bench_scene *scene);

#endif
