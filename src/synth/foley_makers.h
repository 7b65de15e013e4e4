// The makers behind ear_foley_render. Each returns what it does, given a variant that is in range.
#ifndef EAR_SYNTH_FOLEY_MAKERS_H
#define EAR_SYNTH_FOLEY_MAKERS_H

#include "synth/foley.h"

enum {
    EAR_FOLEY_STEP_VARIANTS = 5,
    EAR_FOLEY_IMPACT_VARIANTS = 3,
    EAR_FOLEY_PAIN_VARIANTS = 3,
};

// A step, an impact or a scrape.
float *ear_foley_make_contact(const ear_allocator *allocator, ear_foley foley,
                              ear_surface_kind surface, uint32_t variant, uint32_t *frames);

float *ear_foley_make_wind(const ear_allocator *allocator, uint32_t *frames);
float *ear_foley_make_pain(const ear_allocator *allocator, uint32_t variant, uint32_t *frames);

#endif
