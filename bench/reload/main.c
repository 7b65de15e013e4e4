// Times hot reload: from the end of a save to the first changed sample under a playing loop.
#include "../harness.h"
#include "game.h"

#include "base/bytes.h"
#include "base/file.h"
#include "base/path.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define PROJECT BENCH_SCRATCH "/project"
#define LIMIT_MS 200
#define PATIENCE_SECONDS 60
#define GLIDE_SECONDS 0.1 // for a change to finish once it has begun

enum {
    SAVES = 20,
    FOLDERS = 10,
    MANY_SOUNDS = 10000,
    LONG_RATE = 44100, // so that its cook resamples
    LONG_SECONDS = 300,
};

// The sound `loop`, on the left, as it was last saved.
typedef struct session {
    bench_game game;
    int gain_db;
    int sample;
    unsigned saves;
} session;

// Gives the time just before the close or the rename, and frees the content.
static double save(const char *path, ear_buffer *content, bool by_rename) {
    const char *written = by_rename ? PROJECT "/.saving" : path;
    FILE *file = fopen(written, "wb");
    if (!file || content->failed || fwrite(content->data, content->size, 1, file) != 1)
        bench_fail("Cannot write %s", written);
    double at = ear_monotonic_seconds();
    if (fclose(file) != 0)
        bench_fail("Cannot write %s", written);
    at = by_rename ? ear_monotonic_seconds() : at;
    if (by_rename && rename(written, path) != 0)
        bench_fail("Cannot replace %s", path);
    ear_buffer_free(content);
    return at;
}

static double save_constant(const char *path, uint32_t rate, uint32_t frames, int sample,
                            bool by_rename) {
    ear_buffer wav = {0};
    ear_put_text(&wav, "RIFF");
    ear_put_u32(&wav, 36 + 2 * frames);
    ear_put_text(&wav, "WAVEfmt ");
    ear_put_u32(&wav, 16);
    ear_put_u16(&wav, 1); // PCM
    ear_put_u16(&wav, 1); // channels
    ear_put_u32(&wav, rate);
    ear_put_u32(&wav, 2 * rate);
    ear_put_u16(&wav, 2);
    ear_put_u16(&wav, 16);
    ear_put_text(&wav, "data");
    ear_put_u32(&wav, 2 * frames);
    for (size_t i = 0; i < frames; i++)
        ear_put_u16(&wav, (uint16_t)sample);
    return save(path, &wav, by_rename);
}

static double save_document(session *self) {
    self->gain_db = self->gain_db == -3 ? -6 : -3;
    ear_buffer text = {0};
    ear_put_text(&text, "waves = [\"loop.wav\"]\ngain_db = %d\n", self->gain_db);
    return save(PROJECT "/loop.sound.toml", &text, self->saves++ % 2);
}

// No two are alike, so none comes from the cache.
static double save_wave(session *self) {
    self->sample += 200;
    return save_constant(PROJECT "/loop.wav", EAR_SAMPLE_RATE, EAR_SAMPLE_RATE, self->sample,
                         self->saves++ % 2);
}

static double save_long_wave(int sample) {
    return save_constant(PROJECT "/long.wav", LONG_RATE, LONG_RATE * LONG_SECONDS, sample, true);
}

static void write_other_sound(unsigned number) {
    char path[EAR_PATH_MAX];
    snprintf(path, sizeof path, "%s/area-%u", PROJECT, number % FOLDERS);
    if (number < FOLDERS && !ear_folder_make(path, &(ear_report){0}))
        bench_fail("Cannot make %s", path);
    snprintf(path, sizeof path, "%s/area-%u/wave-%u.wav", PROJECT, number % FOLDERS, number);
    save_constant(path, EAR_SAMPLE_RATE, EAR_SAMPLE_RATE / 100, (int)number + 1, false);
    ear_buffer text = {0};
    ear_put_text(&text, "waves = [\"wave-%u.wav\"]\n", number);
    snprintf(path, sizeof path, "%s/area-%u/sound-%u.sound.toml", PROJECT, number % FOLDERS,
             number);
    save(path, &text, false);
}

static void load(bench_game *game, const char *name) {
    ear_load_sound(game->engine, name);
    while (ear_get_sound_state(game->engine, name) == EAR_ASSET_LOADING)
        bench_game_run(game, 0);
    if (ear_get_sound_state(game->engine, name) != EAR_ASSET_LOADED)
        bench_fail("Cannot load %s", name);
}

static const char *name_other_sound(char *name, unsigned number) {
    snprintf(name, EAR_PATH_MAX, "area-%u/sound-%u", number % FOLDERS, number);
    return name;
}

static void load_other_sounds(bench_game *game, unsigned count) {
    char name[EAR_PATH_MAX];
    for (unsigned i = 0; i < count; i++)
        ear_load_sound(game->engine, name_other_sound(name, i));
    for (unsigned i = 0; i < count; i++)
        load(game, name_other_sound(name, i));
}

static void play_loop(bench_game *game, const char *name, float pan) {
    load(game, name);
    ear_play_options options;
    ear_play_defaults(&options, sizeof options);
    options.loop = EAR_LOOP_ON;
    options.pan = pan;
    ear_play(game->engine, name, &options);
    bench_game_run(game, 0.3);
}

static void check_level(const bench_side *side, int sample, int gain_db) {
    double expected = sample / 32768.0 * pow(10, gain_db / 20.0);
    float level = side->level;
    if (fabs(level / expected - 1) > 0.002)
        bench_fail("The level is %f, and what was saved should give %f", level, expected);
}

// In milliseconds.
static double time_save(session *self, double (*save_next)(session *)) {
    bench_side *side = &self->game.left;
    bench_side_await_change(side);
    double saved_at = save_next(self);
    while (side->changed_at == 0 && ear_monotonic_seconds() < saved_at + PATIENCE_SECONDS)
        bench_game_run(&self->game, 0);
    bench_game_run(&self->game, GLIDE_SECONDS);
    check_level(side, self->sample, self->gain_db);
    return 1000 * (side->changed_at - saved_at);
}

static void time_saves(session *self, const char *what, double (*save_next)(session *)) {
    double times[SAVES];
    double worst = 0;
    for (size_t i = 0; i < SAVES; i++) {
        times[i] = time_save(self, save_next);
        worst = fmax(worst, times[i]);
    }
    char label[96];
    snprintf(label, sizeof label, "  %s: median %.0f ms, worst of %d", what,
             bench_median(times, SAVES), SAVES);
    bench_print_at_most(label, worst, LIMIT_MS, " ms");
}

// The new version is the louder, so any sample below the old level is a gap.
static void time_saves_during_long_cook(session *self) {
    bench_side *side = &self->game.right;
    save_long_wave(4000);
    bench_game_run(&self->game, 0.5);
    play_loop(&self->game, "long", 1);
    check_level(side, 4000, 0);
    bench_side_await_change(side);
    double saved_at = save_long_wave(8000);
    double worst = 0;
    unsigned during = 0;
    while (side->changed_at == 0 && ear_monotonic_seconds() < saved_at + PATIENCE_SECONDS) {
        worst = fmax(worst, time_save(self, save_document));
        during += side->changed_at == 0 || self->game.left.changed_at < side->changed_at;
    }
    bench_game_run(&self->game, GLIDE_SECONDS);
    check_level(side, 8000, 0);
    float old_level = side->awaited;
    float lowest = side->lowest;
    if (lowest < 0.99F * old_level)
        bench_fail("The long wave fell from %f to %f", old_level, lowest);
    printf("    a 5-minute wave: its old version played with no gap for %.2f s, then the new\n",
           side->changed_at - saved_at);
    char label[96];
    snprintf(label, sizeof label, "  a document meanwhile, worst of %u", during);
    bench_print_at_most(label, worst, LIMIT_MS, " ms");
}

static void remove_scratch(void) {
    // NOLINTNEXTLINE(cert-env33-c): the line is fixed
    if (system("rm -rf '" BENCH_SCRATCH "'") != 0)
        bench_fail("Cannot remove %s", BENCH_SCRATCH);
}

static void time_project(unsigned other_sounds) {
    remove_scratch();
    if (!ear_folder_make(PROJECT, &(ear_report){0}))
        bench_fail("Cannot make %s", PROJECT);
    session self = {.sample = 4000};
    save_wave(&self);
    save_document(&self);
    for (unsigned i = 0; i < other_sounds; i++)
        write_other_sound(i);
    bench_game_open(&self.game, PROJECT);
    load_other_sounds(&self.game, other_sounds);
    play_loop(&self.game, "loop", -1);
    self.game.slowest_update = 0;

    printf("  among %u loaded sounds\n", other_sounds);
    time_saves(&self, "a document", save_document);
    time_saves(&self, "a 1 s wave", save_wave);
    time_saves_during_long_cook(&self);
    printf("    the slowest ear_update: %.2f ms\n", 1000 * self.game.slowest_update);
    fflush(stdout);
    bench_game_close(&self.game);
}

int main(void) {
    setenv("EARSHOT_CACHE", BENCH_SCRATCH "/cache", 1);
    time_project(FOLDERS);
    time_project(MANY_SOUNDS);
    remove_scratch();
    return 0;
}
