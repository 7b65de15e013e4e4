// The engine's side of its output: the device, its settings and its speakers.
#ifndef EAR_ENGINE_PLAYBACK_H
#define EAR_ENGINE_PLAYBACK_H

#include "output/output.h"

typedef struct ear_playback {
    ear_output *output; // null where the caller pulls
    ear_backend backend;
    const char *device_id; // in force
    bool follows_device;
    ear_layout speakers; // the most that can be heard
} ear_playback;

// What is wrong with the options that concern it; null if nothing is.
const char *ear_fault_in_playback(const ear_engine_options *options);

// It decides the mixer's channels. Each is false when out of memory or threads.
bool ear_playback_init(ear_engine *engine);
bool ear_playback_start(ear_engine *engine);

// With the engine's lock held.
void ear_playback_tune(ear_engine *engine);
void ear_playback_update(ear_engine *engine);

#endif
