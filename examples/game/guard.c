// He walks round the hall, and runs at a player whom he sees there.
#include "world.h"

#define WALKING_SPEED 2.2
#define CHASING_SPEED 3.4
#define SIGHT 7
#define HALL_SOUTH 3.5

static const ear_vector posts[] = {{-5.5, 0, -11}, {5.5, 0, -11}, {5.5, 0, 1}, {-5.5, 0, 1}};

// His steps are heard from his emitter, which also finds what he stands on.
static ear_transform at_his_feet(const guard *self) {
    return (ear_transform){.position = raised(self->body.at, 0.2)};
}

void guard_start(guard *self, ear_engine *audio) {
    *self = (guard){.body = {.at = posts[0], .facing = {1, 0, 0}}, .post = 1};
    ear_transform place = at_his_feet(self);
    self->body.emitter = ear_add_emitter(audio, &place);
}

static bool notices(const guard *self, ear_engine *audio, const body *player) {
    ear_vector to_player = way(self->body.at, player->at);
    bool is_in_view = length(to_player) < SIGHT && dot(to_player, self->body.facing) > 0;
    return player->at.z < HALL_SOUTH && (self->chases || is_in_view) &&
           can_see(audio, body_head(&self->body), body_head(player));
}

static ear_vector choose_walk(guard *self, const body *player) {
    if (self->stunned_seconds > 0)
        return (ear_vector){0};
    if (self->chases)
        return times(unit(way(self->body.at, player->at)), CHASING_SPEED);
    if (length(way(self->body.at, posts[self->post])) < 0.2)
        self->post = (self->post + 1) % (sizeof posts / sizeof *posts);
    return times(unit(way(self->body.at, posts[self->post])), WALKING_SPEED);
}

void guard_tick(guard *self, ear_engine *audio, const body *player) {
    self->stunned_seconds -= TICK;
    self->chases = self->stunned_seconds <= 0 && notices(self, audio, player);
    body_tick(&self->body, audio, choose_walk(self, player), false);
    ear_transform place = at_his_feet(self);
    ear_move_emitter(audio, self->body.emitter, &place);
}
