// The example project's sounds. To add one, write its function and give it a line in main.c.
#ifndef EXAMPLES_SOUNDS_RECIPES_H
#define EXAMPLES_SOUNDS_RECIPES_H

#include "cli/sketch.h"

void recipe_theme(cli_sketch *sketch);  // a loop of 8 s
void recipe_engine(cli_sketch *sketch); // a loop of any whole number of half seconds
void recipe_shot(cli_sketch *sketch);   // 0.9 s
void recipe_click(cli_sketch *sketch);  // 0.08 s

#endif
