#include "spatial/reverb_plan.h"

#include "base/maths.h"

enum {
    FIRST_STAGE_SPANS = 8,
    STAGE_SPANS = 5
};
_Static_assert(FIRST_STAGE_SPANS + (EAR_REVERB_STAGES - 1) * STAGE_SPANS == EAR_REVERB_SPANS,
               "the stages cover the decay");

// Primes. The first stage's are short, since they delay the whole response. The others are near a
// sixtieth of the time at which their stage begins: any longer, and they would ring on past a decay
// that is ending there.
static const uint16_t diffuser_frames[EAR_REVERB_STAGES][EAR_STAGE_DIFFUSERS] = {
    {11, 17, 29},    {23, 37, 53},      {47, 61, 79},       {97, 127, 163},     {193, 251, 331},
    {389, 509, 653}, {773, 1021, 1307}, {1549, 2039, 2617}, {3089, 4079, 5231},
};

// Its first two echoes are equal. Signs alternate so that the bass is not held back by them all.
static const float diffuser_gain = 0.618F;

static ear_reverb_stage make_stage(uint32_t index) {
    uint32_t end = FIRST_STAGE_SPANS + index * STAGE_SPANS;
    ear_reverb_stage stage = {.first_span = index ? end - STAGE_SPANS : 0, .end_span = end};
    for (size_t n = 0; n < EAR_STAGE_DIFFUSERS; n++) {
        stage.diffusers[n] =
            (ear_allpass_shape){diffuser_frames[index][n], n % 2 ? diffuser_gain : -diffuser_gain};
        stage.diffusion += diffuser_frames[index][n];
    }
    return stage;
}

void ear_reverb_plan_make(ear_reverb_plan *plan) {
    for (uint32_t stage = 0; stage < EAR_REVERB_STAGES; stage++)
        plan->stages[stage] = make_stage(stage);
    plan->knots[0] = 0;
    for (size_t knot = 1; knot < EAR_REVERB_KNOTS; knot++) {
        double middle = (ear_decay_bin_start(knot) + ear_decay_bin_start(knot + 1)) / 2;
        plan->knots[knot] = (uint32_t)ear_seconds_to_frames(middle) - plan->stages[0].diffusion;
    }
}
