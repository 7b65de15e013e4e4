// The game itself, which knows Earshot and nothing of SDL. Lengths are in metres, with Y up.
#ifndef GAME_WORLD_H
#define GAME_WORLD_H

#include "vector.h"

#include <earshot/earshot.h>

enum {
    TICKS_PER_SECOND = 60,
    BEE_COUNT = 3,
    PROP_COUNT = 4,
};

#define TICK (1.0F / TICKS_PER_SECOND)
#define EAR_HEIGHT 1.6
#define BODY_RADIUS 0.3
#define PROP_RADIUS 0.25

// What the player asks for in one tick.
typedef struct controls {
    ear_vector walk;
    bool jump, use, fire;
} controls;

typedef struct body {
    ear_emitter emitter;             // or EAR_PLAYER
    ear_vector at, velocity, facing; // of its feet
    bool in_air;
} body;

typedef struct guard {
    body body;
    size_t post; // that he is walking to
    double stunned_seconds;
    bool chases;
} guard;

typedef struct hunt {
    ear_emitter emitter;
    ear_voice buzz;
    ear_vector bee, last_catch;
    uint32_t first_room, random;
    int caught;
    double seconds; // since the last catch
} hunt;

typedef struct car {
    ear_emitter emitter;
    ear_voice engine;
    ear_vector at;
    double speed, turns_at; // along X
} car;

typedef struct prop {
    ear_vector at, velocity;
    ear_surface_kind kind;
    float mass;
} prop;

typedef struct door {
    bool is_open;
    double openness; // 0 to 1
} door;

typedef struct gun {
    ear_emitter muzzle;
    ear_voice burst;
    int ticks_held;
    ear_vector struck;
} gun;

typedef struct score {
    ear_voice music, forest;
    bool is_tense, is_indoors;
} score;

typedef enum outcome {
    PLAYING,
    ESCAPED,
    CAUGHT,
} outcome;

typedef struct world {
    ear_engine *audio;
    body player;
    guard guard;
    hunt hunt;
    car car;
    prop props[PROP_COUNT];
    door door;
    gun gun;
    score score;
    outcome outcome;
} world;

// world.c: one round, from its start to its outcome.
void world_start(world *self, ear_engine *audio, uint32_t seed);
void world_tick(world *self, const controls *asked);
void world_stop(world *self);

// body.c: walking and jumping.
void body_tick(body *self, ear_engine *audio, ear_vector walk, bool jump);
ear_vector body_head(const body *self);
bool has_ground(ear_engine *audio, ear_vector feet);
bool can_see(ear_engine *audio, ear_vector from, ear_vector to);

// hunt.c: the bees.
void hunt_start(hunt *self, ear_engine *audio, uint32_t seed);
void hunt_tick(hunt *self, ear_engine *audio, const body *player);

// guard.c
void guard_start(guard *self, ear_engine *audio);
void guard_tick(guard *self, ear_engine *audio, const body *player);

// car.c
void car_start(car *self, ear_engine *audio);
void car_tick(car *self, ear_engine *audio, bool is_called);
bool car_is_waiting(const car *self);

// props.c
void props_start(prop *props, ear_engine *audio);
void prop_tick(prop *self, ear_engine *audio, const body *player);

// door.c
void door_start(door *self, ear_engine *audio);
void door_tick(door *self, ear_engine *audio, bool is_used);
bool door_is_near(ear_vector point);
void door_ends(const door *self, ear_vector *hinge, ear_vector *edge);

// gun.c
void gun_tick(world *self, bool is_pulled);

// score.c: the music and the ambience.
void score_start(score *self, ear_engine *audio);
void score_tick(score *self, ear_engine *audio, const body *player, bool is_tense);
void score_end(score *self, ear_engine *audio, outcome how);

#endif
