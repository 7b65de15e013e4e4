#include "support/audio.h"

static void assemble(void) {
    const char *source = test_source_path("examples/demo");
    assert_int_equal(test_shell("cp -R '%s' demo && example_sounds demo", source).status, 0);
}

static void the_demo_meets_its_expectations(void **state) {
    (void)state;
    assemble();
    test_run run = test_shell("earshot render demo/demo.take -o a.wav --plot a.png --cues a.jsonl");
    assert_string_equal(run.err, "");
    assert_int_equal(run.status, 0);
    assert_int_equal(audio_read("a.wav").frames, 20 * 48000);
    assert_memory_equal(test_read("a.png", NULL), "\x89PNG", 4);
    assert_contains(test_read("a.jsonl", NULL), "cooldown");
    assert_contains(test_read("a.jsonl", NULL), "polyphony");
}

static void its_loops_have_no_seam(void **state) {
    (void)state;
    assemble();
    static const char *const loops[] = {"demo/music/theme.ogg", "demo/car/engine.flac"};
    for (size_t i = 0; i < EAR_COUNT(loops); i++) {
        test_audio wave = audio_channel(audio_read(loops[i]), 0);
        assert_int_equal(wave.frames % 48000, 0);
        assert_near(wave.samples[0], wave.samples[wave.frames - 1], 0.03);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(the_demo_meets_its_expectations),
        TEST(its_loops_have_no_seam),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
