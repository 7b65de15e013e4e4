// What procedural sounds cost to synthesize, and to load.
#include "cases.h"
#include "earshot_player.h"

#include "base/file.h"
#include "base/memory.h"
#include "base/path.h"
#include "base/thread.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define FOLDER BENCH_SCRATCH "/sfx"
#define PACK FOLDER "/game.earpack"

enum {
    SOUNDS = 500,
    FAMILIES = EAR_SFX_FAMILY_BLIP + 1,
    FRAMES_MAX = 12 * EAR_SFX_SAMPLE_RATE,
    LOAD_ROUNDS = 3,
};

static bool time_synthesis(const char *what, const char *text, unsigned rounds) {
    static int16_t samples[FRAMES_MAX];
    ear_sfx sfx;
    if (ear_sfx_parse(&sfx, sizeof sfx, text, NULL, 0) != EAR_OK)
        bench_fail("Cannot read: %s", text);
    double best = INFINITY, energy = 0;
    uint32_t frames = 0;
    for (unsigned round = 0; round < rounds; round++) {
        double start = ear_monotonic_seconds();
        frames = ear_sfx_render(&sfx, samples, FRAMES_MAX);
        best = fmin(best, ear_monotonic_seconds() - start);
    }
    for (size_t i = 0; i < frames; i++)
        energy += (double)samples[i] * samples[i];
    bool is_heard = energy > 1e5 * frames;
    printf("  %s%-28s %.2f ms a second of sound\n", is_heard ? "" : "WRONG: ", what,
           1000 * best * EAR_SFX_SAMPLE_RATE / frames);
    return is_heard;
}

static ear_sfx sound_number(unsigned number) {
    ear_sfx sfx;
    ear_sfx_preset(&sfx, sizeof sfx, (ear_sfx_family)(number % FAMILIES), number * 2654435761U);
    return sfx;
}

static void write_text(const char *path, const char *text, size_t size) {
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(text, 1, size, file) != size || fclose(file) != 0)
        bench_fail("Cannot write %s", path);
}

// Returns the seconds of sound in it.
static double write_project(void) {
    static const char settings[] = "[pack]\nroots = ['*']\n";
    if (!ear_folder_make(FOLDER "/project", &(ear_report){0}))
        bench_fail("Cannot make %s", FOLDER);
    write_text(FOLDER "/project/earshot.toml", settings, sizeof settings - 1);
    double seconds = 0;
    for (unsigned number = 0; number < SOUNDS; number++) {
        char path[EAR_PATH_MAX], text[1024];
        ear_sfx sfx = sound_number(number);
        snprintf(path, sizeof path, "%s/project/%u.osfx", FOLDER, number);
        write_text(path, text, ear_sfx_print(&sfx, text, sizeof text));
        seconds += (double)ear_sfx_render(&sfx, NULL, 0) / EAR_SFX_SAMPLE_RATE;
    }
    return seconds;
}

static double time_cook(void) {
    double start = ear_monotonic_seconds();
    // NOLINTNEXTLINE(cert-env33-c): the line is fixed
    if (system("EARSHOT_CACHE=off '" BENCH_CLI "' cook '" FOLDER "/project' -o '" PACK
               "' >/dev/null") != 0)
        bench_fail("Cannot cook %s", FOLDER);
    return ear_monotonic_seconds() - start;
}

// From mounting the pack until every sound is ready, all on this thread.
static double time_load(void) {
    ear_engine *engine = bench_earshot_create_inline(NULL);
    double start = ear_monotonic_seconds();
    bench_earshot_require(engine, ear_mount_pack(engine, PACK) != 0, "ear_mount_pack");
    for (unsigned number = 0; number < SOUNDS; number++) {
        char name[16];
        snprintf(name, sizeof name, "%u", number);
        ear_load_sound(engine, name);
        bench_earshot_require(engine, ear_get_sound_state(engine, name) == EAR_ASSET_LOADED,
                              "ear_load_sound");
    }
    double seconds = ear_monotonic_seconds() - start;
    ear_destroy(engine);
    return seconds;
}

bool bench_sfx(const bench_options *options) {
    static const char *const sounds[][2] = {
        {"square", "decay 1"},
        {"saw", "decay 1\nwave saw"},
        {"sine", "decay 1\nwave sine"},
        {"noise", "decay 1\nwave noise"},
        {"sine, low-pass and vibrato",
         "decay 1\nwave sine\nlpfFreq 0.6\nvibratoStrength 0.3\nvibratoSpeed 0.3"},
    };
    bool right = true;
    for (size_t i = 0; i < EAR_COUNT(sounds); i++)
        right &= time_synthesis(sounds[i][0], sounds[i][1], options->rounds);
    double seconds = write_project(), cook = INFINITY, load = INFINITY;
    fflush(stdout);
    for (int round = 0; round < LOAD_ROUNDS; round++) {
        cook = fmin(cook, time_cook());
        load = fmin(load, time_load());
    }
    printf("  %d presets, with %.0f s of sound: cooked in %.2f s on %u cores, into %.0f kB; loaded "
           "from that in %.2f s on one\n",
           SOUNDS, seconds, cook, ear_processor_count(), (double)ear_file_stat(PACK).bytes / 1e3,
           load);
    return right;
}
