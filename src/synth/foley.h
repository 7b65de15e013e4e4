// The built-in sounds of surfaces and movement, synthesized from seeded recipes. They have the same
// bits on every CPU.
#ifndef EAR_SYNTH_FOLEY_H
#define EAR_SYNTH_FOLEY_H

#include "model/movement.h"

// From 1 to 8. A variant past the last wraps round.
uint32_t ear_foley_variants(ear_foley foley);

// Mono at 48 kHz, with its peak under 1. A loop's end leads into its start. Null when out of
// memory; else free it with ear_free.
float *ear_foley_render(const ear_allocator *allocator, ear_foley foley, ear_surface_kind surface,
                        uint32_t variant, uint32_t *frames);

#endif
