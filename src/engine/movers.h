// The engine's side of characters and impacts.
#ifndef EAR_ENGINE_MOVERS_H
#define EAR_ENGINE_MOVERS_H

#include "engine/internal.h"
#include "engine/records.h"
#include "model/movement.h"
#include "movement/gait.h"

#define EAR_SUNK_METRES 0.05 // feet lie on the ground, or by rounding a little inside it

// The wind or the scrape of one character.
typedef struct ear_rush_loop {
    ear_voice voice;
    ear_asset_id asset;
    float gain_db, pitch; // as last ordered
    int64_t tried_at;     // when it was last started
} ear_rush_loop;

// It lasts as long as its emitter's record. The player's is the listener's.
typedef struct ear_mover {
    ear_emitter character; // EAR_THE_PLAYER, or its emitter
    ear_gait gait;
    ear_footing footing;
    float hardness;         // that its motion gave in place of the footing's, or -1
    bool finds_footing;     // in the level, since it was given none
    bool holds;             // its motion, so that it walks on by the clock
    int64_t settled_at;     // the frame up to which it has done so
    uint32_t wake;          // the one reminder that counts
    ear_asset_id last_step; // of a numbered set
    ear_rush_loop wind, scrape;
    // These run ahead of the rest, as the game feeds it.
    ear_gait fed;
    ear_footing fed_footing; // without a tick's own hardness
    ear_surface_kind fed_surface;
    uint64_t tick_number;
    float severity;
} ear_mover;

// The sounds that stand for one kind's steps, say, as the mounts now are.
typedef struct ear_foley_set {
    ear_asset_id sounds[EAR_SET_MAX];
    uint32_t count; // 0 until it has been looked for
    uint64_t revision, draws;
    ear_asset_id last;
    bool has_warned;
} ear_foley_set;

typedef struct ear_foley_sets {
    ear_foley_set of[EAR_FOLEY_COUNT][EAR_SURFACE_KIND_COUNT];
} ear_foley_sets;

// foley.c. It begins to load them. Null when out of memory.
ear_foley_set *ear_foley_set_for(ear_engine *engine, ear_foley foley, ear_surface_kind surface);
// Starts it at once, with a `cause` to report or null. 0 when out of memory.
ear_voice ear_foley_start(ear_engine *engine, ear_asset_id asset, ear_command play,
                          const ear_event *cause);
// Plays one sound, or reports that it is too slow. `place` has the frame, and an emitter or a
// position; `cue` has the kind. `last` is the variant to avoid, and null for the set's own.
void ear_foley_strike(ear_engine *engine, const ear_command *place, ear_event cue,
                      ear_surface_kind surface, ear_footfall footfall, ear_asset_id *last);

// A play has begun. If it is the sound of a movement, this tells of that.
void ear_foley_note_start(ear_engine *engine, ear_play_record *play, int64_t frame);

// rush.c
void ear_mover_follow_rush(ear_engine *engine, ear_mover *mover, int64_t frame);

// movers.c. Null for an emitter that has gone, or when out of memory.
ear_mover *ear_mover_of(ear_engine *engine, ear_emitter character, ear_report *report);
ear_mover *ear_mover_find(const ear_engine *engine, ear_emitter character); // or null
// False, leaving it alone, with no ground in reach.
bool ear_find_footing(ear_engine *engine, ear_vector position, ear_footing *footing);
void ear_movement_apply(ear_engine *engine, const ear_command *command);
void ear_observe_movers(ear_engine *engine);
bool ear_movers_walk_on(const ear_engine *engine); // one will, until it is told otherwise

#endif
