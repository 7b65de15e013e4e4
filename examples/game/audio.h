// The engine, from its creation to its end.
#ifndef GAME_AUDIO_H
#define GAME_AUDIO_H

#include "options.h"

#include <earshot/earshot.h>

#include <SDL.h>

typedef struct audio_system {
    ear_engine *engine;
    ear_recording *recording;
    SDL_RWops *wav; // where the mix goes in place of a device
} audio_system;

// Returns once the level is loaded. Close it even if this fails.
bool audio_open(audio_system *self, const options *chosen);
bool audio_update(audio_system *self, int ticks);
void audio_set_focus(audio_system *self, bool has_focus);
bool audio_close(audio_system *self, const options *chosen);

#endif
