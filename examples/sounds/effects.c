// The gun, the car, the feet and the menu.
#include "recipes.h"

static double between(cli_sketch *sketch, double low, double high) {
    return ear_random_between(&sketch->random, low, high);
}

static void gun_crack(cli_sketch *sketch) {
    double size = between(sketch, 0.85, 1.15);
    cli_sketch_noise(sketch, (cli_stroke){0, 0.0002, 0.05, .gain = 1, .hertz = 4000 * size});
    cli_sketch_noise(sketch,
                     (cli_stroke){0, 0.001, 0.19, .gain = 0.7, .hertz = 700 * size, .sweep = 4});
}

static void gun_thump(cli_sketch *sketch) {
    cli_sketch_tone(
        sketch, (cli_stroke){0, 0.001, 0.19, .gain = 1, .hertz = 60, .sweep = 5, .brightness = 1});
}

static void gun_bolt(cli_sketch *sketch) {
    cli_sketch_noise(sketch, (cli_stroke){0, 0.0002, 0.012, .gain = 1, .hertz = 6000});
    cli_sketch_tone(sketch, (cli_stroke){0, 0.0005, 0.07, .gain = 0.6, .hertz = 1900,
                                         .brightness = 2, .overtone = 1.41});
}

// A rumble, and echoes from ever further off.
static void gun_tail(cli_sketch *sketch) {
    cli_sketch_noise(sketch, (cli_stroke){0, 0.02, 1.55, .gain = 1, .hertz = 220, .sweep = 3});
    for (int i = 1; i <= 5; i++)
        cli_sketch_noise(sketch, (cli_stroke){0.13 * i, 0.015, 0.7, .gain = 0.5 / (i * i),
                                              .pan = i % 2 ? -0.7 : 0.7, .hertz = 1100.0 / i});
}

// Four cylinders of unequal strength, each firing a thump and a puff down the exhaust. The loop
// must hold a whole number of rounds of them.
static void add_engine(cli_sketch *sketch, double rpm, double rasp) {
    static const double strengths[] = {1, 0.7, 0.9, 0.55};
    double firings_a_second = rpm / 30;
    for (int i = 0; i < sketch->recipe->seconds * firings_a_second; i++) {
        double start = i / firings_a_second;
        double gain = strengths[i % 4] * between(sketch, 0.85, 1);
        cli_sketch_tone(sketch, (cli_stroke){start, 0.001, 3 / firings_a_second, .gain = gain,
                                             .hertz = 2 * firings_a_second, .brightness = 2.5});
        cli_sketch_noise(sketch, (cli_stroke){start, 0.001, 1.5 / firings_a_second,
                                              .gain = rasp * gain, .hertz = 400 + rpm / 4});
    }
}

static void engine_low(cli_sketch *sketch) {
    add_engine(sketch, 1200, 0.2);
}

static void engine_mid(cli_sketch *sketch) {
    add_engine(sketch, 3000, 0.3);
}

static void engine_high(cli_sketch *sketch) {
    add_engine(sketch, 6000, 0.45);
}

// A heel and a toe, each ringing a plank.
static void step_on_wood(cli_sketch *sketch) {
    double plank = between(sketch, 130, 170);
    for (int toe = 0; toe < 2; toe++) {
        double start = toe * between(sketch, 0.06, 0.08);
        double gain = toe ? 0.4 : 1;
        cli_sketch_tone(sketch, (cli_stroke){start, 0.001, 0.2, .gain = gain, .hertz = plank,
                                             .brightness = 1.4, .overtone = 2.76});
        cli_sketch_noise(sketch, (cli_stroke){start, 0.001, 0.03, .gain = gain / 3, .hertz = 900});
    }
}

static void blip(cli_sketch *sketch) {
    cli_sketch_noise(sketch, (cli_stroke){0, 0.0002, 0.008, .gain = 0.4, .hertz = 5000});
    cli_sketch_tone(sketch, (cli_stroke){0, 0.0005, 0.11, .gain = 1, .hertz = 1320, .sweep = 0.3,
                                         .brightness = 0.6, .overtone = 2.4});
}

const cli_recipe effect_recipes[] = {
    {"gun/crack-1.flac", gun_crack, 0.2, 96000, 1, false},
    {"gun/crack-2.flac", gun_crack, 0.2, 96000, 1, false},
    {"gun/crack-3.flac", gun_crack, 0.2, 96000, 1, false},
    {"gun/thump.wav", gun_thump, 0.2, 48000, 1, false},
    {"gun/bolt.wav", gun_bolt, 0.08, 48000, 1, false},
    {"gun/tail.flac", gun_tail, 1.6, 48000, 2, false},
    {"car/low.flac", engine_low, 2, 48000, 1, true},
    {"car/mid.flac", engine_mid, 2, 48000, 1, true},
    {"car/high.flac", engine_high, 2, 48000, 1, true},
    {"steps/gravel-1.wav", cli_sketch_footstep, 0.3, 44100, 1, false},
    {"steps/gravel-2.wav", cli_sketch_footstep, 0.3, 44100, 1, false},
    {"steps/gravel-3.wav", cli_sketch_footstep, 0.3, 44100, 1, false},
    {"steps/wood-1.wav", step_on_wood, 0.3, 44100, 1, false},
    {"steps/wood-2.wav", step_on_wood, 0.3, 44100, 1, false},
    {"steps/wood-3.wav", step_on_wood, 0.3, 44100, 1, false},
    {"ui/blip.wav", blip, 0.12, 22050, 1, false},
    {"ui/pickup.ogg", cli_sketch_chime, 1.2, 44100, 1, false},
    {0},
};
