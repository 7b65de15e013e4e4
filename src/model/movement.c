#include "model/movement.h"

#include <stdio.h>
#include <string.h>

const char *const ear_mover_state_names[] = {"ground", "air", "fly", NULL};

static const char *const stems[EAR_FOLEY_COUNT] = {
    [EAR_FOLEY_STEP] = EAR_FOOTSTEPS_FOLDER, [EAR_FOLEY_IMPACT] = EAR_IMPACTS_FOLDER,
    [EAR_FOLEY_SCRAPE] = EAR_SCRAPES_FOLDER, [EAR_FOLEY_WIND] = EAR_WIND_SOUND,
    [EAR_FOLEY_PAIN] = EAR_PAIN_SOUND,
};

ear_foley_name ear_name_foley(ear_foley foley, ear_surface_kind surface, uint32_t variant) {
    const char *kind = ear_surface_names[surface];
    ear_foley_name name;
    if (foley >= EAR_FOLEY_WIND)
        snprintf(name.text, sizeof name.text, variant ? "%s-%u" : "%s", stems[foley],
                 (unsigned)variant);
    else if (variant == 0)
        snprintf(name.text, sizeof name.text, "%s/%s", stems[foley], kind);
    else
        snprintf(name.text, sizeof name.text, "%s/%s/%s-%u", stems[foley], kind, kind,
                 (unsigned)variant);
    return name;
}

ear_foley_name ear_name_built_in(ear_foley foley, ear_surface_kind surface) {
    ear_foley_name name;
    snprintf(name.text, sizeof name.text, EAR_BUILT_IN_PREFIX "%.40s",
             ear_name_foley(foley, surface, 0).text);
    return name;
}

bool ear_find_built_in(const char *name, ear_foley *foley, ear_surface_kind *surface) {
    if (strncmp(name, EAR_BUILT_IN_PREFIX, strlen(EAR_BUILT_IN_PREFIX)) != 0)
        return false;
    int kind = ear_surface_kind_named(strrchr(name, '/') + 1);
    *surface = kind < 0 ? EAR_SURFACE_STONE : (ear_surface_kind)kind;
    for (int which = 0; which < EAR_FOLEY_COUNT; which++) {
        *foley = (ear_foley)which;
        if (strcmp(ear_name_built_in(*foley, *surface).text, name) == 0)
            return true;
    }
    return false;
}
