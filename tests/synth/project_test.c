// Procedural sounds in a project, a pack and a running engine; and `earshot sfx`.
#include "base/file.h"
#include "support.h"
#include "support/pulse.h"

#define TONE "wave sine\nsustain 0.5\ndecay 0\n"
#define JSFXR "{\"wave_type\": 2, \"p_base_freq\": 0.5, \"sound_vol\": 0.1}"

static test_audio play(const char *sound) {
    return render_take(test_text("0 play %s\n", sound), "--layout mono");
}

static void it_plays_as_its_export_does(void **state) {
    (void)state;
    test_write("a.osfx", "preset powerup\nwave sine\nattack 0.1\n");
    assert_int_equal(test_shell("earshot sfx export a.osfx -o exported.wav").status, 0);
    test_audio file = audio_read("exported.wav");
    assert_true(file.rate == 44100 && file.channels == 1);
    assert_int_equal(ear_file_stat("exported.wav").bytes, 44 + 2 * file.frames);
    assert_near(audio_difference(file, export_of(sfx_of("preset powerup\nwave sine\nattack 0.1")),
                                 1 / 32768.0),
                0, 0);
    assert_below(audio_difference(play("a"), play("exported"), 1), 4e-4); // they differ over 20 kHz
}

static test_audio windowed(test_audio audio) {
    audio = audio_slice(audio, 10000, 10000);
    for (size_t i = 0; i < audio.frames; i++)
        audio.samples[i] *= (float)pow(sin(EAR_PI * (double)i / (double)audio.frames), 2);
    return audio;
}

// The arpeggio takes its period to 19 ticks, which is 18,568 Hz.
static void its_top_octave_reaches_the_mix_whole_and_with_no_image(void **state) {
    (void)state;
    const char *text =
        "dialect jsfxr\nwave sine\nbaseFreq 2\narpSpeed 0.99\narpMod 0.5\nsustain 0.5\ndecay 0\n";
    test_write("a.osfx", text);
    const double hertz = 352800.0 / 19;
    double own = audio_fit_tone(windowed(export_of(sfx_of(text))), hertz).amplitude / 32768;
    test_audio heard = windowed(play("a"));
    assert_near(to_db(audio_fit_tone(heard, hertz).amplitude / own), 0, 0.01);
    assert_below(to_db(audio_fit_tone(heard, 48000 - (44100 - hertz)).amplitude / own), -90);
}

static void documents_loudness_and_placement_treat_it_as_a_wave(void **state) {
    (void)state;
    test_write("ui/beep-1.osfx", TONE "baseFreq 0.53\n");
    test_write("ui/beep-2.json", JSFXR);
    test_write("ui/beep-3.json", "{\"name\": \"not a sound\"}");
    test_write("ui/beep-4.json", "{\"coin\": " JSFXR "}");
    test_write("any.sound.toml", "waves = ['ui/beep-*']\n");
    test_write("even.sound.toml",
               "waves = ['ui/beep-1.osfx']\nloudness = -23\n[placement]\nair = false\n");
    assert_contains(test_shell("earshot check").out,
                    "2 documents, 2 audio files, 0 takes: 0 errors, 0 warnings");
    assert_above(audio_peak(play("any")), 0.05);
    assert_above(audio_peak(play("ui/beep-2")), 0.05);
    // A 1 kHz sine is 3 dB under its peak in LUFS.
    assert_near(to_db(audio_peak(audio_slice(play("even"), 4800, 4800))), -20, 0.15);
    assert_near(to_db(audio_peak(audio_slice(play("even at=0,0,-4"), 4800, 4800))), -32.04, 0.15);
    assert_contains(test_shell("earshot inspect ui/beep-1.osfx").out, "frames         25003");
    test_write("t.take", "0 play ui/beep-3\n");
    assert_contains(test_shell("earshot render t.take -o out.wav").err,
                    "no sound is named 'ui/beep-3'");
}

static void a_pack_holds_its_weights_and_never_its_samples(void **state) {
    (void)state;
    test_write("p/boom.osfx", "preset explosion\ndecay 1\nduty 9\n");
    test_write(
        "p/earshot.toml",
        "[pack]\nroots = ['boom']\n[[defaults]]\nmatch = '*'\nstream = true\nloudness = -20\n");
    test_write("p/t.take", "0 play boom\n");
    for (int is_cached = 0; is_cached < 2; is_cached++) {
        test_run run = test_shell("earshot cook p -o g.earpack");
        assert_int_equal(run.status, 0);
        assert_contains(run.err, "p/boom.osfx:3: warning: 'duty' is 9");
        assert_contains(run.out, is_cached ? "0 cooked, 1 from" : "1 cooked");
    }
    assert_below((double)ear_file_stat("g.earpack").bytes, 500);
    assert_int_equal(test_shell("earshot inspect g.earpack && earshot render p/t.take -o a.wav && "
                                "earshot render p/t.take --pack g.earpack -o b.wav")
                         .status,
                     0);
    assert_true(test_same_files("a.wav", "b.wav"));
    assert_above((double)audio_read("a.wav").frames, 100000);
}

static double peak_of(test_rig *rig, const char *sound) {
    ear_play_options options = once();
    options.pan = -1;
    ear_voice voice = ear_play(rig->engine, sound, &options);
    ear_update(rig->engine, 0);
    double peak = audio_peak(audio_slice(rig_next(rig, 4096), 2048, 2048));
    ear_stop(rig->engine, voice, 0);
    return peak;
}

static bool plays_at(test_rig *rig, const char *sound, double volume) {
    return fabs(peak_of(rig, sound) / (0.8 * volume * 32000 / 32768) - 1) < 0.01;
}

static void a_broken_file_costs_one_line_and_only_its_own_sound(void **state) {
    (void)state;
    test_write("p/good.osfx", TONE);
    test_write("p/bad.osfx", "wave bagpipe\nsustain\n");
    test_rig *rig = rig_open_folder("p");
    assert_near(peak_of(rig, "bad") + peak_of(rig, "bad"), 0, 0);
    assert_int_equal(rig->log.errors, 1);
    assert_contains(rig->log.text, "p/bad.osfx:1: unknown wave");
    assert_true(plays_at(rig, "good", 0.5));

    test_write("p/good.osfx", TONE "soundVolume 0.1\npunch much\n");
    assert_eventually(plays_at(rig, "good", 0.5) && rig->log.errors == 2);
    assert_contains(rig->log.text, "p/good.osfx:5: 'punch' must be a number");
    assert_true(plays_at(rig, "good", 0.5));
    test_write("p/good.osfx", TONE "soundVolume 0.1\n");
    test_write("p/bad.osfx", TONE "soundVolume 0.2\n");
    assert_eventually(plays_at(rig, "good", 0.1) && plays_at(rig, "bad", 0.2));
    assert_int_equal(rig->log.errors, 2);
}

static void a_json_sound_that_is_saved_as_garbage_stands_too(void **state) {
    (void)state;
    test_write("p/a.json", JSFXR);
    test_rig *rig = rig_open_folder("p");
    assert_true(plays_at(rig, "a", 2.5 * expm1(0.1)));
    test_write("p/a.json", "oops");
    assert_eventually(peak_of(rig, "a") >= 0 && rig->log.errors > 0);
    assert_contains(rig->log.text, "p/a.json:1: ");
    assert_true(plays_at(rig, "a", 2.5 * expm1(0.1)));
}

static void a_game_makes_sounds_as_it_runs(void **state) {
    (void)state;
    test_rig *rig = rig_open();
    ear_sfx sfx = sfx_of(TONE);
    assert_int_equal(ear_add_sfx(rig->engine, "made", &sfx), EAR_OK);
    assert_true(plays_at(rig, "made", 0.5));
    sfx.decay = NAN;
    assert_int_equal(ear_add_sfx(rig->engine, "made", &sfx), EAR_ERROR_ARGUMENT);
    assert_int_equal(ear_sfx_render(&sfx, NULL, 0), 0);
    assert_true(plays_at(rig, "made", 0.5));
    sfx.decay = 0;
    sfx.sound_volume = 3;
    assert_int_equal(ear_add_sfx(rig->engine, "made", &sfx), EAR_OK);
    assert_contains(rig->log.text, "'soundVolume' is 3");
    assert_true(plays_at(rig, "made", 1));
    char message[80];
    assert_int_equal(ear_sfx_parse(&sfx, sizeof sfx, "\nwave x\ny", message, sizeof message),
                     EAR_ERROR_FORMAT);
    assert_contains(message, "text:2: unknown wave");
    assert_near(sfx.sound_volume, 3, 0);
}

static void new_spells_every_weight_and_convert_keeps_the_sound(void **state) {
    (void)state;
    assert_int_equal(test_shell("earshot sfx new laser --seed 123 -o a.osfx").status, 0);
    const char *text = test_read("a.osfx", NULL);
    for (size_t weight = 0; weight < EAR_WEIGHTS; weight++)
        assert_contains(text, test_text("\n%s ", ear_weights[weight].name));
    assert_same_sfx(sfx_of(text), sfx_of("preset laser\nseed 123"));
    assert_contains(test_shell("earshot sfx new coin -o a.osfx").err, "exists already");
    assert_same_sfx(sfx_of(test_shell("earshot sfx convert a.osfx").out), sfx_of(text));
    assert_true(sfx_of(test_shell("earshot sfx new random").out).base_freq !=
                sfx_of(test_shell("earshot sfx new random --seed 2").out).base_freq);

    test_write(
        "b.json",
        "{\"wave_type\": 1, \"p_env_decay\": -0.3, \"p_arp_mod\": 0.4, \"p_repeat_speed\": 0.6}");
    test_run run = test_shell("earshot sfx convert b.json -o c.osfx && earshot sfx export b.json "
                              "-o b.wav && earshot sfx export c.osfx -o c.wav");
    assert_contains(run.err, "'dialect jsfxr', which only Earshot reads");
    assert_true(test_same_files("b.wav", "c.wav"));
    test_write("b.json", "{");
    assert_int_equal(test_shell("earshot sfx export b.json -o b.wav").status, 1);
    assert_true(test_same_files("b.wav", "c.wav"));
    static const char *const misuses[] = {"new moo", "export a.osfx", "export a.osfx -o a.osfx",
                                          "convert a.osfx -o a.sfs", "play a.osfx"};
    for (size_t i = 0; i < EAR_COUNT(misuses); i++)
        assert_int_equal(test_shell("earshot sfx %s", misuses[i]).status, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(it_plays_as_its_export_does),
        TEST(its_top_octave_reaches_the_mix_whole_and_with_no_image),
        TEST(documents_loudness_and_placement_treat_it_as_a_wave),
        TEST(a_pack_holds_its_weights_and_never_its_samples),
        RIG_TEST(a_broken_file_costs_one_line_and_only_its_own_sound),
        RIG_TEST(a_json_sound_that_is_saved_as_garbage_stands_too),
        RIG_TEST(a_game_makes_sounds_as_it_runs),
        TEST(new_spells_every_weight_and_convert_keeps_the_sound),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
