// PCM that the game pushes as it goes.
#include "support/rig.h"

static ear_voice start(test_rig *rig, uint32_t channels, uint32_t rate) {
    ear_pcm_options format;
    ear_pcm_defaults(&format, sizeof format);
    format.channels = channels;
    format.rate = rate;
    format.capacity_seconds = 0.1F;
    ear_voice voice = ear_play_pushed(rig->engine, &format, NULL);
    assert_true(voice != 0);
    return voice;
}

// Keeps the queue full for as long as there is audio left.
static void push_all(test_rig *rig, ear_voice voice, test_audio audio) {
    for (size_t done = 0; done < audio.frames; rig_run_to(rig, rig->frames + 333))
        done += ear_push(rig->engine, voice, audio.samples + done * (size_t)audio.channels,
                         (uint32_t)(audio.frames - done));
}

static void what_is_pushed_comes_out_whole_and_then_ends(void **state) {
    (void)state;
    test_rig *rig = rig_open();
    test_audio noise = audio_noise(30001, 2, 0.5, 1);
    ear_voice voice = start(rig, 2, 48000);
    push_all(rig, voice, noise);
    assert_between(ear_get_pushed_frames(rig->engine, voice), 1, 4800);
    ear_end_push(rig->engine, voice);
    assert_int_equal(ear_push(rig->engine, voice, noise.samples, 1), 0);
    assert_true(audio_difference(rig_output(rig, 30001), noise, 1) == 0);
    rig_run_to(rig, 32000);
    assert_int_equal(rig_event(rig, EAR_EVENT_ENDED, voice, 0).frame, 30001);
}

static void speech_rate_pcm_is_resampled_cleanly_round_the_ring(void **state) {
    (void)state;
    test_rig *rig = rig_open();
    ear_voice voice = start(rig, 1, 16000);
    push_all(rig, voice, audio_sine(32000, 3000, 0.5, 16000));
    tone_fit fit = audio_fit_tone(audio_slice(rig_left(rig, 80000), 500, 20000), 3000);
    assert_near(fit.amplitude, 0.5 * HALF_POWER, 0.001);
    assert_below(to_db(fit.residue / fit.amplitude), -80);
}

static void running_dry_fades_out_waits_and_fades_in(void **state) {
    (void)state;
    test_rig *rig = rig_open();
    test_audio tone = audio_sine(9720, 100, 0.5, 48000);
    ear_voice voice = start(rig, 1, 48000);
    ear_push(rig->engine, voice, tone.samples, 100);
    rig_run_to(rig, 2048);
    assert_int_equal(rig_count(rig, EAR_EVENT_PLAY, 0), 0); // less than the prebuffer
    ear_push(rig->engine, voice, tone.samples + 100, 4340); // it ends on a peak
    rig_run_to(rig, 12000);
    assert_int_equal(ear_push(rig->engine, voice, tone.samples + 4440, 4000), 4000);
    test_audio out = rig_left(rig, 20000);
    assert_below(audio_roughness(out), 0.008);
    assert_true(audio_peak(audio_slice(out, 7000, 4500)) == 0);
    assert_near(audio_peak(audio_slice(out, 13000, 2000)), 0.5 * HALF_POWER, 0.001);
    ear_stop(rig->engine, voice, 5);
    rig_run_to(rig, 22000);
    assert_int_equal(rig_count(rig, EAR_EVENT_ENDED, voice), 1);
}

static void bad_samples_are_tamed_and_a_bus_change_is_seamless(void **state) {
    (void)state;
    test_rig *rig = rig_open();
    test_audio wild = audio_constant(4000, 0.25F);
    wild.samples[10] = NAN;
    wild.samples[11] = INFINITY;
    ear_voice voice = start(rig, 1, 48000);
    ear_push(rig->engine, voice, wild.samples, 4000);
    rig_run_to(rig, 1000);
    ear_move_to_bus(rig->engine, voice, "ui");
    test_audio out = rig_left(rig, 3000);
    assert_true(out.samples[10] == 0);
    assert_near(out.samples[11], HALF_POWER, 1e-4);
    assert_below(
        audio_difference(audio_slice(out, 20, 2900), audio_constant(2900, 0.25F), HALF_POWER),
        1e-6);
}

static void replaced_pcm_plays_on_under_its_voices(void **state) {
    (void)state;
    test_rig *rig = rig_open();
    rig_add(rig, "dc", audio_constant(100, 0.25F));
    rig_play(rig, "dc", looping());
    rig_run_to(rig, 1000);
    rig_add(rig, "dc", audio_constant(100, 0.5F));
    rig_play(rig, "dc", looping());
    rig_run_to(rig, 2000);
    ear_remove_sound(rig->engine, "dc");
    ear_voice late = rig_play(rig, "dc", looping());
    assert_near(rig_left(rig, 4000).samples[3999], 0.75 * HALF_POWER, 1e-6);
    assert_string_equal(rig_event(rig, EAR_EVENT_SUPPRESSED, late, 0).reason, "missing");
}

static void pcm_may_have_the_channels_of_speakers_or_of_ambix(void **state) {
    (void)state;
    test_rig *rig = rig_open();
    ear_pcm_options format;
    ear_pcm_defaults(&format, sizeof format);
    const float *samples = audio_noise(1000, 17, 0.1, 1).samples;
    for (format.channels = 8; format.channels <= 17; format.channels++) {
        bool fits = format.channels <= 9 || format.channels == 16;
        assert_true((ear_add_pcm(rig->engine, "bed", samples, 1000, &format) == EAR_OK) == fits);
        ear_voice pushed = ear_play_pushed(rig->engine, &format, NULL);
        assert_int_equal(ear_push(rig->engine, pushed, samples, 1000), fits ? 1000 : 0);
    }
    assert_contains(rig->log.text, "1 to 8 for speakers, or 9 or 16 for AmbiX");
    rig->log = (test_log){0};
    rig_play(rig, "bed", once());
    rig_run_to(rig, 2000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(what_is_pushed_comes_out_whole_and_then_ends),
        RIG_TEST(speech_rate_pcm_is_resampled_cleanly_round_the_ring),
        RIG_TEST(running_dry_fades_out_waits_and_fades_in),
        RIG_TEST(bad_samples_are_tamed_and_a_bus_change_is_seamless),
        RIG_TEST(replaced_pcm_plays_on_under_its_voices),
        RIG_TEST(pcm_may_have_the_channels_of_speakers_or_of_ambix),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
