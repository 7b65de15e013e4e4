// Four bars in A minor, at 120 beats a minute.
#include "recipes.h"

#include <stddef.h>

#define EIGHTH 0.25 // seconds

static const struct bar {
    int root, chord[3];
    int melody[8]; // by eighths; 0 lets the last note ring
} bars[4] = {
    {45, {57, 60, 64}, {76, 0, 0, 74, 72, 0, 69, 72}},
    {41, {57, 60, 65}, {77, 0, 0, 76, 72, 0, 0, 69}},
    {48, {55, 60, 64}, {67, 72, 76, 79, 0, 76, 0, 72}},
    {43, {55, 59, 62}, {74, 0, 0, 71, 67, 0, 71, 74}},
};

static void add_pad(cli_sketch *sketch, double start, int note) {
    for (int side = -1; side <= 1; side += 2)
        cli_sketch_tone(sketch, (cli_stroke){start, 0.3, 3.2, .gain = 0.09, .pan = 0.8 * side,
                                             .hertz = cli_note_hertz(note) * (1 + 0.003 * side),
                                             .brightness = 1.3});
}

static void add_lead(cli_sketch *sketch, double start, int note) {
    cli_stroke pluck = {
        start,        0.004, 0.9, .gain = 0.3, .hertz = cli_note_hertz(note), .brightness = 1.5,
        .overtone = 2};
    for (int echo = 0; echo < 3; echo++) {
        cli_sketch_tone(sketch, pluck);
        pluck.start += 1.5 * EIGHTH;
        pluck.gain *= 0.3;
        pluck.brightness *= 0.6;
        pluck.pan = echo % 2 ? -0.7 : 0.7;
    }
}

static void add_rhythm(cli_sketch *sketch, double start, int eighth, int root) {
    int bass = root + (eighth % 4 == 3 ? 12 : 0);
    cli_sketch_tone(sketch, (cli_stroke){start, 0.005, 0.45, .gain = 0.3,
                                         .hertz = cli_note_hertz(bass), .brightness = 1.8});
    cli_sketch_noise(sketch, (cli_stroke){start, 0.001, eighth % 2 ? 0.12 : 0.05, .gain = 0.07,
                                          .pan = 0.3, .hertz = 10000});
    if (eighth % 4 == 0)
        cli_sketch_tone(sketch,
                        (cli_stroke){start, 0.001, 0.3, .gain = 0.7, .hertz = 52, .sweep = 3});
    if (eighth % 4 == 2)
        cli_sketch_noise(sketch, (cli_stroke){start, 0.001, 0.25, .gain = 0.22, .hertz = 2200});
}

void recipe_theme(cli_sketch *sketch) {
    for (int i = 0; i < 32; i++) {
        const struct bar *bar = &bars[i / 8];
        int eighth = i % 8;
        add_rhythm(sketch, i * EIGHTH, eighth, bar->root);
        if (bar->melody[eighth])
            add_lead(sketch, i * EIGHTH, bar->melody[eighth]);
        for (size_t voice = 0; eighth == 0 && voice < 3; voice++)
            add_pad(sketch, i * EIGHTH, bar->chord[voice]);
    }
}
