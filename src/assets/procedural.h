// Turns a procedural sound into the wave that everything above the loader knows.
#ifndef EAR_ASSETS_PROCEDURAL_H
#define EAR_ASSETS_PROCEDURAL_H

#include "assets/loaded.h"
#include "model/movement.h"
#include "pack/mount.h"
#include "pack/sfx_format.h"

// At the level of its export. The wave's samples lie in the blob. Null when out of memory.
ear_blob *ear_procedural_wave(const ear_allocator *allocator, const ear_cooked_sfx *cooked,
                              ear_wave *wave, ear_report *report);

// Gives a new sound the rules and waves of a built-in one. False when out of memory.
bool ear_make_built_in(ear_loaded_sound *loaded, ear_wave_cache *waves, ear_foley foley,
                       ear_surface_kind surface, ear_report *report);

#endif
