// The sound of one layer of a recipe, under a force.
#ifndef EAR_SYNTH_FOLEY_LAYERS_H
#define EAR_SYNTH_FOLEY_LAYERS_H

#include "base/random.h"
#include "synth/foley_recipes.h"

typedef struct ear_foley_contact {
    uint32_t frame; // at the start of a block
    double force;
    double sharpness; // 1 for a blow, down to 0 for a scuff
} ear_foley_contact;

// What is done to the surface.
typedef struct ear_foley_gesture {
    ear_foley_contact contacts[4]; // in order
    uint32_t contact_count;        // none: it slides throughout
    uint32_t frames;
    uint32_t overhang; // more frames, in which it only rings
    double pitch;      // a ratio
    double linger;     // scales how long a contact's noise lasts
    double ring;       // scales how long modes last
    uint64_t body;     // seeds what every gesture on this surface shares
    ear_random random;
} ear_foley_gesture;

// Adds to `samples`, which must be silent, at no particular level.
void ear_foley_layer_render(const ear_foley_layer *layer, ear_foley_gesture *gesture,
                            float *samples);

#endif
