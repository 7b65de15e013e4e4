// Diffuse-field equalisation: at every frequency, the two ears' powers together average 1 over the
// sphere. It takes out what all directions share: the loudspeaker, the microphones, the ear canal.
#ifndef EAR_COOK_HEAD_EQUALISE_H
#define EAR_COOK_HEAD_EQUALISE_H

#include "cook/head/spectra.h"
#include "spatial/head_grid.h"

// `gains` has an item for each point.
void ear_diffuse_power(const ear_ear_gains *gains, const ear_head_point *points,
                       double power[EAR_SPECTRUM_BINS]);

// Equalises in place, and gives the filter that did it. Beyond both ends of what a file at that
// rate has measured, the gains are made up rather than raised from noise.
void ear_equalise_head(ear_ear_gains *gains, const ear_head_point *points, double rate,
                       float filter[EAR_SPECTRUM_BINS]);

#endif
