// What each kind of surface is made of, as layers of sound. A step, an impact and a scrape are
// different mixes of the same layers, under different forces.
#ifndef EAR_SYNTH_FOLEY_RECIPES_H
#define EAR_SYNTH_FOLEY_RECIPES_H

#include "synth/foley.h"

typedef enum ear_foley_source {
    EAR_FOLEY_NONE,
    EAR_FOLEY_THUD,    // one pulse for each contact
    EAR_FOLEY_HISS,    // noise, whose level flutters `count` times a second
    EAR_FOLEY_CRACKLE, // `count` tiny fractures a second, mostly faint
    EAR_FOLEY_CREAK,   // sticking and slipping, about `count` times a second
    EAR_FOLEY_GRAINS,  // `count` particles a second, each ringing at pitches of its own
    EAR_FOLEY_BUBBLES, // the same, rising in pitch
    EAR_FOLEY_MODES,   // `count` resonances of one body, struck and rubbed
} ear_foley_source;

enum {
    EAR_FOLEY_LAYERS = 6,
    EAR_FOLEY_MODES_MAX = 32,
    EAR_FOLEY_OFF = -99,
};

typedef struct ear_foley_layer {
    ear_foley_source source;
    int8_t db[3]; // its energy in a step, an impact and a scrape; or EAR_FOLEY_OFF
    float low_hz, high_hz;
    float attack_ms, decay_ms; // how it follows a contact; all decays are times to 1/e
    float count;
    // For modes, the lowest one's decay in ms; for particles, in cycles; else the upper edge's Q.
    float ring;
} ear_foley_layer;

typedef struct ear_foley_recipe {
    float step_ms, impact_ms;
    float step_lufs, impact_lufs;
    float toe;    // its force, where the heel's is 1
    float bounce; // the share of its speed that a prop keeps
    ear_foley_layer layers[EAR_FOLEY_LAYERS];
} ear_foley_recipe;

const ear_foley_recipe *ear_foley_recipe_of(ear_surface_kind surface);

#endif
