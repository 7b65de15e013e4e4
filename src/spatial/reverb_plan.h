// How the reverberator divides time.
//
// There is a knot in the middle of each bin of a decay, and a last, silent one. The taps in the
// span between two knots blend their gains. Spans are grouped in stages, each twice as long as the
// one before; a stage has a delay line, fed from the one before through more all-passes. So taps
// grow sparser exactly as what each of them reads grows more diffuse.
#ifndef EAR_SPATIAL_REVERB_PLAN_H
#define EAR_SPATIAL_REVERB_PLAN_H

#include "model/decay.h"
#include "spatial/reverb_allpass.h"

enum {
    EAR_REVERB_SPANS = EAR_DECAY_BINS,
    EAR_REVERB_KNOTS = EAR_REVERB_SPANS + 1,
    EAR_REVERB_STAGES = 9,
    EAR_STAGE_DIFFUSERS = 3,
};

typedef struct ear_reverb_stage {
    uint32_t first_span, end_span;
    ear_allpass_shape diffusers[EAR_STAGE_DIFFUSERS];
    uint32_t diffusion; // their frames together
} ear_reverb_stage;

typedef struct ear_reverb_plan {
    uint32_t knots[EAR_REVERB_KNOTS]; // frames after the first stage's diffusers
    ear_reverb_stage stages[EAR_REVERB_STAGES];
} ear_reverb_plan;

void ear_reverb_plan_make(ear_reverb_plan *plan);

static inline uint32_t ear_reverb_span_frames(const ear_reverb_plan *plan, size_t span) {
    return plan->knots[span + 1] - plan->knots[span];
}

#endif
