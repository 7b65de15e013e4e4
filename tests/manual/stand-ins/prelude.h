// What the manual's fragments of C take for granted. It is compiled, and never linked.
#ifndef EARSHOT_MANUAL_PRELUDE_H
#define EARSHOT_MANUAL_PRELUDE_H

#include <earshot/earshot.h>
#include <earshot/lua.h>

#include <lua5.4/lauxlib.h>
#include <stdio.h>

// The game's own.
extern ear_engine *audio;
extern ear_play_options options;
extern ear_emitter tower;
extern ear_vector feet, where, eye, forward, up;
extern lua_State *lua;
extern bool running;
extern float dt, friction, base_friction;
extern double crate_kg, crate_volume;
extern uint32_t choice, seed;
extern struct body {
    ear_vector velocity;
    bool grounded, jumped, landed;
} body;
void draw_loading_screen(void);

// SDL's package is too large to install for one sample, so without it these stand in.
#if __has_include(<SDL2/SDL.h>)
#define SDL_DISABLE_IMMINTRIN_H
#include <SDL2/SDL.h>
#else
enum {
    SDL_INIT_AUDIO,
    AUDIO_F32SYS
};
typedef uint8_t Uint8;
typedef struct SDL_AudioSpec {
    int freq, format, channels, samples;
    void (*callback)(void *userdata, Uint8 *bytes, int size);
    void *userdata;
} SDL_AudioSpec;
int SDL_InitSubSystem(uint32_t flags);
const char *SDL_GetError(void);
uint32_t SDL_OpenAudioDevice(const char *name, int captures, const SDL_AudioSpec *wanted,
                             SDL_AudioSpec *got, int changes);
void SDL_PauseAudioDevice(uint32_t device, int paused);
void SDL_CloseAudioDevice(uint32_t device);
#endif

#endif
