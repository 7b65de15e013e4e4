// The engine's side of levels and scenery, and the scene that they make up.
#ifndef EAR_ENGINE_GEOMETRY_H
#define EAR_ENGINE_GEOMETRY_H

#include "assets/materials.h"
#include "base/workers.h"
#include "engine/internal.h"
#include "engine/journey.h"
#include "engine/level_build.h"

// Set in the id of a piece that is scenery, above the scenery's own.
#define EAR_SCENERY_PIECE ((uint64_t)1 << 63)

#define EAR_SCENERY_OMISSION "the game added triangles of its own"

// A body in the world.
typedef struct ear_fixture {
    ear_body *body;
    uint64_t id;      // of its piece; no other body ever has it
    const char *name; // the engine's, or null
    ear_vector pivot;
    ear_pose authored;
    ear_journey journey;
    ear_pose shown; // in the scene
    bool is_moving; // so that `shown` may be behind
} ear_fixture;

typedef struct ear_sounding_emitter {
    ear_level_emitter authored; // its strings are the engine's
    ear_voice voice;
    bool has_moved;
} ear_sounding_emitter;

// What a level has put in the world. Zeroed, that is nothing.
typedef struct ear_stage {
    EAR_ARRAY(ear_fixture) fixtures; // the first is all that has no name
    EAR_ARRAY(ear_sounding_emitter) emitters;
} ear_stage;

// Every level that has been named has one.
typedef struct ear_level_record {
    const char *name;
    ear_place origin;       // the line that last asked for it
    ear_built_level *built; // the last that could be read, while there is a use for it
    ear_mount mount;        // where the last attempt found it, or 0
    uint64_t stamp;
    uint64_t revision; // the store's, when that attempt began
    bool tried, failed, loading;
    bool may_pass; // the failure was not the file's, so asking again tries again
    bool preloaded;
    uint32_t awaited; // commands for it that wait for their frame
    uint64_t asked;   // when, among all such commands; 0 if it is not wanted
    bool replaces;    // those asked for before it go when it is ready
    bool must_stage;  // `built` is newer than the stage
    bool must_sound;  // its emitters are yet to start
    ear_stage stage;
} ear_level_record;

typedef struct ear_early_move {
    ear_command command;
    uint64_t after; // the last `asked` by then
} ear_early_move;

typedef struct ear_scenery_record {
    ear_scenery id; // its place in the low half; the rest counts the uses of that place
    ear_asset_state state;
    ear_fixture fixture;
    ear_pose wanted;
    bool teleports, removed;
    bool is_listed; // among those that have changed
    uint32_t next_free;
} ear_scenery_record;

typedef struct ear_geometry {
    // Null when there are no triangles. It is replaced, never changed: retain it to keep it.
    ear_scene *scene;
    bool scene_is_stale;
    uint64_t pieces_made;
    bool any_moving;
    int64_t next_arrival, stepped_at, seen_block;

    ear_workers *level_workers;
    ear_names level_names;
    EAR_ARRAY(ear_level_record) levels; // by name
    uint64_t asks;
    bool must_settle;                      // a load has finished since the wishes were last met
    EAR_ARRAY(ear_early_move) early_moves; // made while some level was loading

    ear_workers *scenery_workers; // apart, so that a crate does not wait for a town
    EAR_ARRAY(ear_scenery_record) scenery;
    uint32_t free_scenery;
    EAR_ARRAY(uint32_t) changed_scenery; // since the last commit; it has room for all
    struct ear_scenery_draft *drafts;    // added since then

    ear_mounted_materials *materials;             // null until the game asks for one
    uint64_t materials_stamp, materials_revision; // the latter is the store's
} ear_geometry;

static inline bool ear_level_stands(const ear_level_record *level) {
    return level->stage.fixtures.count > 0;
}

static inline bool ear_level_is_coming(const ear_level_record *level) {
    return level->asked && level->loading && !level->built;
}

static inline bool ear_fixture_has_moved(const ear_fixture *fixture) {
    return fixture->is_moving || !ear_poses_equal(&fixture->shown, &fixture->authored);
}

// geometry.c
bool ear_geometry_init(ear_engine *engine);
void ear_geometry_free(ear_engine *engine);
void ear_geometry_update(ear_engine *engine);
// Replaces the scene if anything in it has changed.
void ear_geometry_refresh(ear_engine *engine);
// Brings what is moving up to date, if it is time to.
void ear_geometry_step(ear_engine *engine);
// After a change to its journey. What leaps is shown at once, and the rest at the next step.
void ear_fixture_set_off(ear_engine *engine, ear_fixture *fixture, int64_t frame, bool leaps);

// levels.c: which levels are wanted, and loading them.
bool ear_level_check(const ear_command *command, ear_report *report);
bool ear_level_admit(ear_engine *engine, const ear_command *command, ear_report *report);
void ear_level_apply(ear_engine *engine, const ear_command *command);
void ear_levels_update(ear_engine *engine);
void ear_levels_free(ear_engine *engine);
// Null, with an error, for a name that cannot be one.
ear_level_record *ear_level_named(ear_engine *engine, const char *name, ear_report *report);
// Begins to load it, unless that has been done or tried.
void ear_level_request(ear_engine *engine, ear_level_record *level, ear_place origin);
// The wanted level that was asked for next after that, or null.
ear_level_record *ear_level_after(ear_engine *engine, uint64_t asked);
void ear_observe_geometry(ear_engine *engine); // the commands that would bring it about at once

// level_stage.c. What has not changed in the document carries on, unless it is to start afresh.
bool ear_level_stage(ear_engine *engine, ear_level_record *level, bool afresh, int64_t frame);
void ear_level_sound(ear_engine *engine, ear_level_record *level, int64_t frame);
void ear_level_strike(ear_engine *engine, ear_level_record *level, int64_t frame);
void ear_stage_free(ear_engine *engine, ear_stage *stage);
// The name must be the engine's own copy. Null if nothing has it.
ear_fixture *ear_stage_fixture(const ear_stage *stage, const char *name);

// level_moves.c: a move with a name, and neither a voice nor an emitter.
static inline bool ear_moves_part(const ear_command *command) {
    return command->verb == EAR_VERB_MOVE && command->subject && !command->voice &&
           !command->emitter;
}
bool ear_part_move_check(const ear_engine *engine, const ear_command *move, ear_report *report);
void ear_part_move_apply(ear_engine *engine, const ear_command *move);
// Makes the moves that came while it was loading.
void ear_level_catch_up(ear_engine *engine, const ear_level_record *level, int64_t frame);
void ear_observe_part_moves(ear_engine *engine, const ear_level_record *level, int64_t frame);

// scenery.c
void ear_scenery_commit(ear_engine *engine);
void ear_scenery_collect(ear_engine *engine);
void ear_scenery_free(ear_engine *engine);

#endif
