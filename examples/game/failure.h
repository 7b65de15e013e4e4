#ifndef GAME_FAILURE_H
#define GAME_FAILURE_H

#include <SDL.h>

#include <stdbool.h>
#include <stdio.h>

// Prints SDL's latest error, and returns false.
static inline bool sdl_failure(void) {
    fprintf(stderr, "%s\n", SDL_GetError());
    return false;
}

#endif
