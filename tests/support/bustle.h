// A game that makes every kind of call at random, on a small project in the current folder.
#ifndef EAR_TESTS_BUSTLE_H
#define EAR_TESTS_BUSTLE_H

#include "base/random.h"
#include "support/rig.h"

typedef struct test_bustle {
    ear_engine *engine;
    ear_random random;
    bool supplies_pcm; // it also makes the calls that a take cannot
    bool visits_levels;
    ear_scenery crate;
    bool has_door; // the level with one is loaded
    ear_voice voices[32];
    size_t plays;
    ear_emitter emitters[6];
    ear_vector places[7]; // theirs, and then the listener's
} test_bustle;

void bustle_write_project(void);

// One call. It asserts nothing, so any thread may make it.
void bustle_step(test_bustle *bustle);

#endif
