#include "recipes.h"

// Four cylinders of unequal strength, each firing a thump and a puff down the exhaust.
void recipe_engine(cli_sketch *sketch) {
    static const double strengths[] = {1, 0.7, 0.9, 0.55};
    const double firings_a_second = 48;
    for (int i = 0; i < sketch->recipe->seconds * firings_a_second; i++) {
        double start = i / firings_a_second;
        double gain = strengths[i % 4] * ear_random_between(&sketch->random, 0.85, 1);
        cli_sketch_tone(
            sketch, (cli_stroke){start, 0.002, 0.07, .gain = gain, .hertz = 96, .brightness = 2.5});
        cli_sketch_noise(sketch,
                         (cli_stroke){start, 0.001, 0.03, .gain = 0.25 * gain, .hertz = 700});
    }
}

// A crack, a body, and a tail that rolls away.
void recipe_shot(cli_sketch *sketch) {
    double size = ear_random_between(&sketch->random, 0.9, 1.1);
    cli_sketch_noise(sketch, (cli_stroke){0, 0.0002, 0.06, .gain = 1, .hertz = 4000});
    cli_sketch_noise(sketch, (cli_stroke){0, 0.001, 0.3, .gain = 0.8, .hertz = 600, .sweep = 4});
    cli_sketch_tone(sketch, (cli_stroke){0, 0.001, 0.25, .gain = 1.2, .hertz = 60 * size,
                                         .sweep = 5, .brightness = 1});
    cli_sketch_noise(sketch, (cli_stroke){0.02, 0.04, 0.83, .gain = 0.2, .hertz = 400 * size});
}

void recipe_click(cli_sketch *sketch) {
    cli_sketch_noise(sketch, (cli_stroke){0, 0.0002, 0.008, .gain = 0.4, .hertz = 5000});
    cli_sketch_tone(sketch, (cli_stroke){0, 0.0005, 0.075, .gain = 1, .hertz = 1320, .sweep = 0.3,
                                         .brightness = 0.6, .overtone = 2.4});
}
