#include "audio.h"

#include "wav.h"
#include "world.h"

#include <stdio.h>
#include <string.h>

static void print_log(void *user, ear_log_level level, const char *message) {
    (void)user, (void)level;
    fprintf(stderr, "%s\n", message);
}

static ear_engine *create_engine(const options *chosen) {
    ear_engine_options wanted;
    ear_engine_defaults(&wanted, sizeof wanted);
    wanted.name = "Three Bees";
    wanted.log = print_log;
    wanted.seed = chosen->seed;
    if (chosen->wav) { // no threads, so the same keys give the same bytes
        wanted.output = EAR_OUTPUT_MANUAL;
        wanted.jobs = EAR_JOBS_INLINE;
    }
    return ear_create(&wanted);
}

// A folder reloads as its files are saved. A game that ships has only the pack.
static bool mount(ear_engine *engine, const char *path) {
    const char *ending = strrchr(path, '.');
    bool is_pack = ending && strcmp(ending, ".earpack") == 0;
    return (is_pack ? ear_mount_pack(engine, path) : ear_mount_folder(engine, path)) != 0;
}

static bool start_studio(ear_engine *engine, const char *folder) {
    const char *address = ear_start_studio(engine, folder, NULL);
    if (address)
        printf("Earshot Studio is at %s\n", address);
    fflush(stdout);
    return address != NULL;
}

// There is none on the first run. A damaged one is logged, and changes nothing.
static void load_profile(ear_engine *engine, const char *path) {
    FILE *file = fopen(path, "r");
    if (!file)
        return;
    fclose(file);
    ear_load_profile(engine, path);
}

// A sound loads when it is first played, but these must not be late.
static void load_sounds(ear_engine *engine) {
    static const char *const sounds[] = {"gun/auto", "music/combat", "music/ending", "ui/blip",
                                         "vo/hurry"};
    for (size_t i = 0; i < SDL_arraysize(sounds); i++)
        ear_load_sound(engine, sounds[i]);
}

// The game collides with the level, so it cannot begin without it.
static bool load_level(ear_engine *engine, const char *name) {
    ear_level_options joining;
    ear_level_defaults(&joining, sizeof joining);
    joining.add = true;
    ear_load_level(engine, name, &joining);
    while (ear_update(engine, 0) == EAR_OK &&
           ear_get_level_state(engine, name) == EAR_ASSET_LOADING)
        SDL_Delay(5);
    return ear_get_level_state(engine, name) == EAR_ASSET_LOADED;
}

bool audio_open(audio_system *self, const options *chosen) {
    ear_engine *engine = self->engine = create_engine(chosen);
    if (!engine || !mount(engine, chosen->project))
        return false;
    if (chosen->studio && !start_studio(engine, chosen->project))
        return false;
    if (chosen->wav && !(self->wav = wav_open(chosen->wav)))
        return false;
    if (chosen->take)
        self->recording = ear_start_recording(engine);
    if (chosen->profile)
        load_profile(engine, chosen->profile);
    load_sounds(engine);
    ear_set_snapshot(engine, "manor", 1); // shuts the mix's own reverb, since the rooms make theirs
    return load_level(engine, "levels/manor") && load_level(engine, "levels/road");
}

bool audio_update(audio_system *self, int ticks) {
    enum {
        FRAMES = EAR_SAMPLE_RATE / TICKS_PER_SECOND
    };
    ear_update(self->engine, (float)ticks * TICK);
    for (int tick = 0; self->wav && tick < ticks; tick++) {
        float samples[2 * FRAMES];
        ear_render(self->engine, samples, FRAMES);
        if (!wav_write(self->wav, samples, FRAMES))
            return false;
    }
    return true;
}

void audio_set_focus(audio_system *self, bool has_focus) {
    if (self->wav) // there is no device to let go of
        return;
    if (has_focus)
        ear_resume_output(self->engine);
    else
        ear_suspend_output(self->engine, EAR_SUSPEND_PAUSE);
}

bool audio_close(audio_system *self, const options *chosen) {
    bool saved = !self->recording || ear_save_recording(self->recording, chosen->take) == EAR_OK;
    ear_stop_recording(self->recording);
    ear_destroy(self->engine);
    return (!self->wav || wav_close(self->wav)) && saved;
}
