// A first program: plays a project's music for five seconds. After `make demo`:
//
//     build/release/bin/example_first build/demo
#include <earshot/earshot.h>

#include <stdio.h>
#include <time.h>

static void print_line(void *user, ear_log_level level, const char *message) {
    (void)user, (void)level;
    fprintf(stderr, "%s\n", message);
}

// Stands for the rest of a game's frame.
static void wait_for_next_frame(void) {
    nanosleep(&(struct timespec){.tv_nsec = 1000000000 / 60}, NULL);
}

int main(int argc, char **argv) {
    ear_engine_options options;
    ear_engine_defaults(&options, sizeof options);
    options.log = print_line;
    ear_engine *audio = ear_create(&options);
    if (!audio || !ear_mount_folder(audio, argc > 1 ? argv[1] : "build/demo")) {
        ear_destroy(audio);
        return 1;
    }

    ear_voice theme = ear_play(audio, "music/theme", NULL);
    ear_stop_at(audio, theme, ear_get_clock(audio) + 4 * EAR_SAMPLE_RATE, 1);
    while (ear_get_voice_state(audio, theme) != EAR_VOICE_STOPPED) {
        ear_update(audio, 1.0F / 60);
        wait_for_next_frame();
    }

    ear_destroy(audio);
    return 0;
}
