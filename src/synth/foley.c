#include "synth/foley.h"

#include "base/cpu.h"
#include "synth/foley_makers.h"

uint32_t ear_foley_variants(ear_foley foley) {
    switch (foley) {
    case EAR_FOLEY_STEP:
        return EAR_FOLEY_STEP_VARIANTS;
    case EAR_FOLEY_IMPACT:
        return EAR_FOLEY_IMPACT_VARIANTS;
    case EAR_FOLEY_PAIN:
        return EAR_FOLEY_PAIN_VARIANTS;
    default:
        return 1;
    }
}

float *ear_foley_render(const ear_allocator *allocator, ear_foley foley, ear_surface_kind surface,
                        uint32_t variant, uint32_t *frames) {
    variant %= ear_foley_variants(foley);
    uint64_t mode = ear_float_mode_enter();
    float *samples = NULL;
    if (foley == EAR_FOLEY_WIND)
        samples = ear_foley_make_wind(allocator, frames);
    else if (foley == EAR_FOLEY_PAIN)
        samples = ear_foley_make_pain(allocator, variant, frames);
    else if ((unsigned)foley < EAR_FOLEY_COUNT)
        samples = ear_foley_make_contact(allocator, foley, surface, variant, frames);
    ear_float_mode_leave(mode);
    if (!samples)
        *frames = 0;
    return samples;
}
