// Running a take on an engine, offline or in real time.
#ifndef EAR_TAKE_RUN_H
#define EAR_TAKE_RUN_H

#include "engine/internal.h"
#include "take/take.h"

// Checks every line against the engine, and loads every sound that the take plays. A sound's own
// faults go to the engine's log.
bool ear_take_prepare(const ear_take *take, ear_engine *engine, ear_report *report);

// Likewise, but it neither looks for the sounds nor loads them.
bool ear_take_check(const ear_take *take, ear_engine *engine, ear_report *report);

typedef struct ear_take_listener {
    // Each may be null, and ends the run by returning false.
    bool (*samples)(void *user, const float *samples, size_t frames); // of ear_get_channels
    bool (*event)(void *user, const ear_event *event);                // not quite in time order
    bool (*carry_on)(void *user);
    void *user;
    void (*explanation)(const char *text); // for each `explain` line; may be null
} ear_take_listener;

typedef struct ear_take_outcome {
    bool completed;       // it ran to its end
    unsigned met, missed; // expectations
    int64_t frames;
} ear_take_outcome;

// On a new engine in manual mode, pulling `block` frames at a time. The engine's latency is
// removed, so a line's time is its place in the samples.
ear_take_outcome ear_take_render(const ear_take *take, ear_engine *engine, uint32_t block,
                                 const ear_take_listener *listener, ear_report *report);

// On an engine whose output runs by itself. It passes over `expect` lines, since only a render is
// exact enough to judge.
ear_take_outcome ear_take_play(const ear_take *take, ear_engine *engine,
                               const ear_take_listener *listener, ear_report *report);

// Stops everything without a click, and waits until that has been heard.
void ear_fade_and_drain(ear_engine *engine);

#endif
