// What characters cost, and the built-in sounds that they play.
#include "cases.h"
#include "counting.h"
#include "earshot_player.h"

#include "base/file.h"
#include "base/maths.h"
#include "base/memory.h"
#include "base/random.h"
#include "base/thread.h"
#include "model/movement.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define FOLDER BENCH_SCRATCH "/yard"
#define PACK FOLDER "/yard.earpack"
#define TICK_SECONDS ((double)BENCH_BLOCK_FRAMES / EAR_SAMPLE_RATE)
#define WALKING_SPEED 5.08 // metres a second
#define ROW_LENGTH 61.6

enum {
    CHARACTERS = 200,
    ROUND_TICKS = 94, // a second
    SETTLING_TICKS = 2 * ROUND_TICKS,
};

typedef struct crowd {
    ear_engine *engine;
    ear_emitter emitters[CHARACTERS];
    ear_transform places[CHARACTERS];
    ear_mover_tick ticks[CHARACTERS];
    double feeding_seconds, seconds, energy;
    unsigned steps, kinds; // the second has a bit for each that was stepped on
} crowd;

static void cook_the_yard(void) {
    if (!ear_folder_make(FOLDER "/project", &(ear_report){0}))
        bench_fail("Cannot make %s", FOLDER);
    fflush(stdout);
    // NOLINTNEXTLINE(cert-env33-c): the line is fixed
    if (system("cp '" BENCH_YARD "' '" FOLDER "/project' && EARSHOT_CACHE=off '" BENCH_CLI
               "' cook '" FOLDER "/project' -o '" PACK "' >/dev/null") != 0)
        bench_fail("Cannot cook the yard");
}

static void count_steps(crowd *self) {
    ear_surface_kind kind;
    for (ear_event event; ear_poll_event(self->engine, &event, sizeof event);)
        if (event.kind == EAR_EVENT_STEP && event.wave &&
            ear_surface_kind_from_name(event.surface, &kind)) {
            self->steps++;
            self->kinds |= 1U << kind;
        }
}

// Each walks to and fro along the row, and is told nothing of what it walks on.
static void tick(crowd *self) {
    float samples[2 * BENCH_BLOCK_FRAMES] = {0};
    for (size_t i = 0; i < CHARACTERS; i++) {
        double *x = &self->places[i].position.x, *speed = &self->ticks[i].velocity.x;
        *speed = *x < 0.1 ? WALKING_SPEED : *x > ROW_LENGTH - 0.1 ? -WALKING_SPEED : *speed;
        *x += *speed * TICK_SECONDS;
    }
    double start = ear_monotonic_seconds();
    ear_move_emitters(self->engine, self->emitters, self->places, CHARACTERS);
    for (size_t i = 0; i < CHARACTERS; i++)
        ear_feed_mover(self->engine, self->emitters[i], &self->ticks[i]);
    self->feeding_seconds += ear_monotonic_seconds() - start;
    ear_update(self->engine, (float)TICK_SECONDS);
    ear_render(self->engine, samples, BENCH_BLOCK_FRAMES);
    count_steps(self);
    self->seconds += ear_monotonic_seconds() - start;
    for (size_t i = 0; i < EAR_COUNT(samples); i++)
        self->energy += (double)samples[i] * samples[i];
}

static void gather(crowd *self) {
    ear_engine *engine = self->engine = bench_earshot_create_inline(NULL);
    bench_earshot_require(
        engine, ear_mount_pack(engine, PACK) && ear_load_level(engine, "yard", NULL) == EAR_OK,
        "loading the yard");
    ear_move_listener(engine, 0, &(ear_transform){.position = {30, 1.6, 0}, .facing = {0, 0, -1}});
    ear_random random = {1};
    for (size_t i = 0; i < CHARACTERS; i++) {
        self->places[i].position.x = ear_random_between(&random, 0, ROW_LENGTH);
        self->places[i].position.y = 0.1;
        self->places[i].position.z = ear_random_between(&random, -3.9, 3.9);
        self->emitters[i] = ear_add_emitter(engine, &self->places[i]);
        ear_mover_tick_defaults(&self->ticks[i], sizeof self->ticks[i]);
        self->ticks[i].velocity.x = i % 2 ? WALKING_SPEED : -WALKING_SPEED;
        // A first tick of its own length puts each out of step with the rest.
        self->ticks[i].seconds = (float)ear_random_between(&random, 0.01, 0.43);
        ear_feed_mover(engine, self->emitters[i], &self->ticks[i]);
        self->ticks[i].seconds = (float)TICK_SECONDS;
    }
    for (int i = 0; i < SETTLING_TICKS; i++)
        tick(self);
    self->feeding_seconds = self->seconds = self->energy = 0;
    self->steps = 0;
}

static bool time_crowd(unsigned rounds) {
    crowd *self = bench_alloc(1, sizeof *self);
    gather(self);
    unsigned ticks = rounds * ROUND_TICKS;
    for (unsigned i = 0; i < ticks; i++)
        tick(self);
    ear_stats stats;
    ear_get_stats(self->engine, &stats, sizeof stats);
    double played = ticks * TICK_SECONDS, level_db = 10 * log10(self->energy / played / 48000);
    bool right = fabs(self->steps / (CHARACTERS * played * WALKING_SPEED / 2.2) - 1) < 0.05 &&
                 self->kinds == (1U << EAR_SURFACE_KIND_COUNT) - 1 && level_db > -50;
    printf("  %s%d characters: %.1f%% of a core, with %.0f steps a second and %u voices mixed, at "
           "%.1f dBFS\n  moving and feeding one takes %.2f us\n",
           right ? "" : "WRONG: ", CHARACTERS, 100 * self->seconds / played, self->steps / played,
           stats.voices_mixed, level_db, 1e6 * self->feeding_seconds / ticks / CHARACTERS);
    ear_destroy(self->engine);
    free(self);
    return right;
}

static void time_built_in(const char *what, int foleys, int kinds) {
    bench_tally tally = {0};
    ear_allocator counter = bench_counting_allocator(&tally);
    ear_engine *engine = bench_earshot_create_inline(&counter);
    size_t idle = tally.held;
    double start = ear_monotonic_seconds();
    for (int foley = 0; foley < foleys; foley++)
        for (int kind = 0; kind < kinds; kind++) {
            ear_foley_name name = ear_name_built_in((ear_foley)foley, (ear_surface_kind)kind);
            ear_load_sound(engine, name.text);
            bench_earshot_require(
                engine, ear_get_sound_state(engine, name.text) == EAR_ASSET_LOADED, name.text);
        }
    printf("  built-in sounds, %-22s %5.1f ms, %.2f MB\n", what,
           1000 * (ear_monotonic_seconds() - start), (double)(tally.held - idle) / 1e6);
    ear_destroy(engine);
    bench_check_all_released(&tally);
}

bool bench_movement(const bench_options *options) {
    time_built_in("steps on stone:", 1, 1);
    time_built_in("steps on every kind:", 1, EAR_SURFACE_KIND_COUNT);
    time_built_in("all:", EAR_FOLEY_COUNT, EAR_SURFACE_KIND_COUNT);
    cook_the_yard();
    return time_crowd(options->rounds);
}
