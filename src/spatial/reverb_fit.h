// Finds the gains at the reverberator's knots that make its response follow a decay.
#ifndef EAR_SPATIAL_REVERB_FIT_H
#define EAR_SPATIAL_REVERB_FIT_H

#include "spatial/reverb_plan.h"

// A moment in a decay.
typedef struct ear_bin_place {
    uint32_t bin;
    float along; // from 0 to 1
} ear_bin_place;

// What the fit knows of the reverberator.
typedef struct ear_reverb_fit {
    // Where the part of a decay that each knot plays begins, given how late each octave comes out.
    ear_bin_place starts[EAR_REVERB_SPANS][EAR_OCTAVES];
    float span_seconds[EAR_REVERB_SPANS];
    // The energy in an octave, from each product of the gains below it, in it and above it.
    float spill[3][3][EAR_OCTAVES];
} ear_reverb_fit;

typedef struct ear_knot_gains {
    float of[EAR_REVERB_KNOTS][EAR_OCTAVES];
    uint32_t sounding; // every knot from this one on is silent
} ear_knot_gains;

void ear_reverb_fit_prepare(ear_reverb_fit *fit, const ear_reverb_plan *plan);
void ear_reverb_fit_decay(const ear_reverb_fit *fit, const ear_decay *decay, ear_knot_gains *gains);

#endif
