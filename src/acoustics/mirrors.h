// The large flat surfaces round the listener, and the echoes of a sound in them.
#ifndef EAR_ACOUSTICS_MIRRORS_H
#define EAR_ACOUSTICS_MIRRORS_H

#include "acoustics/detour.h"
#include "model/heard.h"

enum {
    EAR_MIRRORS_MAX = 14
};

typedef struct ear_mirror {
    ear_vector point, normal;
} ear_mirror;

// What a look round finds.
typedef struct ear_surroundings {
    uint32_t mirror_count;
    ear_mirror mirrors[EAR_MIRRORS_MAX]; // those that fill most of the view
    float free_path;                     // metres between one bounce and the next, roughly
    float closed;                        // the share of the sky that is hidden
} ear_surroundings;

void ear_look_round(ear_surroundings *found, const ear_scene *scene, ear_vector listener);

bool ear_is_on_mirror(const ear_surroundings *around, ear_vector point, ear_vector normal);

// The strongest, by image sources. The direct sound has come `direct_metres`.
uint32_t ear_find_echoes(const ear_surroundings *around, const ear_span *span, double direct_metres,
                         ear_echo echoes[EAR_ECHOES]);

#endif
