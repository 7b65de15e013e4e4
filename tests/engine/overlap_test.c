// Commands that meet one another part of the way through.
#include "support/rig.h"

// The left side of a take over `dc`, which is 10 s of 0.25, and `short`, which is 1,000 frames of
// it.
static test_audio render(const char *take, const char *options) {
    test_audio level = audio_constant(960000, 0.25F);
    test_audio stereo = {level.samples, 480000, 2, 48000};
    audio_write("dc.wav", stereo);
    audio_write("short.wav", audio_slice(stereo, 0, 1000));
    return audio_channel(render_take(take, options), 0);
}

static void a_voice_faded_to_nothing_fades_straight_back(void **state) {
    (void)state;
    test_audio out = render(
        "0 play dc\n1 adjust dc gain_db=-200 over=1\n2 adjust dc gain_db=0 over=2\n5 end", "");
    assert_near(out.samples[3 * 48000], 0.125, 1e-5);
}

static void nothing_of_a_moved_voice_outlasts_a_stop(void **state) {
    (void)state;
    assert_int_equal(render("0 play dc\n1 adjust dc bus=music seek=3 over=4\n2 stop dc", "").frames,
                     96480);
}

static void a_seek_past_the_end_fades_out_at_any_block_size(void **state) {
    (void)state;
    assert_int_equal(render("0 play dc\n1 adjust dc seek=20", "--block 1").frames, 48480);
    assert_int_equal(render("0 play dc\n1 adjust dc seek=20", "--block 4096").frames, 48480);
}

static void a_fade_in_goes_on_after_a_pause(void **state) {
    (void)state;
    test_audio out = render("0 play dc fade=8\n1 pause sfx\n2 resume sfx\n4 end", "");
    assert_near(out.samples[3 * 48000], 0.25 * 2 / 8, 0.001);
}

static void a_slow_pause_can_be_hurried_and_pads_nothing(void **state) {
    (void)state;
    assert_int_equal(render("0 play dc\n1 pause dc fade=5\n2 pause master", "").frames, 96480);
    assert_int_equal(render("0 play short\n0.001 pause short fade=600", "").frames, 1000);
}

static void a_voice_moved_and_woken_at_once_is_on_time(void **state) {
    (void)state;
    test_audio out =
        render("0 play dc paused=true\n1.01 adjust dc bus=ui\n1.01 resume dc\n2 end", "");
    assert_true(out.samples[48479] == 0 && out.samples[48480] == 0.25F);
    out = render("0 set bus.sfx.volume 0\n0 play dc\n1.01 adjust dc bus=ui\n2 end", "");
    assert_near(out.samples[48480 + 240], 0.125, 1e-5);
}

static void a_voice_that_is_ending_leaves_its_place_to_the_next(void **state) {
    (void)state;
    test_audio out =
        render("0 play dc as=a pan=1\n1.01 stop a\n1.01 play dc gain_db=-6\n2 end", "--voices 1");
    assert_near(out.samples[48480], 0.25 * from_db(-6), 1e-6);
    out = render("0 play short\n0.020833 play short\n0.041667 play short\n0.0625 play short",
                 "--voices 1");
    assert_true(audio_difference(out, audio_constant(4000, 0.25F), 1) == 0);
}

static void a_raised_threshold_of_hearing_does_not_click(void **state) {
    (void)state;
    test_audio out = render("0 play dc gain_db=-21\n1 set mixer.inaudible_db -20\n2 end", "");
    assert_true(out.samples[95999] == 0);
    assert_below(audio_roughness(out), 1e-4);
}

static void a_very_slow_glide_still_moves(void **state) {
    (void)state;
    test_rig *rig = rig_open();
    rig_add(rig, "dc", audio_constant(480000, 0.25F));
    ear_voice voice = rig_play(rig, "dc", once());
    ear_set_pitch(rig->engine, voice, 1.01F, 1000);
    rig_run_to(rig, 9 * 48000 + 128);
    // It gains t * t / 2 * (0.01 / 1000) seconds.
    assert_near(ear_get_voice_seconds(rig->engine, voice),
                (9 * 48000 + 128 - 256) / 48000.0 + 0.000405, 3e-5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_voice_faded_to_nothing_fades_straight_back),
        RIG_TEST(nothing_of_a_moved_voice_outlasts_a_stop),
        RIG_TEST(a_seek_past_the_end_fades_out_at_any_block_size),
        RIG_TEST(a_fade_in_goes_on_after_a_pause),
        RIG_TEST(a_slow_pause_can_be_hurried_and_pads_nothing),
        RIG_TEST(a_voice_moved_and_woken_at_once_is_on_time),
        RIG_TEST(a_voice_that_is_ending_leaves_its_place_to_the_next),
        RIG_TEST(a_raised_threshold_of_hearing_does_not_click),
        RIG_TEST(a_very_slow_glide_still_moves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
