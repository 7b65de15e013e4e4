// The command line.
#ifndef GAME_OPTIONS_H
#define GAME_OPTIONS_H

#include <stdbool.h>
#include <stdint.h>

typedef struct options {
    const char *project;
    const char *profile, *take, *script, *wav; // each may be null
    uint32_t seed;
    bool studio;
} options;

// Prints the usage if they are wrong.
bool options_read(options *self, int count, char **words);

#endif
