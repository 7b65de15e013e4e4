// Turns a procedural sound into the wave that everything above the loader knows.
#ifndef EAR_ASSETS_PROCEDURAL_H
#define EAR_ASSETS_PROCEDURAL_H

#include "model/wave.h"
#include "pack/mount.h"
#include "pack/sfx_format.h"

// At the level of its export. The wave's samples lie in the blob. Null when out of memory.
ear_blob *ear_procedural_wave(const ear_allocator *allocator, const ear_cooked_sfx *cooked,
                              ear_wave *wave, ear_report *report);

#endif
