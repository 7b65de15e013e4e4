// Writes a stereo WAV file of floats. Each function prints its own error.
#ifndef GAME_WAV_H
#define GAME_WAV_H

#include <SDL.h>

#include <stdbool.h>

SDL_RWops *wav_open(const char *path);
bool wav_write(SDL_RWops *file, const float *samples, size_t frames);
bool wav_close(SDL_RWops *file);

#endif
