// The sounds that movement plays, and the names by which a project gives its own.
#ifndef EAR_MODEL_MOVEMENT_H
#define EAR_MODEL_MOVEMENT_H

#include "model/surface.h"

#define EAR_FOOTSTEPS_FOLDER "footsteps"
#define EAR_IMPACTS_FOLDER "impacts"
#define EAR_SCRAPES_FOLDER "movement/scrape"
#define EAR_WIND_SOUND "movement/wind"
#define EAR_PAIN_SOUND "movement/pain"

// Before one of those names, it is the engine's own sound.
#define EAR_BUILT_IN_PREFIX "built-in/"

enum {
    EAR_SET_MAX = 8 // numbered variants
};

typedef enum ear_foley {
    EAR_FOLEY_STEP,
    EAR_FOLEY_IMPACT,
    EAR_FOLEY_SCRAPE, // a loop
    EAR_FOLEY_WIND,   // a loop; this and the next are the same on every surface
    EAR_FOLEY_PAIN,
    EAR_FOLEY_COUNT
} ear_foley;

typedef struct ear_foley_name {
    char text[64];
} ear_foley_name;

// As footsteps/wood; for a variant from 1, as footsteps/wood/wood-1.
ear_foley_name ear_name_foley(ear_foley foley, ear_surface_kind surface, uint32_t variant);
ear_foley_name ear_name_built_in(ear_foley foley, ear_surface_kind surface);

// False if it is not the name of a built-in sound.
bool ear_find_built_in(const char *name, ear_foley *foley, ear_surface_kind *surface);

// By ear_mover_state, and then null.
extern const char *const ear_mover_state_names[];

#endif
