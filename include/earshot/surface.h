// The kinds of surface.
#ifndef EARSHOT_SURFACE_H
#define EARSHOT_SURFACE_H

#include <earshot/core.h>

// There are these and no others. The values are stored in packs.
typedef enum ear_surface_kind {
    EAR_SURFACE_STONE = 0, // the default
    EAR_SURFACE_METAL = 1,
    EAR_SURFACE_GLASS = 2,
    EAR_SURFACE_CERAMIC = 3,
    EAR_SURFACE_ICE = 4,
    EAR_SURFACE_WOOD = 5,
    EAR_SURFACE_PLASTIC = 6,
    EAR_SURFACE_GRAVEL = 7,
    EAR_SURFACE_DIRT = 8,
    EAR_SURFACE_GRASS = 9,
    EAR_SURFACE_SAND = 10,
    EAR_SURFACE_FLESH = 11,
    EAR_SURFACE_FABRIC = 12,
    EAR_SURFACE_SNOW = 13,
} ear_surface_kind;

enum {
    EAR_SURFACE_KINDS = 14
};

#endif
