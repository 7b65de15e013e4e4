#include "support/audio.h"

#include <sndfile.h>

static void the_same_samples_in_another_format_are_identical(void **state) {
    (void)state;
    test_audio audio = audio_noise(10000, 2, 0.4, 1);
    audio_write("a.wav", audio);
    audio_write_as("b.aiff", audio, SF_FORMAT_AIFF | SF_FORMAT_DOUBLE);
    test_run run = test_shell("earshot diff a.wav b.aiff");
    assert_int_equal(run.status, 0);
    assert_string_equal(run.out, "identical: 10000 frames\n");
}

static void says_where_and_by_how_much(void **state) {
    (void)state;
    test_audio audio = audio_silence(50000, 2, 48000);
    audio_write("a.wav", audio);
    audio.samples[2 * 12000 + 1] = 0.001F;
    audio.samples[2 * 12100] = 0.001F;
    audio.samples[2 * 24000] = -0.5F;
    audio_write("b.wav", audio);
    test_run run = test_shell("earshot diff a.wav b.wav");
    assert_int_equal(run.status, 1);
    assert_contains(run.out, "3 of 100000 differ\npeak      -6.0 dB\nrms       -56.0 dB\n");
    assert_contains(run.out, "first     0.250000 s, frame 12000, channel 2");
    assert_contains(run.out, "worst     0.500000 s, frame 24000, channel 1: 0 against -0.5\n");
    assert_contains(run.out, "frames 12000 to 12100, peak -60.0 dB\n");
    assert_contains(run.out, "frames 24000 to 24000, peak -6.0 dB\n");

    run = test_shell("earshot diff a.wav b.wav --tolerance-db -40");
    assert_int_equal(run.status, 1);
    assert_contains(run.out, "first     0.500000 s");
    assert_int_equal(test_shell("earshot diff a.wav b.wav --tolerance-db=-6").status, 0);
    assert_int_equal(test_shell("earshot diff a.wav b.wav --tolerance-db loud").status, 2);
}

static void many_ranges_are_counted(void **state) {
    (void)state;
    test_audio audio = audio_silence(48000, 1, 48000);
    audio_write("a.wav", audio);
    for (size_t i = 0; i < 25; i++)
        audio.samples[i * 1000] = 0.1F;
    audio_write("b.wav", audio);
    assert_contains(test_shell("earshot diff a.wav b.wav").out, "and 15 more, up to 0.500000 s");
}

static void not_a_number_passes_no_tolerance(void **state) {
    (void)state;
    audio_write("a.wav", audio_constant(10, 0));
    audio_write("b.wav", audio_constant(10, NAN));
    assert_int_equal(test_shell("earshot diff a.wav b.wav --tolerance-db 0").status, 1);
    assert_int_equal(test_shell("earshot diff b.wav b.wav").status, 0);
}

static void mismatches_and_bad_files_fail(void **state) {
    (void)state;
    audio_write("a.wav", audio_silence(4096, 1, 48000));
    audio_write("long.wav", audio_silence(9000, 1, 48000));
    audio_write("rate.wav", audio_silence(4096, 1, 44100));
    audio_write("wide.wav", audio_silence(4096, 6, 48000));
    test_write("empty.wav", "");
    static const char *const cases[][2] = {
        {"long.wav", "length    4096 frames (0.085333 s) against 9000"},
        {"rate.wav", "48000 Hz against 44100 Hz"},
        {"wide.wav", "channels  1 against 6"},
        {"empty.wav", "empty.wav: cannot read it as audio"},
        {"absent.wav", "absent.wav: cannot open"},
    };
    for (size_t i = 0; i < EAR_COUNT(cases); i++) {
        test_run run = test_shell("earshot diff a.wav %s 2>&1", cases[i][0]);
        assert_int_equal(run.status, 1);
        assert_contains(run.out, cases[i][1]);
    }
    assert_int_equal(test_shell("earshot diff a.wav").status, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(the_same_samples_in_another_format_are_identical),
        TEST(says_where_and_by_how_much),
        TEST(many_ranges_are_counted),
        TEST(not_a_number_passes_no_tolerance),
        TEST(mismatches_and_bad_files_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
