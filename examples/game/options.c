#include "options.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static bool print_usage(void) {
    fputs("usage: example_game FOLDER|FILE.earpack [OPTION]...\n"
          "  --profile FILE  keep the menu's settings there\n"
          "  --record FILE   write the game as a take\n"
          "  --studio        serve Earshot Studio for the folder\n"
          "  --seed N        where the bees hide; by default the time, or 0 with a script\n"
          "  --script FILE   press its keys, and print what happens\n"
          "  --wav FILE      with a script: write the sound, and use no display or device\n",
          stderr);
    return false;
}

static const char **value_of(options *self, const char *name, const char **seed) {
    return strcmp(name, "--profile") == 0  ? &self->profile
           : strcmp(name, "--record") == 0 ? &self->take
           : strcmp(name, "--script") == 0 ? &self->script
           : strcmp(name, "--wav") == 0    ? &self->wav
           : strcmp(name, "--seed") == 0   ? seed
                                           : NULL;
}

static bool read_seed(options *self, const char *text) {
    if (!text) {
        self->seed = self->script ? 0 : (uint32_t)time(NULL);
        return true;
    }
    char *end;
    self->seed = (uint32_t)strtoul(text, &end, 10);
    return end != text && !*end;
}

bool options_read(options *self, int count, char **words) {
    *self = (options){0};
    const char *seed = NULL;
    for (int i = 1; i < count; i++) {
        const char **value = value_of(self, words[i], &seed);
        if (value && i + 1 < count)
            *value = words[++i];
        else if (strcmp(words[i], "--studio") == 0)
            self->studio = true;
        else if (words[i][0] != '-' && !self->project)
            self->project = words[i];
        else
            return print_usage();
    }
    return (self->project && (self->script || !self->wav) && read_seed(self, seed)) ||
           print_usage();
}
