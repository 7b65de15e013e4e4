// Crossfades, starts in time, segments and beats.
#include "support/rig.h"

static const double bar_frames = 4 * 60 * 48000.0 / 133; // 86,616.54

static void write_click(const char *path, size_t frames, size_t at) {
    test_audio wave = audio_silence(frames, 1, 48000);
    wave.samples[at] = 0.5F;
    audio_write(path, wave);
}

static void each_side_of_a_crossfade_is_at_minus_3_db_in_the_middle(void **state) {
    (void)state;
    audio_write("dc.wav", audio_constant(480000, 0.25F));
    test_audio out =
        render_take("0 play dc as=m pan=-1\n1 crossfade m to=dc over=2 pan=1\n4 stop m", "");
    print_message("crossfade: %.3f and %.3f dB\n", to_db(out.samples[2 * 96000] / 0.25),
                  to_db(out.samples[2 * 96000 + 1] / 0.25));
    for (size_t i = 48000; i < 144000; i += 100) {
        double angle = (double)(i - 48000) / 96000 * EAR_PI / 2;
        assert_near(out.samples[2 * i], 0.25 * cos(angle), 1e-5);
        assert_near(out.samples[2 * i + 1], 0.25 * sin(angle), 1e-5);
    }
    assert_int_equal(out.frames, 4 * 48000 + 480);
}

// A thousand bars are 30 minutes, so each is judged as it passes.
static void play_1000_bars(const char *document, size_t wave_frames, size_t click_at) {
    write_click("bar.wav", wave_frames, click_at);
    test_write("bar.sound.toml", document);
    test_rig *rig = rig_open_folder(".");
    ear_play_options options = once();
    options.pan = -1;
    rig_play(rig, "bar", options);
    double worst_cue = 0;
    double worst_click = 0;
    int64_t latency = ear_get_latency(rig->engine);
    for (int bar = 0; bar < 1000; bar++) {
        double ideal = (double)click_at + bar * bar_frames;
        int64_t first = ear_get_clock(rig->engine);
        rig->frames = rig->event_count = 0;
        rig_run_to(rig, (size_t)((int64_t)(ideal + bar_frames) - 1000 - first));
        size_t onset = audio_onset((test_audio){rig->samples, rig->frames, 2, 48000});
        assert_true(rig->samples[2 * onset] == 0.5F);
        assert_int_equal(rig_count(rig, EAR_EVENT_BEAT, 0), 4);
        assert_int_equal(rig_count(rig, EAR_EVENT_BAR, 0), 1);
        worst_click = fmax(worst_click, fabs((double)(first + (int64_t)onset - latency) - ideal));
        worst_cue = fmax(worst_cue, fabs((double)rig_event(rig, EAR_EVENT_BEAT, 0, 3).frame -
                                         ideal - 0.75 * bar_frames));
    }
    print_message("1,000 bars: clicks within %.2f frames, beats within %.2f\n", worst_click,
                  worst_cue);
    assert_below(worst_click, 0.501);
    assert_below(worst_cue, 0.501);
}

static void a_loop_does_not_drift_in_1000_bars_at_133(void **state) {
    (void)state;
    play_1000_bars("tempo = 133\nloop = true", 86617, 0);
}

static void segments_do_not_drift_in_1000_bars_at_133(void **state) {
    (void)state;
    play_1000_bars("tempo = 133\nentry = 0.1\nexit = 1.9045\nnext = 'bar'", 100000, 4800);
}

static void a_loop_slips_to_its_tempo_without_a_click(void **state) {
    (void)state;
    audio_write("pad.wav", audio_sine(86616, 200 * 48000.0 / 86616, 0.5, 48000));
    test_write("pad.sound.toml", "tempo = 133\nloop = true");
    test_audio out = render_take("0 play pad pan=-1\n10 end", "");
    assert_below(audio_roughness(out), 2.5 * audio_roughness(audio_slice(out, 0, 9600)));
}

// The frame of the first sound on the right, where the stinger is.
static size_t stinger_frame(const char *lines) {
    test_audio right = audio_channel(render_take(test_text("%s\n9 end", lines), ""), 1);
    size_t loudest = 0;
    for (size_t i = 0; i < right.frames; i++)
        loudest = fabsf(right.samples[i]) > fabsf(right.samples[loudest]) ? i : loudest;
    return loudest;
}

static void a_synced_start_falls_on_its_frame_streamed_or_not(void **state) {
    (void)state;
    audio_write("theme.wav", audio_sine((size_t)lround(4 * bar_frames) + 4800, 100, 0.1, 48000));
    write_click("hit.wav", 9600, 0);
    write_click("swell.wav", 48000, 24000);
    for (int streamed = 0; streamed < 2; streamed++) {
        test_write("earshot.toml",
                   streamed ? "[[defaults]]\nmatch = '*'\nstream = true\nbitrate = 200" : "");
        test_write("theme.sound.toml", "tempo = 133\nentry = 0.1\nexit = 3.709");
        test_write("swell.sound.toml", "entry = 0.5");
        const char *theme = "0.25 play theme pan=-1 as=t";
        double first = 0.35 * 48000;
        assert_int_equal(stinger_frame(test_text("%s\n1 play hit pan=1 sync=beat", theme)),
                         lround(first + bar_frames / 2));
        assert_int_equal(stinger_frame(test_text("%s\n1 play hit pan=1 sync=bar sync_to=t", theme)),
                         lround(first + bar_frames));
        assert_int_equal(stinger_frame(test_text("%s\n1 play hit pan=1 sync=exit", theme)),
                         lround(first + 2 * bar_frames));
        assert_int_equal(stinger_frame(test_text("%s\n0.25 play hit pan=1 sync=bar", theme)),
                         lround(first));
        // There is no time for the pickup before the next bar, so it takes the one after.
        assert_int_equal(stinger_frame(test_text("%s\n2 play swell pan=1 sync=bar", theme)),
                         lround(first + 2 * bar_frames));
        assert_int_equal(stinger_frame(test_text(
                             "%s\n1 play hit pan=1 sync=bar\n1.5 pause t\n2.5001 resume t", theme)),
                         lround(first + bar_frames) + 48005);
        assert_int_equal(stinger_frame(test_text("%s pitch=2\n1 play hit pan=1 sync=bar", theme)),
                         lround(14400 + bar_frames / 2));
        assert_int_equal(stinger_frame("1 play hit pan=1 sync=bar"), 48000);
    }
}

static void stems_stay_locked_through_everything(void **state) {
    (void)state;
    test_audio noise = audio_noise(86617, 1, 0.4, 1);
    audio_write("plus.wav", noise);
    for (size_t i = 0; i < noise.frames; i++)
        noise.samples[i] = -noise.samples[i];
    audio_write("minus.wav", noise);
    audio_write("loud.wav", audio_silence(24000, 1, 48000));
    test_write("minus.sound.toml",
               "curves = [{ parameter = 'calm', target = 'fade', points = [[0, 1], [1, 0]] }]");
    test_write("song.sound.toml", "layers = ['plus', 'minus']\nloop = true\ntempo = 133");
    test_audio out = render_take("0 play song as=s\n0.5 param calm 1\n1 adjust s pitch=1.3 "
                                 "over=0.7\n2 pause s\n2.3 resume s\n3 adjust s seek=0.4\n"
                                 "3.5 adjust s bus=music pitch=1\n4 play loud priority=100\n4 play "
                                 "loud priority=100\n7 param calm 0\n9 end",
                                 "--voices 2");
    assert_above(audio_peak(audio_slice(out, 48000, 24000)), 0.2);
    assert_below(audio_peak(audio_slice(out, 340000, 90000)), 1e-6);
}

static void write_segments(void) {
    audio_write("intro.wav", audio_constant(60000, 0.125F));
    audio_write("verse.wav", audio_constant(60000, 0.25F));
    audio_write("outro.wav", audio_constant(9600, 0.03125F));
    test_write("intro.sound.toml", "tempo = 240\nexit = 1\nnext = 'verse'\nbus = 'music'");
    test_write("verse.sound.toml", "tempo = 240\nentry = 0.125\nexit = 1.125\nnext = 'verse'");
}

static void a_segment_rings_out_under_the_next_ones_pickup_and_keeps_its_name(void **state) {
    (void)state;
    write_segments();
    test_audio out =
        audio_channel(render_take("0 play intro as=m pan=-1\n2.5 expect playing m\n2.6 stop m",
                                  "--cues cues.jsonl"),
                      0);
    assert_true(out.samples[41999] == 0.125F && out.samples[42000] == 0.375F &&
                out.samples[60000] == 0.25F);
    assert_true(out.samples[89999] == 0.25F && out.samples[90000] == 0.5F);
    assert_int_equal(out.frames, 124800 + 480);
    assert_contains(test_read("cues.jsonl", NULL),
                    "{\"time\": 1, \"cue\": \"bar\", \"sound\": \"verse\"");
    assert_null(strstr(test_read("cues.jsonl", NULL),
                       "{\"time\": 1, \"cue\": \"bar\", \"sound\": \"intro\""));
    assert_contains(test_read("cues.jsonl", NULL), "\"ended\", \"sound\": \"verse\"");
    test_write("endless.take", "0 play intro");
    assert_contains(test_shell("earshot render endless.take -o e.wav").err, "would never end");
}

static void a_crossfade_on_the_exit_takes_the_place_of_next(void **state) {
    (void)state;
    write_segments();
    for (int late = 0; late < 2; late++) {
        test_audio out = audio_channel(
            render_take(
                test_text("0 play intro as=m pan=-1\n%s crossfade m to=outro sync=exit pan=-1",
                          late ? "0.9" : "0.3"),
                ""),
            0);
        assert_true(out.samples[47999] == 0.125F && out.samples[48000] == 0.15625F);
        assert_int_equal(out.frames, 60000);
    }
}

static void a_crossfade_on_the_bar_waits_and_a_later_one_replaces_it(void **state) {
    (void)state;
    write_segments();
    audio_write("calm.wav", audio_constant(48000, 0.5F));
    test_write("calm.sound.toml", "tempo = 240\nloop = true");
    test_audio out = render_take("0 play calm as=m pan=-1\n0.2 crossfade m to=verse sync=bar\n0.4 "
                                 "crossfade m to=outro sync=bar over=0.1 pan=1",
                                 "");
    assert_true(out.samples[2 * 48000] == 0.5F && out.samples[2 * 48000 + 1] == 0);
    assert_near(out.samples[2 * 50400], 0.5 * HALF_POWER, 1e-4);
    assert_near(out.samples[2 * 50400 + 1], 0.03125 * HALF_POWER, 1e-4);
    assert_int_equal(out.frames, 57600);
}

static void a_crossfade_can_keep_its_place(void **state) {
    (void)state;
    test_audio noise = audio_noise(96000, 1, 0.4, 1);
    audio_write("calm.wav", noise);
    audio_write("wild.wav", noise);
    test_write("earshot.toml", "[[defaults]]\nmatch = '*'\ntempo = 240\nloop = true");
    test_audio out = render_take("0 play calm as=m pan=-1\n2.5 crossfade m to=wild sync=bar "
                                 "keep_place=true over=0.1 pan=1\n4 end",
                                 "");
    assert_true(audio_difference(audio_slice(audio_channel(out, 1), 150000, 40000),
                                 audio_slice(noise, 54000, 40000), 1) == 0);
}

static void a_pickup_that_is_too_late_for_this_segment_waits_for_the_next(void **state) {
    (void)state;
    write_segments();
    write_click("swell.wav", 48000, 24000);
    test_write("swell.sound.toml", "entry = 0.5");
    assert_int_equal(stinger_frame("0 play intro pan=-1\n0.7 play swell pan=1 sync=bar"), 96000);
}

static void an_exit_past_the_end_leaves_a_rest(void **state) {
    (void)state;
    write_segments();
    test_write("outro.sound.toml", "exit = 1\nnext = 'intro.wav'");
    test_audio out = render_take("0 play outro as=m\n0.5 expect playing m", "");
    assert_int_equal(audio_onset(audio_slice(out, 9600, out.frames - 9600)), 48000 - 9600);
}

static void write_loop(void) {
    write_segments();
    write_click("hit.wav", 9600, 0);
    audio_write("calm.wav", audio_constant(192000, 0.25F));
    test_write("calm.sound.toml", "tempo = 120\nloop = true\nbus = 'music'\npolyphony = 1");
}

static void a_waiting_start_keeps_its_leader_and_its_beat(void **state) {
    (void)state;
    write_loop();
    test_write("outro.sound.toml", "tempo = 240");
    assert_int_equal(
        stinger_frame("0 play calm pan=-1\n0.1 play hit pan=1 sync=bar\n0.6 play outro pan=-1"),
        96000);
    assert_int_equal(
        stinger_frame(
            "0 play calm pan=-1\n0.3 play hit pan=1 sync=bar\n0.5 pause hit\n3.1 resume hit"),
        192000);
}

static float left_at(const char *take, double seconds) {
    return render_take(take, "").samples[2 * (size_t)(seconds * 48000)];
}

static void a_pending_crossfade_can_be_called_off_stopped_or_replaced(void **state) {
    (void)state;
    write_loop();
    assert_true(
        left_at(
            "0 play intro as=a pan=-1\n0.3 crossfade a to=outro sync=exit as=b\n0.5 stop b\n3 end",
            2.5) == 0.25F);
    assert_true(
        left_at(
            "0 play intro as=a pan=-1\n0.9 crossfade a to=outro sync=exit as=b\n0.95 stop b\n3 end",
            2.5) == 0.25F);
    assert_int_equal(
        render_take("0 play calm as=a\n0.3 crossfade a to=outro sync=bar\n0.5 stop a", "").frames,
        24480);
    assert_true(left_at("0 play calm as=a pan=1\n0.3 crossfade a to=calm sync=bar as=b pan=-1\n0.5 "
                        "crossfade a to=verse sync=bar as=c pan=1\n4 end",
                        3.5) == 0);
}

static void a_crossfade_survives_polyphony_and_a_paused_bus(void **state) {
    (void)state;
    write_loop();
    assert_near(left_at("0 play calm as=a pan=-1\n1 crossfade a to=calm over=2 pan=1\n4 end", 2),
                0.25 * HALF_POWER, 1e-4);
    assert_near(left_at("0 play calm as=a pan=-1\n1 crossfade a to=calm over=2 pan=1\n1.5 pause "
                        "music\n4.5 resume music\n7 end",
                        5),
                0.25 * HALF_POWER, 0.002);
    assert_int_equal(
        render_take("0 play calm\n1 stop calm fade=9\n2 pause music\n3 stop music", "").frames,
        144000);
}

static void a_seek_moves_the_current_segment_alone(void **state) {
    (void)state;
    write_segments();
    assert_true(left_at("0 play intro as=m pan=-1\n1.1 adjust m seek=0.2\n3 end", 1.2) == 0.25F);
    const char *in_pickup = "0 play intro as=m pan=-1\n0.9 adjust m seek=0.4\n3 end";
    assert_true(left_at(in_pickup, 1.2) == 0.125F && left_at(in_pickup, 1.4) == 0.375F);
}

static void each_layer_follows_its_own_next_at_its_own_gain(void **state) {
    (void)state;
    write_loop();
    test_write("both.sound.toml", "layers = ['calm', { sound = 'intro', gain_db = -20 }]");
    assert_near(left_at("0 play both pan=-1\n3 end", 2.5), 0.275, 1e-6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(each_side_of_a_crossfade_is_at_minus_3_db_in_the_middle),
        RIG_TEST(a_loop_does_not_drift_in_1000_bars_at_133),
        RIG_TEST(segments_do_not_drift_in_1000_bars_at_133),
        RIG_TEST(a_loop_slips_to_its_tempo_without_a_click),
        RIG_TEST(a_synced_start_falls_on_its_frame_streamed_or_not),
        RIG_TEST(stems_stay_locked_through_everything),
        RIG_TEST(a_segment_rings_out_under_the_next_ones_pickup_and_keeps_its_name),
        RIG_TEST(a_crossfade_on_the_exit_takes_the_place_of_next),
        RIG_TEST(a_crossfade_on_the_bar_waits_and_a_later_one_replaces_it),
        RIG_TEST(a_crossfade_can_keep_its_place),
        RIG_TEST(a_pickup_that_is_too_late_for_this_segment_waits_for_the_next),
        RIG_TEST(an_exit_past_the_end_leaves_a_rest),
        RIG_TEST(a_waiting_start_keeps_its_leader_and_its_beat),
        RIG_TEST(a_pending_crossfade_can_be_called_off_stopped_or_replaced),
        RIG_TEST(a_crossfade_survives_polyphony_and_a_paused_bus),
        RIG_TEST(a_seek_moves_the_current_segment_alone),
        RIG_TEST(each_layer_follows_its_own_next_at_its_own_gain),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
