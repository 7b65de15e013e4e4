// The rules: catch the bees, keep from the guard, and reach the car.
#include "world.h"

#define RUNNING_SPEED 4.5
#define BOARDING_REACH 3

void world_start(world *self, ear_engine *audio, uint32_t seed) {
    *self = (world){
        .audio = audio,
        .player = {.emitter = EAR_PLAYER, .at = {0, 0, 25}, .facing = {0, 0, -1}},
        .gun.muzzle = ear_add_emitter(audio, NULL),
    };
    hunt_start(&self->hunt, audio, seed);
    guard_start(&self->guard, audio);
    car_start(&self->car, audio);
    props_start(self->props, audio);
    door_start(&self->door, audio);
    score_start(&self->score, audio);
    ear_play(audio, "vo/hello", NULL);
}

// The listener faces the top of the screen whichever way the player walks, so that what is drawn on
// the left is heard on the left.
static void place_listener(ear_engine *audio, const body *player) {
    ear_transform head = {.position = body_head(player),
                          .facing = {-1, 0, 0},
                          .velocity = player->velocity,
                          .has_velocity = true};
    ear_move_listener(audio, 0, &head);
}

// With the car's velocity too, or its engine would seem to be passing by.
static void ride(body *player, const car *ridden) {
    player->at = ridden->at;
    player->velocity = (ear_vector){ridden->speed, 0, 0};
}

static outcome judge(const world *self) {
    ear_vector player = self->player.at;
    if (self->guard.chases && length(way(player, self->guard.body.at)) < 2 * BODY_RADIUS)
        return CAUGHT;
    if (car_is_waiting(&self->car) && length(way(player, self->car.at)) < BOARDING_REACH)
        return ESCAPED;
    return PLAYING;
}

void world_tick(world *self, const controls *asked) {
    ear_engine *audio = self->audio;
    body *player = &self->player;
    controls given = self->outcome == PLAYING ? *asked : (controls){0};
    bool had_all = self->hunt.caught == BEE_COUNT;
    car_tick(&self->car, audio, had_all && self->outcome == PLAYING);
    if (self->outcome == ESCAPED)
        ride(player, &self->car);
    else
        body_tick(player, audio, times(unit(given.walk), RUNNING_SPEED), given.jump);
    place_listener(audio, player);
    door_tick(&self->door, audio, given.use && door_is_near(player->at));
    gun_tick(self, given.fire);
    for (size_t i = 0; i < PROP_COUNT; i++)
        prop_tick(&self->props[i], audio, player);
    hunt_tick(&self->hunt, audio, player);
    if (self->outcome != PLAYING)
        return;
    guard_tick(&self->guard, audio, player);
    score_tick(&self->score, audio, player, had_all || self->guard.chases);
    self->outcome = judge(self);
    if (self->outcome != PLAYING)
        score_end(&self->score, audio, self->outcome);
}

// The level's own emitters play on, so this stops voices and not the bus `world`.
void world_stop(world *self) {
    ear_engine *audio = self->audio;
    const ear_voice loops[] = {self->hunt.buzz, self->car.engine, self->gun.burst,
                               self->score.forest};
    for (size_t i = 0; i < sizeof loops / sizeof *loops; i++)
        if (loops[i])
            ear_stop(audio, loops[i], 0.2F);
    ear_stop_bus(audio, "music", 0.2F);
    ear_stop_bus(audio, "dialogue", EAR_DEFAULT_RAMP);
    ear_set_snapshot(audio, "underwater", 0);
    ear_remove_emitter(audio, self->hunt.emitter);
    ear_remove_emitter(audio, self->guard.body.emitter);
    ear_remove_emitter(audio, self->car.emitter);
    ear_remove_emitter(audio, self->gun.muzzle);
}
