// A game with no picture: the player walks round the yard, now and then dropping onto it, among
// guards who patrol it. It serves Earshot Studio for its own engine.
//
//   example_patrol PROJECT [GUARDS]      PROJECT is build/demo, once `make demo` has made it
#include <earshot/earshot.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define TICK 0.02F      // seconds
#define ROW_LENGTH 61.6 // metres
#define GRAVITY 15.24

typedef struct walker {
    ear_emitter emitter; // or EAR_PLAYER
    ear_transform place;
    ear_mover_tick tick;
} walker;

static void print_log(void *user, ear_log_level level, const char *message) {
    (void)user, (void)level;
    fprintf(stderr, "%s\n", message);
}

static walker walker_at(double x, double z, double speed) {
    walker self = {.place = {.position = {x, 0, z}, .facing = {1, 0, 0}}};
    ear_mover_tick_defaults(&self.tick, sizeof self.tick);
    self.tick.seconds = TICK;
    self.tick.velocity.x = speed;
    return self;
}

static void step(walker *self) {
    ear_vector *at = &self->place.position, *velocity = &self->tick.velocity;
    if (at->x < 0 || at->x > ROW_LENGTH)
        velocity->x = copysign(velocity->x, -at->x);
    velocity->y = at->y > 0 ? velocity->y - GRAVITY * TICK : 0;
    at->x += velocity->x * TICK;
    at->y = fmax(at->y + velocity->y * TICK, 0);
    self->tick.landed = self->tick.state == EAR_MOVER_AIR && at->y == 0;
    self->tick.state = at->y > 0 ? EAR_MOVER_AIR : EAR_MOVER_GROUND;
}

// Each carries a radio, so that it has a voice between its steps.
static void post_guard(ear_engine *audio, walker *guard, long number) {
    *guard = walker_at(fmod((double)number * 7.3, ROW_LENGTH), fmod((double)number * 1.7, 7) - 3.5,
                       1.2 + (double)(number % 7) / 10);
    guard->emitter = ear_add_emitter(audio, &guard->place);
    ear_play_options options;
    ear_play_defaults(&options, sizeof options);
    options.emitter = guard->emitter;
    options.gain_db = -12;
    ear_play(audio, "ambience/radio", &options);
}

static void run(ear_engine *audio, walker *guards, long count) {
    walker player = walker_at(0, 0, 5.08);
    for (long frame = 1;; frame++) {
        if (frame % 150 == 0)
            player.place.position.y = (double)(frame / 150 % 4 + 1) * 2;
        step(&player);
        ear_transform head = player.place;
        head.position.y += 1.6;
        ear_move_listener(audio, 0, &head);
        ear_feed_mover(audio, EAR_PLAYER, &player.tick);
        for (walker *guard = guards; guard < guards + count; guard++) {
            step(guard);
            ear_move_emitter(audio, guard->emitter, &guard->place);
            ear_feed_mover(audio, guard->emitter, &guard->tick);
        }
        ear_update(audio, TICK);
        nanosleep(&(struct timespec){.tv_nsec = (long)(TICK * 1e9F)}, NULL);
    }
}

int main(int argc, char **argv) {
    long count = argc > 2 ? strtol(argv[2], NULL, 10) : 4;
    if (argc < 2 || count < 0 || count > 4000) {
        fprintf(stderr, "usage: example_patrol PROJECT [GUARDS]\n");
        return 2;
    }
    ear_engine_options options;
    ear_engine_defaults(&options, sizeof options);
    options.log = print_log;
    ear_engine *audio = ear_create(&options);
    ear_mount_folder(audio, argv[1]);

    const char *address = ear_start_studio(audio, argv[1], NULL);

    walker *guards = calloc((size_t)count + 1, sizeof *guards);
    if (address && guards) {
        printf("Earshot Studio is at %s\n", address);
        fflush(stdout);
        ear_load_level(audio, "levels/yard", NULL);
        for (long i = 0; i < count; i++)
            post_guard(audio, &guards[i], i);
        run(audio, guards, count);
    }
    free(guards);
    ear_destroy(audio);
    return 1;
}
