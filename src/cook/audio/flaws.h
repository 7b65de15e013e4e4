// Flaws in audio that cooks and plays without complaint, until somebody listens.
#ifndef EAR_COOK_AUDIO_FLAWS_H
#define EAR_COOK_AUDIO_FLAWS_H

#include "base/report.h"
#include "model/wave.h"

bool ear_wave_is_silent(const ear_wave *wave);

// The size of the click that a looping voice makes where it wraps, with full scale as 1; or 0.
float ear_wave_seam_click(const ear_wave *wave);

// It reads the file itself, since resampling rounds off the flat tops that are the evidence.
void ear_warn_of_clipping(const ear_allocator *allocator, const char *path, ear_report *report);

#endif
