// Buses, meters, settings and the limiter.
#include "base/cpu.h"
#include "engine/internal.h"
#include "support/rig.h"

#include <fenv.h>

static ear_voice loop_on(test_rig *rig, const char *sound, const char *bus, float pan) {
    ear_play_options options = looping();
    options.bus = bus;
    options.pan = pan;
    return rig_play(rig, sound, options);
}

static void volumes_multiply_down_the_tree_and_reach_playing_loops(void **state) {
    (void)state;
    test_rig *rig = rig_open();
    rig_add(rig, "dc", audio_constant(100, 0.5F));
    loop_on(rig, "dc", "music", -1);
    loop_on(rig, "dc", "ui", 1);
    rig_run_to(rig, 1001);
    ear_set_bus_volume(rig->engine, "music", 0.5F);
    double volume = 0;
    assert_int_equal(ear_get_setting(rig->engine, "bus.music.volume", &volume), EAR_OK);
    assert_true(volume == 0.5);
    rig_run_to(rig, 3000);
    ear_set_setting(rig->engine, "bus.master.volume", 0.25);
    test_audio out = rig_output(rig, 5000);
    assert_true(out.samples[2 * 1001] == 0.5F && out.samples[2 * 1002] < 0.5F);
    assert_true(out.samples[2 * 1481] == 0.25F && out.samples[2 * 1481 + 1] == 0.5F);
    assert_true(out.samples[2 * 4000] == 0.0625F && out.samples[2 * 4000 + 1] == 0.125F);
}

static void a_volume_change_in_a_voices_first_block_is_ramped(void **state) {
    (void)state;
    test_rig *rig = rig_open();
    rig_add(rig, "dc", audio_constant(100, 0.5F));
    rig_run_to(rig, 10);
    loop_on(rig, "dc", "sfx", -1);
    rig_run_to(rig, 100);
    ear_set_bus_volume(rig->engine, "master", 0);
    assert_near(rig_left(rig, 1000).samples[340], 0.25, 1e-6);
}

static void pausing_a_bus_holds_its_voices_old_and_new(void **state) {
    (void)state;
    test_rig *rig = rig_open();
    rig_add(rig, "dc", audio_constant(100, 0.25F));
    ear_voice world = loop_on(rig, "dc", "sfx", -1);
    ear_voice own = loop_on(rig, "dc", "sfx", -1);
    loop_on(rig, "dc", "ui", 1);
    rig_run_to(rig, 1000);
    ear_pause(rig->engine, own, EAR_DEFAULT_RAMP);
    ear_pause_bus(rig->engine, "sfx", EAR_DEFAULT_RAMP);
    rig_run_to(rig, 2000);
    loop_on(rig, "dc", "sfx", -1);
    rig_run_to(rig, 4000);
    assert_int_equal(ear_get_voice_state(rig->engine, world), EAR_VOICE_PAUSED);
    ear_resume_bus(rig->engine, "sfx", EAR_DEFAULT_RAMP);
    rig_run_to(rig, 6000);
    assert_int_equal(ear_get_voice_state(rig->engine, own), EAR_VOICE_PAUSED);
    ear_stop_bus(rig->engine, "master", EAR_DEFAULT_RAMP);
    test_audio out = rig_output(rig, 8000);
    assert_true(out.samples[2 * 3999] == 0 && out.samples[2 * 3999 + 1] == 0.25F);
    assert_true(out.samples[2 * 4000] == 0.25F); // the new one begins whole
    assert_true(out.samples[2 * 5000] == 0.5F);
    assert_int_equal(audio_end(out), 6480);
    assert_int_equal(rig_count(rig, EAR_EVENT_ENDED, 0), 4);
}

static void a_meter_catches_a_peak_and_falls_20_db_a_second(void **state) {
    (void)state;
    test_rig *rig = rig_open();
    rig_add(rig, "impulse", audio_constant(1, 0.8F));
    ear_set_bus_volume(rig->engine, "master", 0.5F);
    rig_play(rig, "impulse", once());
    float sfx;
    float master;
    float ui;
    rig_run_to(rig, 300);
    ear_get_bus_peak(rig->engine, "sfx", &sfx);
    ear_get_bus_peak(rig->engine, "master", &master);
    ear_get_bus_peak(rig->engine, "ui", &ui);
    assert_near(sfx, 0.8 * HALF_POWER, 1e-6);
    assert_near(master, 0.4 * HALF_POWER, 1e-6);
    assert_true(ui == 0);
    rig_run_to(rig, 48300);
    ear_get_bus_peak(rig->engine, "sfx", &sfx);
    assert_near(to_db(sfx / (0.8 * HALF_POWER)), -20, 0.2);
    ear_stats stats;
    ear_get_stats(rig->engine, &stats, sizeof stats);
    assert_true(stats.block_seconds > 0 && stats.block_seconds_max >= stats.block_seconds);
}

static void the_limiter_holds_its_ceiling_and_then_lets_go_entirely(void **state) {
    (void)state;
    test_rig *rig = rig_open();
    test_audio noise = audio_noise(200000, 2, 0.5, 9);
    rig_add(rig, "noise", noise);
    rig_add(rig, "impulse", audio_constant(1, 1));
    rig_play(rig, "noise", once());
    for (int i = 1; i <= 30; i++) {
        ear_play_options options = once();
        options.gain_db = (float)(i * 7 % 30 * 2);
        options.start_frame = 1000 + i * i * 37;
        rig_play(rig, "impulse", options);
    }
    test_audio out = rig_output(rig, 200000);
    assert_between(audio_peak(out), from_db(-1.01), from_db(-1) + 1e-8);
    assert_true(audio_difference(audio_slice(out, 0, 900), audio_slice(noise, 0, 900), 1) == 0);
    assert_true(audio_difference(audio_slice(out, 100000, 100000),
                                 audio_slice(noise, 100000, 100000), 1) == 0);
}

static void a_limited_bass_tone_is_not_distorted(void **state) {
    (void)state;
    test_rig *rig = rig_open();
    rig_add(rig, "tone", audio_sine(48000, 40, 4, 48000));
    ear_set_setting(rig->engine, "limiter.ceiling_db", -6);
    rig_play(rig, "tone", once());
    tone_fit fit = audio_fit_tone(audio_slice(rig_left(rig, 40000), 4800, 33600), 40);
    assert_near(to_db(fit.amplitude), -6, 0.01);
    assert_below(to_db(fit.residue / fit.amplitude), -80);
    ear_stats stats;
    ear_get_stats(rig->engine, &stats, sizeof stats);
    assert_near(stats.limiter_db, -6 - to_db(4 * HALF_POWER), 0.01);
}

// Denormal numbers are what would make the time of a block climb. The CPU notes any that arise.
static void a_minute_of_silence_after_an_impulse_has_no_denormals(void **state) {
    (void)state;
    test_rig *rig = rig_open();
    rig_add(rig, "impulse", audio_constant(1, 1));
    rig_add(rig, "faint", audio_sine(4800, 100, 1e-6, 48000));
    ear_play_options options = once();
    options.gain_db = 40;
    rig_play(rig, "impulse", options);
    ear_set_setting(rig->engine, "mixer.inaudible_db", -200);
    ear_set_bus_volume(rig->engine, "sfx", 0.5F);
    options = looping();
    options.gain_db = -199;
    options.pitch = 0.9F;
    ear_stop_at(rig->engine, rig_play(rig, "faint", options), 4800, 2);
    test_audio out = rig_output(rig, (size_t)60 * 48000);
    assert_below((double)audio_end(out), 3 * 48000);
    assert_int_equal(ear_engine_denormal_blocks(rig->engine), 0);
}

static void the_watch_for_denormals_sees_one(void **state) {
    (void)state;
    volatile float tiny = 1e-30F;
    uint64_t mode = ear_float_mode_enter();
    tiny = tiny * 1e-10F;
    bool seen = ear_float_mode_leave(mode);
    assert_true(seen || !EAR_X86);
}

static test_audio render_rounding(int mode) {
    test_rig *rig = rig_open();
    rig_add(rig, "noise", audio_noise(9000, 1, 0.5, 1));
    ear_play_options options = once();
    options.pitch = 0.77F;
    options.pan = 0.3F;
    rig_play(rig, "noise", options);
    rig_run_to(rig, 0);
    fesetround(mode);
    test_audio out = rig_output(rig, 5000);
    assert_int_equal(fegetround(), mode);
    fesetround(FE_TONEAREST);
    return out;
}

static void the_hosts_rounding_mode_changes_nothing(void **state) {
    (void)state;
    assert_true(audio_difference(render_rounding(FE_TONEAREST), render_rounding(FE_UPWARD), 1) ==
                0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(volumes_multiply_down_the_tree_and_reach_playing_loops),
        RIG_TEST(a_volume_change_in_a_voices_first_block_is_ramped),
        RIG_TEST(pausing_a_bus_holds_its_voices_old_and_new),
        RIG_TEST(a_meter_catches_a_peak_and_falls_20_db_a_second),
        RIG_TEST(the_limiter_holds_its_ceiling_and_then_lets_go_entirely),
        RIG_TEST(a_limited_bass_tone_is_not_distorted),
        RIG_TEST(a_minute_of_silence_after_an_impulse_has_no_denormals),
        RIG_TEST(the_watch_for_denormals_sees_one),
        RIG_TEST(the_hosts_rounding_mode_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
