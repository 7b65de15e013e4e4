// The built-in sounds of surfaces and movement, synthesized from seeded recipes. They have the same
// bits on every CPU.
#ifndef EAR_SYNTH_FOLEY_H
#define EAR_SYNTH_FOLEY_H

#include <earshot/surface.h>

typedef enum ear_foley {
    EAR_FOLEY_STEP,
    EAR_FOLEY_IMPACT,
    EAR_FOLEY_SCRAPE, // a loop
    EAR_FOLEY_WIND,   // a loop; this and the next are the same on every surface
    EAR_FOLEY_PAIN,
    EAR_FOLEY_COUNT
} ear_foley;

// From 1 to 8. A variant past the last wraps round.
uint32_t ear_foley_variants(ear_foley foley);

// Mono at 48 kHz, with its peak under 1. A loop's end leads into its start. Null when out of
// memory; else free it with ear_free.
float *ear_foley_render(const ear_allocator *allocator, ear_foley foley, ear_surface_kind surface,
                        uint32_t variant, uint32_t *frames);

#endif
