// A take is refused with its line, or else prints as text that reads back the same, and renders.
#include "fuzz/fuzz.h"

#include "base/text.h"
#include "take/line.h"
#include "take/run.h"

enum {
    FRAMES_MAX = 3000
};

static void seed(fuzz_seeds *seeds) {
    static const char *const names[] = {"voices", "music", "space", "level"};
    for (size_t i = 0; i < EAR_COUNT(names); i++)
        fuzz_add_seed_file(seeds, 0, test_text("takes/%s.take", names[i]));
}

static ear_buffer print(const ear_take *take) {
    ear_buffer text = {0};
    for (size_t i = 0; i < take->lines.count; i++)
        ear_line_print(&text, &take->lines.items[i].command);
    return text;
}

static void require_round_trip(const ear_take *take) {
    ear_buffer first = print(take), spoiled = print(take);
    test_log log = {0};
    ear_report report = test_report(&log);
    ear_take again;
    ear_take_parse(&again, NULL, "printed.take", (char *)spoiled.data, &report);
    ear_buffer second = print(&again);
    if (report.errors || strcmp((char *)first.data, (char *)second.data) != 0) {
        fprintf(stderr, "%s%s\n%s", log.text, first.data, second.data);
        fuzz_fail("a printed take reads back the same", __FILE__, __LINE__);
    }
    ear_take_free(&again);
    ear_buffer_free(&first);
    ear_buffer_free(&second);
    ear_buffer_free(&spoiled);
}

static bool hear(void *user, const float *samples, size_t frames) {
    fuzz_game *game = user;
    fuzz_check_samples(samples, frames * ear_get_channels(game->engine));
    return true;
}

static bool has_time(void *user) {
    return ear_get_clock(((fuzz_game *)user)->engine) < FRAMES_MAX;
}

static bool render(const ear_take *take, ear_report *report) {
    fuzz_game game;
    ear_engine_options options = fuzz_options(&game);
    if (!ear_take_configure(take, &options, report))
        return false;
    options.voices = EAR_MIN(options.voices, 64);
    options.virtual_voices = EAR_MIN(options.virtual_voices, 64);
    game.engine = ear_create(&options);
    fuzz_require(game.engine);
    ear_mount_memory(game.engine, fuzz_stage_pack().data, fuzz_stage_pack().size, NULL, NULL);
    bool is_good = ear_take_prepare(take, game.engine, report);
    fuzz_require(is_good || report->errors + game.log.errors > 0);
    if (is_good)
        ear_take_render(take, game.engine, 500,
                        &(ear_take_listener){.samples = hear, .carry_on = has_time, .user = &game},
                        report);
    fuzz_close(&game);
    return is_good;
}

static bool run(size_t choice, fuzz_bytes input) {
    (void)choice;
    test_log log = {0};
    ear_report report = test_report(&log);
    ear_take take;
    char *text = ear_text_decode(NULL, "any.take", input.data, input.size, &report);
    bool is_good = ear_take_parse(&take, NULL, "any.take", text, &report);
    fuzz_require(is_good ? log.errors == 0 : strncmp(log.text, "any.take:", 9) == 0);
    if (is_good) {
        require_round_trip(&take);
        is_good = render(&take, &report);
    }
    ear_take_free(&take);
    ear_free(NULL, text);
    return is_good;
}

const fuzz_target fuzz_take = {"take", seed, run, true};
