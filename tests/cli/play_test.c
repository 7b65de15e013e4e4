// earshot play, against a private sound server.
#include "support/pulse.h"
#include "support/rig.h"

static void the_device_gets_what_a_render_holds(void **state) {
    (void)state;
    pulse_start();
    pulse_record();
    audio_write("noise.wav", audio_noise(12000, 2, 0.4, 1));
    test_audio rendered = render_take("0 play noise\n0.1013 play noise gain_db=-6\n", "");
    test_run run = test_shell("earshot play test.take --cues cues.jsonl");
    assert_string_equal(run.err, "");
    assert_int_equal(run.status, 0);
    assert_contains(test_read("cues.jsonl", NULL), "\"time\": 0.101292, \"cue\": \"play\"");
    assert_eventually(pulse_recording().frames > audio_onset(pulse_recording()) + rendered.frames);
    // A busy machine may starve the device, so the start alone is compared sample for sample.
    test_audio heard = pulse_recording();
    test_audio start = audio_slice(heard, audio_onset(heard), 256);
    assert_below(audio_difference(start, audio_slice(rendered, 0, 256), 1), 1e-6);
}

static void with_no_device_it_says_so(void **state) {
    (void)state;
    audio_write("noise.wav", audio_noise(100, 1, 0.4, 1));
    test_run run = test_shell("earshot play noise.wav");
    assert_int_equal(run.status, 1);
    assert_contains(run.err, "there is no audio device");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PULSE_TEST(the_device_gets_what_a_render_holds),
        PULSE_TEST(with_no_device_it_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
