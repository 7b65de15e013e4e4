// The pause menu. It holds no setting of its own: each row reads and writes the engine's.
#ifndef GAME_MENU_H
#define GAME_MENU_H

#include <earshot/earshot.h>

#include <SDL.h>

enum {
    MENU_ROWS = 5
};

typedef struct menu {
    ear_engine *audio;
    const char *profile; // may be null
    bool is_open;
    int row;
} menu;

typedef struct menu_row {
    const char *label;
    const char *choice; // null for a slider
    double volume;
    float peak;
} menu_row;

void menu_open(menu *self);
void menu_close(menu *self);
void menu_press(menu *self, SDL_Scancode key);
menu_row menu_describe(const menu *self, int row);

#endif
