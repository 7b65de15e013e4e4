#include "support/audio.h"

static void assemble(void) {
    const char *source = test_source_path("examples/demo");
    assert_int_equal(test_shell("cp -R '%s' demo && example_sounds demo", source).status, 0);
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
        TEST(its_loops_have_no_seam),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
