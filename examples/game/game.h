// All that a running game holds.
#ifndef GAME_GAME_H
#define GAME_GAME_H

#include "audio.h"
#include "cues.h"
#include "menu.h"
#include "world.h"

typedef struct game {
    audio_system audio;
    world world;
    menu menu;
    cues cues;
    uint32_t seed;
    bool held[SDL_NUM_SCANCODES];
    bool pressed[SDL_NUM_SCANCODES]; // since the last tick, so that no tap is too short to count
    bool has_quit;
} game;

// input.c: takes SDL's events.
controls input_read(game *self);

// journal.c: a line on standard output for each thing that happens.
void journal_event(const ear_event *event);
void journal_changes(const world *before, const world *after);
void journal_status(const world *scene);

#endif
