// A score in A minor at 120 beats a minute: four stems of four bars, an opening and an ending.
#include "recipes.h"

#define EIGHTH 0.25 // seconds
#define BAR (8 * EIGHTH)
#define PICKUP (2 * EIGHTH)
#define LOOP (BARS * BAR)

enum {
    BARS = 4
};

static const struct bar {
    int root, chord[3];
    int melody[8]; // by eighths; 0 lets the last note ring
} bars[BARS] = {
    {45, {57, 60, 64}, {76, 0, 0, 74, 72, 0, 69, 72}},
    {41, {57, 60, 65}, {77, 0, 0, 76, 72, 0, 0, 69}},
    {48, {55, 60, 64}, {67, 72, 76, 79, 0, 76, 0, 72}},
    {43, {55, 59, 62}, {74, 0, 0, 71, 67, 0, 71, 74}},
};

static void add_chord(cli_sketch *sketch, double start, const struct bar *bar) {
    for (int voice = 0; voice < 3; voice++)
        for (int side = -1; side <= 1; side += 2) {
            double hertz = cli_note_hertz(bar->chord[voice]) * (1 + 0.003 * side);
            cli_sketch_tone(sketch, (cli_stroke){start, 0.3, 3.6, .gain = 0.09, .pan = 0.8 * side,
                                                 .hertz = hertz, .brightness = 1.3});
        }
}

static void add_pluck(cli_sketch *sketch, double start, int note) {
    cli_stroke pluck = {start, 0.004, 0.9, .gain = 0.3, .brightness = 1.5, .overtone = 2};
    pluck.hertz = cli_note_hertz(note);
    for (int echo = 0; echo < 3; echo++) {
        cli_sketch_tone(sketch, pluck);
        pluck.start += 1.5 * EIGHTH;
        pluck.gain *= 0.3;
        pluck.brightness *= 0.6;
        pluck.pan = echo % 2 ? -0.7 : 0.7;
    }
}

static void pad(cli_sketch *sketch) {
    for (int i = 0; i < BARS; i++)
        add_chord(sketch, i * BAR, &bars[i]);
}

static void melody(cli_sketch *sketch) {
    for (int i = 0; i < 8 * BARS; i++)
        if (bars[i / 8].melody[i % 8])
            add_pluck(sketch, i * EIGHTH, bars[i / 8].melody[i % 8]);
}

static void bass(cli_sketch *sketch) {
    for (int i = 0; i < 8 * BARS; i++) {
        int note = bars[i / 8].root + (i % 4 == 3 ? 12 : 0);
        cli_sketch_tone(sketch, (cli_stroke){i * EIGHTH, 0.005, 0.45, .gain = 1,
                                             .hertz = cli_note_hertz(note), .brightness = 2.4});
    }
}

static void drums(cli_sketch *sketch) {
    for (int i = 0; i < 8 * BARS; i++) {
        double start = i * EIGHTH;
        cli_sketch_noise(sketch, (cli_stroke){start, 0.001, i % 2 ? 0.12 : 0.05, .gain = 0.07,
                                              .pan = 0.3, .hertz = 10000});
        if (i % 4 == 0)
            cli_sketch_tone(sketch,
                            (cli_stroke){start, 0.001, 0.3, .gain = 0.7, .hertz = 52, .sweep = 3});
        if (i % 4 == 2 || i == 8 * BARS - 1)
            cli_sketch_noise(sketch, (cli_stroke){start, 0.001, 0.25, .gain = 0.3, .hertz = 2200});
    }
}

// A pickup, then two bars that lead to the first of the stems and ring on over it.
static void opening(cli_sketch *sketch) {
    static const int notes[] = {64, 67, 69, 0, 0, 0, 72, 0, 0, 0, 71, 0, 0, 0, 67, 0, 71, 74};
    for (int i = 0; i < (int)(sizeof notes / sizeof *notes); i++)
        if (notes[i])
            add_pluck(sketch, i * EIGHTH, notes[i]);
    add_chord(sketch, PICKUP, &bars[1]);
    add_chord(sketch, PICKUP + BAR, &bars[3]);
}

// A pickup, then the home chord.
static void ending(cli_sketch *sketch) {
    add_pluck(sketch, 0, 76);
    add_pluck(sketch, EIGHTH, 79);
    add_pluck(sketch, PICKUP, 81);
    add_chord(sketch, PICKUP, &bars[0]);
    cli_sketch_tone(sketch, (cli_stroke){PICKUP, 0.005, 3.9, .gain = 0.3, .brightness = 1.5,
                                         .hertz = cli_note_hertz(bars[0].root)});
}

const cli_recipe music_recipes[] = {
    {"music/stems/pad.flac", pad, LOOP, 24000, 2, true},
    {"music/stems/melody.flac", melody, LOOP, 32000, 2, true},
    {"music/stems/bass.flac", bass, LOOP, 24000, 1, true},
    {"music/stems/drums.flac", drums, LOOP, 48000, 2, true},
    {"music/theme.ogg", opening, 6.5, 32000, 2, false},
    {"music/ending.ogg", ending, 4.5, 32000, 2, false},
    {0},
};
