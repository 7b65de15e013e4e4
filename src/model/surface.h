// What things are made of.
#ifndef EAR_MODEL_SURFACE_H
#define EAR_MODEL_SURFACE_H

#include "model/octaves.h"

#include <earshot/surface.h>

typedef struct ear_material {
    const char *name;
    ear_surface_kind kind;
    float grip, density, hardness; // stone is 1; kg/m^3; 0 to 1
    float absorption[EAR_OCTAVES], scattering[EAR_OCTAVES];
    float transmission_loss_db[EAR_OCTAVES]; // of one wall
} ear_material;

// By ear_surface_kind, and then null.
extern const char *const ear_surface_names[];

// Named as its kind.
ear_material ear_material_preset(ear_surface_kind kind);

#endif
