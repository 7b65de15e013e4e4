// The bees are never drawn. One buzzes at a time, and its sound comes round the corners that the
// player must go round.
#include "world.h"

#include <stdio.h>

#define CATCHING_REACH 1.2

// Where one may hide: the yard, the parlour and the hall.
static const struct room {
    double west, east, north, south;
} rooms[BEE_COUNT] = {{-5, 5, 15.5, 21}, {2.8, 4.4, 8.6, 11.4}, {-6, 6, -13, -7}};

static double draw_between(hunt *self, double low, double high) {
    self->random = self->random * 1664525 + 1013904223;
    return low + (high - low) * (self->random / (double)UINT32_MAX);
}

static void release_bee(hunt *self, ear_engine *audio) {
    const struct room *room = &rooms[(self->first_room + (uint32_t)self->caught) % BEE_COUNT];
    self->bee.x = draw_between(self, room->west, room->east);
    self->bee.y = 1.4;
    self->bee.z = draw_between(self, room->north, room->south);
    self->emitter = ear_add_emitter(audio, &(ear_transform){.position = self->bee});

    ear_play_options options;
    ear_play_defaults(&options, sizeof options);
    options.emitter = self->emitter;
    options.gain_db = 6;
    options.min_distance = 2;
    options.fade_seconds = 0.5F;
    options.priority = 95; // the game cannot be won without it
    self->buzz = ear_play(audio, "ambience/bee", &options);
}

void hunt_start(hunt *self, ear_engine *audio, uint32_t seed) {
    *self = (hunt){.first_room = seed % BEE_COUNT, .random = seed};
    release_bee(self, audio);
}

// A sound that is in no file: each catch is higher than the last.
static void play_reward(ear_engine *audio, int caught) {
    ear_sfx sfx;
    ear_sfx_preset(&sfx, sizeof sfx, EAR_SFX_FAMILY_COIN, 7);
    sfx.base_freq = 0.35F + 0.07F * (float)caught;
    char name[32];
    snprintf(name, sizeof name, "reward-%d", caught);
    ear_add_sfx(audio, name, &sfx);

    ear_play_options options;
    ear_play_defaults(&options, sizeof options);
    options.bus = "ui";
    ear_play(audio, name, &options);
}

static void catch_bee(hunt *self, ear_engine *audio) {
    ear_stop(audio, self->buzz, 0.1F);
    ear_remove_emitter(audio, self->emitter);
    self->last_catch = self->bee;
    self->seconds = 0;
    play_reward(audio, ++self->caught);
    if (self->caught < BEE_COUNT)
        release_bee(self, audio);
    else
        ear_play(audio, "vo/hurry", NULL);
}

void hunt_tick(hunt *self, ear_engine *audio, const body *player) {
    self->seconds += TICK;
    if (self->caught < BEE_COUNT && length(way(player->at, self->bee)) < CATCHING_REACH)
        catch_bee(self, audio);
}
