// What a level's acoustics cost: the simulation and the mix together, on one thread.
#include "cases.h"
#include "counting.h"
#include "earshot_player.h"
#include "level_pack.h"

#include "base/maths.h"
#include "base/memory.h"
#include "base/random.h"
#include "base/thread.h"
#include "base/vector.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    FEW = 16,
    MANY = 256,
    SETTLING_TICKS = 50,
    ROUND_TICKS = 94, // a second
};

#define TICK_SECONDS ((double)BENCH_BLOCK_FRAMES / EAR_SAMPLE_RATE)
#define WALKING_SPEED 1.5 // metres a second
#define ELBOW_ROOM 0.3    // metres

typedef struct walk {
    ear_engine *engine;
    uint32_t voices;
    ear_random random;
    ear_emitter emitters[MANY];
    ear_transform walkers[MANY + 1]; // the listener is after the sources
    double seconds, energy;
    uint32_t hidden; // sources, summed over the rounds
} walk;

static ear_vector any_heading(ear_random *random) {
    double turns = ear_random_between(random, 0, 1);
    return (ear_vector){ear_cos_turns(turns), 0, ear_sin_turns(turns)};
}

static bool meets(const walk *self, ear_vector from, ear_vector direction, double reach) {
    return ear_cast_ray(self->engine, from, direction, reach, NULL, 0);
}

// Anywhere that has a floor below it, and walls round it but not close: not inside one.
static bool is_in_a_room(const walk *self, ear_vector at) {
    static const ear_vector sides[] = {{1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}};
    bool is_free = meets(self, at, (ear_vector){0, -1, 0}, 2) &&
                   !meets(self, at, (ear_vector){0, -1, 0}, at.y - 0.2);
    for (size_t i = 0; is_free && i < EAR_COUNT(sides); i++)
        is_free = meets(self, at, sides[i], 20) && !meets(self, at, sides[i], 0.4);
    return is_free;
}

static ear_transform place_indoors(walk *self, double lowest) {
    ear_vector at;
    do {
        at.x = ear_random_between(&self->random, -15, 15);
        at.y = ear_random_between(&self->random, lowest, 1.7);
        at.z = ear_random_between(&self->random, -15, 15);
    } while (!is_in_a_room(self, at));
    return (ear_transform){.position = at, .facing = any_heading(&self->random)};
}

// Each goes straight on until something is in the way.
static void step(walk *self) {
    for (ear_transform *one = self->walkers; one <= self->walkers + self->voices; one++) {
        if (meets(self, one->position, one->facing, ELBOW_ROOM) ||
            !meets(self, one->position, one->facing, 20))
            one->facing = any_heading(&self->random);
        else
            one->position =
                ear_vector_along(one->position, one->facing, WALKING_SPEED * TICK_SECONDS);
    }
}

static void tick(walk *self) {
    float samples[2 * BENCH_BLOCK_FRAMES] = {0};
    step(self);
    double start = ear_monotonic_seconds();
    ear_move_emitters(self->engine, self->emitters, self->walkers, self->voices);
    ear_move_listener(self->engine, 0, &self->walkers[self->voices]);
    bench_earshot_tick(self->engine, samples);
    self->seconds += ear_monotonic_seconds() - start;
    for (size_t i = 0; i < EAR_COUNT(samples); i++)
        self->energy += (double)samples[i] * samples[i];
}

static ear_engine *open_level(bench_level level, const ear_allocator *allocator) {
    ear_engine *engine = bench_earshot_create_inline(allocator);
    float samples[2 * BENCH_BLOCK_FRAMES];
    bench_earshot_require(engine,

                          ear_mount_pack(engine, level.pack) &&
                              ear_load_level(engine, level.name, NULL) == EAR_OK,
                          "loading the level");
    bench_earshot_tick(engine, samples);
    bench_earshot_tick(engine, samples);
    bench_earshot_require(engine, ear_get_level_state(engine, level.name) == EAR_ASSET_LOADED,
                          "the level");
    return engine;
}

static void measure_readiness(bench_level level) {
    bench_tally tally = {0};
    ear_allocator counter = bench_counting_allocator(&tally);
    double start = ear_monotonic_seconds();
    ear_engine *engine = open_level(level, &counter);
    bench_print_at_most("from no engine to the level's first simulation",
                        ear_monotonic_seconds() - start, 2, " s");
    bench_print_at_most("the most memory held meanwhile", (double)tally.most / 1e6, 100, " MB");
    ear_destroy(engine);
    bench_check_all_released(&tally);
}

static walk *begin_walk(bench_level level, uint32_t voices) {
    walk *self = bench_alloc(1, sizeof *self);
    *self = (walk){.engine = open_level(level, NULL), .voices = voices, .random = {1}};
    // Those behind shut doors would go virtual, and cost less.
    bench_earshot_require(self->engine,
                          ear_set_setting(self->engine, "mixer.inaudible_db", -200) == EAR_OK,
                          "ear_set_setting");
    self->walkers[voices] = place_indoors(self, 1.5);
    bench_scene scene = bench_placed_scene(voices, BENCH_SHARED_BUS);
    for (uint32_t i = 0; i < voices; i++) {
        self->walkers[i] = place_indoors(self, 0.5);
        self->emitters[i] = ear_add_emitter(self->engine, &self->walkers[i]);
        bench_earshot_play_voice(self->engine, bench_scene_voice(&scene, i), i, self->emitters[i]);
    }
    for (int i = 0; i < SETTLING_TICKS; i++)
        tick(self);
    self->seconds = self->energy = 0;
    return self;
}

static void count_hidden(walk *self) {
    ear_vector listener = self->walkers[self->voices].position;
    for (uint32_t i = 0; i < self->voices; i++) {
        ear_vector way = ear_vector_subtract(self->walkers[i].position, listener);
        self->hidden += meets(self, listener, way, ear_vector_length(way));
    }
}

// Returns its share of a core, or 0 if the output was wrong.
static double end_walk(walk *self, unsigned rounds) {
    ear_stats stats;
    ear_get_stats(self->engine, &stats, sizeof stats);
    double share = self->seconds / (rounds * ROUND_TICKS * TICK_SECONDS);
    double level_db = 10 * log10(self->energy / (rounds * ROUND_TICKS * BENCH_BLOCK_FRAMES));
    bool right = stats.voices_mixed >= 0.9 * self->voices && level_db > -70 && level_db < 0;
    printf("  %s%3u sources: %.1f%% of a core; %.0f%% hidden, %u mixed, at %.1f dBFS\n",
           right ? "" : "WRONG: ", self->voices, 100 * share,
           100.0 * self->hidden / rounds / self->voices, stats.voices_mixed, level_db);
    ear_destroy(self->engine);
    free(self);
    return right ? share : 0;
}

bool bench_acoustics(const bench_options *options) {
    bench_level level = bench_level_cook();
    measure_readiness(level);
    walk *walks[] = {begin_walk(level, FEW), begin_walk(level, MANY)};
    for (unsigned round = 0; round < options->rounds; round++)
        for (size_t n = 0; n < EAR_COUNT(walks); n++) {
            for (int i = 0; i < ROUND_TICKS; i++)
                tick(walks[n]);
            count_hidden(walks[n]);
        }
    double few = end_walk(walks[0], options->rounds);
    double many = end_walk(walks[1], options->rounds);
    if (few == 0 || many == 0)
        return false;
    bench_print_at_most("256 sources, of one core (the goal is 25%)", 100 * many, 50, "%");
    bench_print_at_most("256 sources against 16", many / few, 4, "x");
    return true;
}
