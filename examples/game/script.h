// Plays the game from a file, through SDL's own event queue. Each line is `SECONDS VERB [WORD]`:
//
//     down KEY, up KEY, tap KEY    by SDL's names, such as W, Space and Escape
//     blur, focus                  the window loses the focus, and gets it back
//     where                        prints where the player is
//     shot FILE                    saves the screen as a BMP
//     quit                         as does the end of the file
#ifndef GAME_SCRIPT_H
#define GAME_SCRIPT_H

#include "screen.h"

#include <stdio.h>

typedef struct script {
    const char *path;
    FILE *file;
    int line;
    long due; // the tick of the line that has been read
    char verb[16], word[256];
} script;

// Both print their own errors.
bool script_open(script *self, const char *path);
bool script_run(script *self, long tick, const game *played, screen *shown);
void script_close(script *self);

#endif
