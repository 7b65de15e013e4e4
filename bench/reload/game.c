#include "game.h"

#include "../harness.h"

#include <math.h>
#include <stdio.h>

enum {
    PULL_FRAMES = 256
};

#define FRAME_SECONDS (1.0 / 60)
#define LEAST_CHANGE 1e-4F // above the ripple of a resampled constant

static void hear(bench_side *side, float sample, double at) {
    float awaited = side->awaited;
    side->level = sample;
    if (awaited == 0)
        return;
    side->lowest = fminf(side->lowest, sample);
    if (side->changed_at == 0 && fabsf(sample - awaited) > LEAST_CHANGE)
        side->changed_at = at;
}

static void pull_in_real_time(void *user) {
    bench_game *game = user;
    double due = ear_monotonic_seconds();
    while (!game->closing) {
        float samples[2 * PULL_FRAMES];
        ear_render(game->engine, samples, PULL_FRAMES);
        double now = ear_monotonic_seconds();
        for (size_t i = 0; i < PULL_FRAMES; i++) {
            double at = now + (double)i / EAR_SAMPLE_RATE;
            hear(&game->left, samples[2 * i], at);
            hear(&game->right, samples[2 * i + 1], at);
        }
        due += (double)PULL_FRAMES / EAR_SAMPLE_RATE;
        ear_sleep(fmax(due - ear_monotonic_seconds(), 0));
    }
}

static void print_fault(void *user, ear_log_level level, const char *message) {
    (void)user;
    if (level != EAR_LOG_INFO)
        fprintf(stderr, "%s\n", message);
}

void bench_game_open(bench_game *game, const char *folder) {
    ear_engine_options options;
    ear_engine_defaults(&options, sizeof options);
    options.output = EAR_OUTPUT_MANUAL;
    options.log = print_fault;
    game->engine = ear_create(&options);
    if (!ear_mount_folder(game->engine, folder))
        bench_fail("Cannot mount %s", folder);
    game->audio = ear_thread_start(NULL, pull_in_real_time, game);
    if (!game->audio)
        bench_fail("Cannot start a thread");
}

void bench_game_close(bench_game *game) {
    game->closing = true;
    ear_thread_join(game->audio);
    ear_destroy(game->engine);
}

void bench_game_run(bench_game *game, double seconds) {
    double end = ear_monotonic_seconds() + seconds;
    do {
        double start = ear_monotonic_seconds();
        ear_update(game->engine, (float)FRAME_SECONDS);
        game->slowest_update = fmax(game->slowest_update, ear_monotonic_seconds() - start);
        ear_sleep(FRAME_SECONDS);
    } while (ear_monotonic_seconds() < end);
}

void bench_side_await_change(bench_side *side) {
    float level = side->level;
    side->awaited = level;
    side->lowest = level;
    side->changed_at = 0;
}
