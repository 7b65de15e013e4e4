// The engine's side of the mix graph.
#ifndef EAR_ENGINE_MIX_H
#define EAR_ENGINE_MIX_H

#include "base/memory.h"
#include "mixer/graph.h"

// A bus keeps its id for the engine's life. One that mix.toml drops stays for the voices on it.
typedef struct ear_bus_record {
    const char *name;
    const ear_bus_spec *spec; // null where mix.toml does not list it
    uint8_t parent;
    bool gone;
    bool paused;
    bool has_queue; // a play is waiting its turn, so later ones must too
    double volume;  // as last asked for
} ear_bus_record;

// One of the game's callbacks.
typedef struct ear_custom_effect {
    const char *name;
    ear_effect_fn callback;
    void (*release)(void *user);
    void *user;
    uint32_t users; // effects, and 1 until it is replaced
} ear_custom_effect;

typedef struct ear_effect_record {
    ear_graph_effect run; // its strings are the engine's
    uint8_t bus;
    uint64_t impulse_stamp;
    ear_custom_effect *custom;
    uint32_t dropped_at; // the first graph without it; 0 while it is in use
} ear_effect_record;

typedef EAR_ARRAY(ear_effect_record) ear_effect_list;

typedef struct ear_active_snapshot {
    const char *name;
    float weight;
} ear_active_snapshot;

typedef struct ear_mix {
    ear_bus_record buses[EAR_BUSES_MAX];
    uint32_t bus_count;
    EAR_ARRAY(ear_graph *) graphs; // the newest last; the others until the mixer lets go
    int64_t built_at;
    uint64_t head_stamp;     // of the newest graph's head
    int64_t rebuild_at;      // when a route that was held back can join, or EAR_NEVER
    ear_effect_list effects; // in order along each bus
    ear_effect_list dropped;
    EAR_ARRAY(ear_custom_effect *) customs;
    EAR_ARRAY(ear_active_snapshot) snapshots; // the latest last
} ear_mix;

// graph.c: builds the graph from the project, and sends it. If it cannot, the old one stands.
bool ear_mix_rebuild(ear_engine *engine);
void ear_mix_update(ear_engine *engine); // frees what the mixer has let go
void ear_mix_free(ear_engine *engine);

// effects.c: the next graph's effects. Those that can be are the old ones, retuned, and those that
// go are kept, retired, until they have rung out.
bool ear_effects_plan(ear_engine *engine, ear_effect_list *next);
void ear_effects_adopt(ear_engine *engine, ear_effect_list *next, uint32_t graph_serial);
void ear_effects_abandon(ear_engine *engine, ear_effect_list *next);
// Frees those dropped before that graph. True if a retired one has rung out.
bool ear_effects_collect(ear_engine *engine, uint32_t graph_serial);
void ear_effects_free(ear_engine *engine);

// snapshots.c: a bus's values under the snapshots in force.
float ear_mix_gain(const ear_engine *engine, uint32_t bus);
float ear_mix_lowpass(const ear_engine *engine, uint32_t bus);
float ear_mix_send(const ear_engine *engine, uint32_t bus, const ear_send_spec *send);
const ear_snapshot_spec *ear_snapshot_find(const ear_engine *engine, const char *name);
const ear_snapshot_bus *ear_snapshot_on_bus(const ear_engine *engine, const char *snapshot,
                                            uint32_t bus);

#endif
