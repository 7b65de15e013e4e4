// The records behind emitter ids, and the copies of their motions that the mixer reads.
#include "engine/state.h"

#include <string.h>

enum {
    PLACE_BITS = 20,
    ALL_COPIES = (1 << EAR_MOTION_COPIES) - 1
};

uint32_t ear_emitter_index(const ear_engine *engine, const ear_emitter_record *record) {
    return (uint32_t)(record - engine->space.emitters.items);
}

static void note_change(ear_engine *engine, ear_emitter_record *record) {
    ear_space *space = &engine->space;
    for (size_t copy = 0; copy < EAR_MOTION_COPIES; copy++)
        if (!(record->unsent & EAR_BIT(copy)))
            space->unsent[copy].items[space->unsent[copy].count++] =
                ear_emitter_index(engine, record);
    record->unsent = ALL_COPIES;
    space->changed = true;
}

static bool add_record(ear_engine *engine) {
    ear_space *space = &engine->space;
    size_t count = space->emitters.count + 1;
    bool room =
        count < 1U << PLACE_BITS && EAR_ARRAY_RESERVE(engine->allocator, space->wanted, count);
    for (size_t copy = 0; room && copy < EAR_MOTION_COPIES; copy++)
        room = EAR_ARRAY_RESERVE(engine->allocator, space->unsent[copy], count);
    ear_emitter_record fresh = {.id = count - 1, .next_free = space->free_emitter};
    if (!room || !EAR_ARRAY_PUSH(engine->allocator, space->emitters, fresh))
        return false;
    space->free_emitter = (uint32_t)fresh.id;
    return true;
}

ear_emitter_record *ear_emitter_create(ear_engine *engine, const ear_command *command,
                                       ear_report *report) {
    ear_space *space = &engine->space;
    if (space->free_emitter == EAR_NONE && !add_record(engine)) {
        (void)EAR_FAIL_MEMORY(report);
        return NULL;
    }
    ear_emitter_record *record = &space->emitters.items[space->free_emitter];
    space->free_emitter = record->next_free;
    ear_vector facing =
        ear_command_has(command, EAR_ARG_FACING) ? command->facing : (ear_vector){0, 0, -1};
    ear_vector up = ear_command_has(command, EAR_ARG_UP) ? command->up : (ear_vector){0};
    *record = (ear_emitter_record){
        .motion = ear_motion_at_rest(command->at, ear_orientation_of(facing, up)),
        .id = record->id + ((ear_emitter)1 << PLACE_BITS),
        .users = 1,
        .unsent = record->unsent,
        .facing = command->facing,
        .up = up,
        .tracker = {.told_at = space->game_seconds, .moved_at = space->game_seconds},
    };
    record->motion.blocked_from = record->motion.blocked_to = command->blocked;
    note_change(engine, record);
    return record;
}

ear_emitter_record *ear_emitter_find(const ear_engine *engine, ear_emitter id) {
    size_t place = (size_t)(id & ((1U << PLACE_BITS) - 1));
    ear_emitter_record *record =
        place < engine->space.emitters.count ? &engine->space.emitters.items[place] : NULL;
    return record && record->id == id && record->users > 0 ? record : NULL;
}

ear_emitter_record *ear_emitter_find_named(const ear_engine *engine, ear_emitter id) {
    ear_emitter_record *record = ear_emitter_find(engine, id);
    return record && record->named && !record->released ? record : NULL;
}

void ear_emitter_let_go(ear_engine *engine, uint32_t index) {
    ear_emitter_record *record = index == EAR_NONE ? NULL : &engine->space.emitters.items[index];
    if (!record || --record->users > 0)
        return;
    ear_free(engine->allocator, record->mover);
    record->mover = NULL;
    record->next_free = engine->space.free_emitter;
    engine->space.free_emitter = index;
    // Only now, since until then a play that was waiting for its frame could still name it.
    if (record->named && engine->observer.command)
        engine->observer.command(engine->observer.user,
                                 &(ear_command){.verb = EAR_VERB_REMOVE,
                                                .emitter = record->id,
                                                .frame = ear_mixer_clock(engine->mixer)});
}

static void change_velocity(ear_motion *motion, const ear_move *move, int64_t frame) {
    // It goes on to where it was going.
    if (!(move->given & EAR_ARG(DESTINATION)))
        ear_motion_travel(
            motion, motion->to, frame,
            (uint32_t)EAR_CLAMP(motion->start + motion->frames - frame, 0, INT32_MAX));
    ear_motion_set_velocity(
        motion, move->velocity,
        move->given & EAR_ARG(HOLD) ? (uint32_t)ear_seconds_to_frames(move->hold) : EAR_FOR_EVER);
}

void ear_emitter_move(ear_engine *engine, ear_emitter_record *record, const ear_move *move,
                      int64_t frame) {
    ear_motion *motion = &record->motion;
    uint32_t frames = (uint32_t)ear_seconds_to_frames(move->over);
    if (move->given & EAR_ARG(DESTINATION))
        ear_motion_travel(motion, move->to, frame, frames);
    if (move->given & EAR_ARG(VELOCITY))
        change_velocity(motion, move, frame);
    if (move->given & (EAR_ARG(FACING) | EAR_ARG(UP))) {
        ear_vector facing = move->given & EAR_ARG(FACING)
                                ? move->facing
                                : ear_vector_scale(ear_basis_of(motion->turn_to).back, -1);
        ear_motion_turn(motion, ear_orientation_of(facing, move->up), frame, frames);
        record->facing = facing;
        record->up = move->up;
    }
    if (move->given & EAR_ARG(BLOCKED))
        ear_motion_block(motion, move->blocked, frame,
                         ear_timing_of(engine, frame, move->given & EAR_ARG(OVER) ? move->over : -1)
                             .ramp_frames);
    note_change(engine, record);
    int64_t until = EAR_MAX(frame + frames, engine->ruled_at) + 1;
    engine->space.moving_until = EAR_MAX(engine->space.moving_until, until);
}

// The draft belongs to this thread alone, so it can be grown here, and nothing limits the emitters.
static bool grow_copy(ear_engine *engine, ear_motions *copy) {
    const ear_space *space = &engine->space;
    if (copy->count >= space->emitters.count)
        return true;
    size_t count = space->emitters.count + space->emitters.count / 4;
    ear_motion *items = ear_alloc(engine->allocator, count, sizeof *items);
    if (!items)
        return false;
    if (copy->items)
        memcpy(items, copy->items, copy->count * sizeof *items);
    ear_free(engine->allocator, copy->items);
    copy->items = items;
    copy->count = (uint32_t)count;
    return true;
}

void ear_space_post(ear_engine *engine) {
    ear_space *space = &engine->space;
    if (!space->changed)
        return;
    ear_motions *draft = ear_mixer_draft_motions(engine->mixer);
    if (draft->copy == 0)
        draft->copy = ++space->copies_seen;
    size_t number = draft->copy - 1;
    ear_motions *copy = &space->copies[number];
    if (!grow_copy(engine, copy))
        return;
    ear_emitter_list *unsent = &space->unsent[number];
    for (size_t i = 0; i < unsent->count; i++) {
        ear_emitter_record *record = &space->emitters.items[unsent->items[i]];
        copy->items[unsent->items[i]] = record->motion;
        record->unsent &= (uint8_t)~EAR_BIT(number);
    }
    unsent->count = 0;
    draft->items = copy->items;
    draft->count = copy->count;
    ear_mixer_post_motions(engine->mixer);
    space->changed = false;
}

bool ear_space_init(ear_engine *engine) {
    engine->space.free_emitter = EAR_NONE;
    for (int i = 0; i < EAR_FIRST_EMITTER; i++)
        if (!ear_emitter_create(engine, &(ear_command){0}, &(ear_report){0}))
            return false;
    _Static_assert(EAR_THE_LISTENER == ((ear_emitter)1 << PLACE_BITS | EAR_LISTENER), "its id");
    ear_space_post(engine);
    return !engine->space.changed;
}

void ear_space_free(ear_engine *engine) {
    ear_space *space = &engine->space;
    for (size_t copy = 0; copy < EAR_MOTION_COPIES; copy++) {
        ear_free(engine->allocator, space->copies[copy].items);
        ear_free(engine->allocator, space->unsent[copy].items);
    }
    for (size_t i = 0; i < space->ears.count; i++)
        ear_free(engine->allocator, space->ears.items[i]);
    ear_free(engine->allocator, (void *)space->ears.items);
    ear_free(engine->allocator, space->wanted.items);
    for (size_t i = 0; i < space->emitters.count; i++)
        ear_free(engine->allocator, space->emitters.items[i].mover);
    ear_free(engine->allocator, space->emitters.items);
}
