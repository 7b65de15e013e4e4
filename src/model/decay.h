// How a room answers an impulse: its energy in each octave, over time.
#ifndef EAR_MODEL_DECAY_H
#define EAR_MODEL_DECAY_H

#include "model/octaves.h"

enum {
    EAR_DECAY_BINS = 48
};

// Seconds after the direct sound at which a bin begins; with EAR_DECAY_BINS, where the last ends.
// They are 5 ms wide up to 40 ms, and from there five make a doubling, up to 10.24 s.
double ear_decay_bin_start(size_t bin);

// EAR_DECAY_BINS where it is past the last.
size_t ear_decay_bin_at(double seconds);

typedef struct ear_decay {
    // All that arrives in each bin, where 1 is the energy of the impulse itself in that octave.
    float energy[EAR_DECAY_BINS][EAR_OCTAVES];
    // The mean of the directions that it comes from, in the world's axes: nothing for a diffuse
    // field, and of unit length for one that all comes through a far door.
    ear_vector direction;
} ear_decay;

#endif
