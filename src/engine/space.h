// The engine's side of emitters and the listener.
#ifndef EAR_ENGINE_SPACE_H
#define EAR_ENGINE_SPACE_H

#include "engine/internal.h"
#include "engine/movers.h"
#include "engine/records.h"
#include "engine/tracker.h"

enum {
    EAR_MOTION_COPIES = 3
};

// A change of place, in the engine's axes. It has the arguments of the verb `move`.
typedef struct ear_move {
    ear_arguments given;
    ear_vector to, facing, up, velocity;
    float over, hold, blocked;
} ear_move;

typedef struct ear_emitter_record {
    ear_motion motion;
    ear_emitter id;
    uint32_t users;     // plays, the game until it releases it, and a transform that waits
    uint32_t movements; // its character's commands that wait, each of which is a user too
    uint32_t next_free;
    uint8_t unsent; // a bit for each of the mixer's copies that is out of date
    bool named;     // the game made it, and not a play for its own use
    bool released;
    bool has_wanted, has_moved;
    ear_transform wanted; // in the engine's axes, until the next commit
    ear_mover *mover;     // null unless it is a character
    ear_tracker tracker;
    ear_glide enclosure;
    ear_vector enclosed_at; // where that was last found
    ear_vector facing, up;  // as last given; zero if they never were
} ear_emitter_record;

typedef EAR_ARRAY(uint32_t) ear_emitter_list;

typedef struct ear_space {
    EAR_ARRAY(ear_emitter_record) emitters; // from EAR_LISTENER
    uint32_t free_emitter;
    // Each of these lists has room for every emitter.
    ear_emitter_list wanted, unsent[EAR_MOTION_COPIES];
    ear_motions copies[EAR_MOTION_COPIES];
    uint32_t copies_seen;
    bool changed;                        // since the last post
    int64_t moving_until;                // when the last movement ends
    uint32_t placed_parts, direct_parts; // the second are those whose sounds ask for a filter
    uint32_t ears_supplied;
    EAR_ARRAY(ear_spare_ears *) ears;
    double game_seconds, tick_seconds;
    int64_t timed_at; // the clock when those were last moved on
} ear_space;

// emitters.c
bool ear_space_init(ear_engine *engine);
void ear_space_free(ear_engine *engine);
void ear_space_post(ear_engine *engine); // shows the mixer what has changed
// It has one user. Null, with an error, when out of memory.
ear_emitter_record *ear_emitter_create(ear_engine *engine, const ear_command *command,
                                       ear_report *report);
ear_emitter_record *ear_emitter_find(const ear_engine *engine,
                                     ear_emitter id); // null once it is free
ear_emitter_record *ear_emitter_find_named(const ear_engine *engine, ear_emitter id); // or released
uint32_t ear_emitter_index(const ear_engine *engine, const ear_emitter_record *record);
void ear_emitter_let_go(ear_engine *engine, uint32_t index);
void ear_emitter_move(ear_engine *engine, ear_emitter_record *record, const ear_move *move,
                      int64_t frame);

// moves.c: the verbs move, emitter and remove.
bool ear_move_check(const ear_command *command, ear_report *report);
// Null if it can face that way. A zero `up` is none.
const char *ear_fault_in_facing(ear_vector facing, ear_vector up, bool is_listener);
void ear_move_apply(ear_engine *engine, const ear_command *command);
bool ear_emitter_command_now(ear_engine *engine, ear_command *command, ear_report *report);
void ear_observe_move(ear_engine *engine, const ear_emitter_record *record, const ear_move *move,
                      int64_t frame);
void ear_observe_space(ear_engine *engine); // the commands that would bring it about at once

// transforms.c: the calls of space.h.
ear_vector ear_direction_from_game(const ear_engine *engine, ear_vector direction);
ear_vector ear_direction_to_game(const ear_engine *engine, ear_vector direction);
ear_vector ear_position_from_game(const ear_engine *engine, ear_vector position);
typedef enum ear_transform_owner {
    EAR_OF_LISTENER,
    EAR_OF_EMITTER,
    EAR_OF_SCENERY
} ear_transform_owner;
// Checks it, and puts it in the engine's axes. It needs no lock.
bool ear_transform_import(const ear_engine *engine, ear_transform *ours,
                          const ear_transform *theirs, ear_transform_owner owner,
                          ear_report *report);
// A negative time is that which has passed on the clock.
void ear_space_pass_time(ear_engine *engine, double seconds);
void ear_transforms_commit(ear_engine *engine, int64_t frame);

// placing.c
ear_listening ear_engine_listening(const ear_engine *engine, int64_t frame);
// Gives it the emitter that its command calls for, if any.
bool ear_play_take_emitter(ear_engine *engine, ear_play_record *play, ear_report *report);
// For a recording: puts in `command` a place that its crossfade took over, if a take could not.
void ear_play_spell_out_place(ear_engine *engine, const ear_play_record *play,
                              ear_command *command);
// False where that node of the play has no position. Its placement is left alone.
bool ear_node_place(const ear_play_record *play, uint32_t node, ear_spot *spot);
bool ear_node_spot(const ear_play_record *play, uint32_t node, ear_spot *spot); // all of it
ear_path ear_spot_path(const ear_engine *engine, const ear_spot *spot, int64_t frame);
// Frames until a sound that sets off then is heard, by a way that is `detour` metres
// longer than the straight one.
uint32_t ear_spot_flight(const ear_engine *engine, const ear_spot *spot, double detour,
                         int64_t frame);
// Sees that the mixer has a filter for each voice that may come to need one.
void ear_space_supply_ears(ear_engine *engine);

#endif
