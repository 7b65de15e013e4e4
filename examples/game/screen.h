// The window. The level lies on its side: north is to the right, and west is up.
#ifndef GAME_SCREEN_H
#define GAME_SCREEN_H

#include "game.h"
#include "paint.h"

enum {
    SCREEN_WIDTH = 960,
    SCREEN_HEIGHT = 540,
    PIXELS_PER_METRE = 20,
};

#define SCREEN_LEFT_Z 31.5
#define SCREEN_TOP_X (-13.5)

typedef struct screen {
    SDL_Window *window;
    SDL_Renderer *renderer;
    SDL_Texture *plan;
} screen;

// screen.c. Close it even if it does not open.
bool screen_open(screen *self, bool has_no_display);
void screen_show(screen *self, const game *played);
bool screen_save(screen *self, const game *played, const char *path);
void screen_close(screen *self);

// plan.c, scene.c and hud.c: the three layers of the picture.
SDL_Texture *plan_make(SDL_Renderer *renderer, ear_engine *audio);
void scene_draw(SDL_Renderer *renderer, const world *scene, const cues *heard);
void hud_draw(SDL_Renderer *renderer, const game *played);

#endif
