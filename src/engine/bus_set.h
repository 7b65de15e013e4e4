// A set of buses, by id. All zero is empty.
#ifndef EAR_ENGINE_BUS_SET_H
#define EAR_ENGINE_BUS_SET_H

#include "mixer/mixer.h"

typedef struct ear_bus_set {
    uint32_t words[EAR_BUSES_MAX / 32];
} ear_bus_set;

static inline bool ear_bus_set_has(const ear_bus_set *set, uint32_t bus) {
    return set->words[bus / 32] >> bus % 32 & 1;
}

static inline void ear_bus_set_add(ear_bus_set *set, uint32_t bus) {
    set->words[bus / 32] |= 1U << bus % 32;
}

static inline void ear_bus_set_add_all(ear_bus_set *set, const ear_bus_set *other) {
    for (size_t i = 0; i < EAR_BUSES_MAX / 32; i++)
        set->words[i] |= other->words[i];
}

#endif
