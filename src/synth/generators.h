// Sounds made up from a seed.
#ifndef EAR_SYNTH_GENERATORS_H
#define EAR_SYNTH_GENERATORS_H

#include "model/sfx.h"

// Files depend on what this gives, draw for draw.
ear_sfx ear_sfx_of_family(ear_sfx_family family, uint32_t seed);

void ear_sfx_nudge(ear_sfx *sfx, uint64_t seed);
void ear_sfx_scramble(ear_sfx *sfx, uint64_t seed);

#endif
