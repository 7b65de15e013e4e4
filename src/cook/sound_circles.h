// Sounds that contain themselves, or too much, by way of layers, switches and aliases.
#ifndef EAR_COOK_SOUND_CIRCLES_H
#define EAR_COOK_SOUND_CIRCLES_H

#include "cook/catalog.h"

// Reports each link that closes a circle among the sounds that have been read, and each tree that
// is past a limit. False only if it could not finish.
bool ear_check_sound_circles(const ear_catalog *catalog);

#endif
