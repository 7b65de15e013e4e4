// What every engine is given to play: looping mono voices, each on its own noise.
#ifndef BENCH_SCENE_H
#define BENCH_SCENE_H

#include <earshot/core.h>

enum {
    BENCH_WAVE_FRAMES = 2 * EAR_SAMPLE_RATE,
};

typedef struct bench_scene {
    uint32_t voices;
    double lowest_pitch, highest_pitch;
} bench_scene;

typedef struct bench_voice {
    float gain, pitch;
    float pan;    // -1 to 1
    double power; // the mean square of the wave times the gain, where full scale is 1
    int16_t wave[BENCH_WAVE_FRAMES];
} bench_voice;

// The same voice on every call. It is valid until the next.
const bench_voice *bench_scene_voice(const bench_scene *scene, uint32_t index);

#endif
