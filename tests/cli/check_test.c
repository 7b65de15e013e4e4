// `earshot check`: each fault once, and no warning without a cause.
#include "support/audio.h"

#include <sndfile.h>

static size_t count_of(const char *text, const char *part) {
    size_t count = 0;
    for (; (text = strstr(text, part)) != NULL; text++)
        count++;
    return count;
}

static void write_noise(const char *path) {
    audio_write(path, audio_noise(4800, 1, 0.25, 1));
}

static const char *warnings_of(const char *folder) {
    test_run run = test_shell("earshot check '%s'", folder);
    if (run.status != 0)
        fail_msg("%s", run.err);
    return run.err;
}

static void every_error_is_reported_once(void **state) {
    (void)state;
    write_noise("good.wav");
    test_write("unused/broken.wav", "not audio");
    test_write("broken.ogg", "nor this");
    test_write("a.sound.toml", "waves = ['broken.ogg']");
    test_write("b.sound.toml", "waves = ['broken.ogg']\nstream = true");
    test_write("typo.sound.toml", "waves = ['gone.wav']\ngain = 1");
    test_write("earshot.toml", "aliases = { old = 'goood' }\n"
                               "[pack.one]\nroots = ['nowhere', 'typo', 'old']\n"
                               "[pack.two]\nroots = ['typo', 'a', 'good']");
    test_write("one.take", "0 play typo\n0 play a\n0 play god\n1 jump around\n1 stop nobody\n"
                           "1 play good bus=none\n");
    test_write("two.take", "0 play typo\n");
    test_run run = test_shell("earshot check");
    assert_int_equal(run.status, 1);
    static const char *const expected[] = {
        "unused/broken.wav: ",
        "broken.ogg: ",
        "typo.sound.toml:1: ",
        "typo.sound.toml:2: ",
        "earshot.toml:1: no sound is named 'goood'; did you mean 'good'?",
        "earshot.toml:3: the root 'nowhere'",
        "one.take:3: no sound is named 'god'; did you mean 'good'?",
        "one.take:4: ",
        "one.take:5: ",
        "one.take:6: ",
    };
    for (size_t i = 0; i < EAR_COUNT(expected); i++)
        if (count_of(run.err, expected[i]) != 1)
            fail_msg("'%s' is not once in:\n%s", expected[i], run.err);
    assert_int_equal(count_of(run.err, "\n"), EAR_COUNT(expected));
    assert_string_equal(run.out, "3 documents, 3 audio files, 2 takes: 10 errors, 0 warnings\n");
}

static void a_broken_project_file_does_not_hide_the_rest(void **state) {
    (void)state;
    test_write("earshot.toml", "locale = ['en']");
    test_write("a.sound.toml", "\nwaves = 3");
    test_run run = test_shell("earshot check");
    assert_int_equal(run.status, 1);
    assert_contains(run.err, "earshot.toml:1: ");
    assert_contains(run.err, "a.sound.toml:2: ");
    assert_int_equal(test_shell("earshot check absent").status, 1);
}

static void what_a_player_would_find_is_a_warning(void **state) {
    (void)state;
    write_noise("en/hi.wav");
    write_noise("de/hi.wav");
    write_noise("spare.wav");
    audio_write_as("spare.flac", audio_noise(480, 1, 0.25, 2), SF_FORMAT_FLAC | SF_FORMAT_PCM_16);
    audio_write("mute.wav", audio_silence(480, 2, 44100));
    test_write("hi.sound.toml", "\nwaves = ['{locale}/hi.wav']");
    test_write("earshot.toml", "locales = ['en', 'de', 'fr']\n"
                               "aliases = { spare = 'hi' }\n"
                               "[[defaults]]\nmatch = ['vo/**', 'h*']\npriority = 9\n"
                               "[pack]\nroots = ['hi']");
    test_write("a.take", "0 play hi\n1 play spare\n2 play spare\n");
    const char *warnings = warnings_of(".");
    assert_contains(warnings, "hi.sound.toml:2: warning: missing translation: 'hi' has no wave for "
                              "the locale 'fr'");
    assert_contains(warnings, "earshot.toml:2: warning: the alias 'spare' is hidden");
    assert_contains(warnings, "earshot.toml:4: warning: the [[defaults]] for 'vo/**' match no");
    assert_contains(warnings, "a.take:2: warning: 'spare' is played here, but is left out");
    assert_contains(warnings, "spare.flac: warning: spare.wav has the same name");
    assert_contains(warnings, "mute.wav: warning: it is silent");
    assert_int_equal(count_of(warnings, "\n"), 6);
}

static void a_level_that_a_take_loads_must_exist_and_ship(void **state) {
    (void)state;
    test_write("hall.level.toml", "[[shape]]\nkind = 'box'\nsize = 8");
    test_write("yard.level.toml", "[[shape]]\nkind = 'sheet'\nsize = 8");
    test_write("earshot.toml", "[pack]\nroots = ['hall']");
    test_write("a.take", "0 level hall\n1 level yard\n2 level yard add=true\n3 level -\n");
    const char *warnings = warnings_of(".");
    assert_contains(warnings,
                    "a.take:2: warning: the level 'yard' is loaded here, but is left out");
    assert_int_equal(count_of(warnings, "\n"), 1);
    test_write("a.take", "0 level hall\n1 level halll\n");
    test_run run = test_shell("earshot check");
    assert_int_equal(run.status, 1);
    assert_contains(run.err, "a.take:2: no level is named 'halll'; did you mean 'hall'?");
    assert_int_equal(count_of(run.err, "\n"), 1);
}

static test_audio mixed(test_audio audio, test_audio other) {
    for (size_t i = 0; i < audio.frames; i++)
        audio.samples[i] += other.samples[i];
    return audio;
}

static test_audio decaying(test_audio audio) {
    for (size_t i = 0; i < audio.frames; i++)
        audio.samples[i] *= expf(-10 * (float)i / (float)audio.frames);
    return audio;
}

static void write_loop(const char *name, test_audio audio) {
    audio_write(test_text("%s-%d.wav", name, audio.rate), audio);
    test_write("earshot.toml", "[[defaults]]\nmatch = '*'\nloop = true");
}

static const int rates[] = {48000, 44100, 22050, 96000};

static void a_loop_that_jumps_or_turns_clicks(void **state) {
    (void)state;
    for (size_t i = 0; i < EAR_COUNT(rates); i++) {
        int rate = rates[i];
        size_t second = (size_t)rate;
        write_loop("jump", audio_sine(second, 220.25, 0.5, rate));
        write_loop("quiet", audio_sine(second, 220.25, 0.03, rate));
        write_loop("turn", audio_sine(second, 440.5, 0.5, rate));
        write_loop("noisy",
                   mixed(audio_sine(second, 60.25, 0.5, rate), audio_noise(second, 1, 0.01, 3)));
    }
    const char *warnings = warnings_of(".");
    assert_int_equal(count_of(warnings, "warning: a click"), 4 * EAR_COUNT(rates));
    // From the crest of a sine of 0.5 to its start.
    assert_contains(warnings, "jump-48000.wav: warning: a click of -6 dBFS at the loop's seam");
}

static void a_seamless_loop_does_not(void **state) {
    (void)state;
    for (size_t i = 0; i < EAR_COUNT(rates); i++) {
        int rate = rates[i];
        size_t second = (size_t)rate;
        write_loop("low", audio_sine(second, 30, 0.9, rate));
        write_loop("high", audio_sine(second, 5000, 0.9, rate));
        write_loop("drum", decaying(audio_sine(second, 150, 0.9, rate)));
        test_audio saw = audio_silence(second, 1, rate);
        for (size_t frame = 0; frame < second; frame++)
            saw.samples[frame] = (float)(frame * 50 % second) / (float)second - 0.5F;
        write_loop("saw", saw);
        for (uint64_t seed = 0; seed < 10; seed++) {
            test_audio noise = audio_noise(second / 8, 2, 0.5, seed);
            noise.rate = rate;
            write_loop(test_text("noise%d", (int)seed), noise);
        }
    }
    assert_string_equal(warnings_of("."), "");
}

static void only_what_loops_can_click(void **state) {
    (void)state;
    test_audio stereo = audio_silence(24000, 2, 48000);
    test_audio tone = audio_sine(24000, 220.5, 0.5, 48000);
    for (size_t i = 0; i < tone.frames; i++)
        stereo.samples[2 * i + 1] = tone.samples[i];
    audio_write("hum.wav", stereo);
    assert_string_equal(warnings_of("."), "");
    test_write("a.take", "0 play hum loop=true\n1 end");
    assert_contains(warnings_of("."), "hum.wav: warning: a click");
}

static test_audio clipped(test_audio audio) {
    for (size_t i = 0; i < audio.frames; i++)
        audio.samples[i] = fmaxf(-1, fminf(audio.samples[i], 1));
    return audio;
}

static void clipping_is_told_from_mere_loudness(void **state) {
    (void)state;
    int pcm = SF_FORMAT_WAV | SF_FORMAT_PCM_16;
    audio_write_as("loud/bass.wav", audio_sine(48000, 15, 1, 48000), pcm);
    audio_write_as("loud/tone.wav", audio_sine(44100, 1000, 1, 44100), pcm);
    audio_write("loud/float.wav", audio_sine(48000, 1000, 1, 48000));
    assert_string_equal(warnings_of("loud"), "");

    audio_write_as("bad/flat.wav", clipped(audio_sine(4410, 100, 1.2, 44100)), pcm);
    audio_write("bad/over.wav", audio_sine(4800, 1000, 2, 48000));
    const char *warnings = warnings_of("bad");
    assert_contains(warnings, "flat.wav: warning: clipping: it is flat at full scale in 20 places");
    assert_contains(warnings, "over.wav: warning: clipping: it peaks 6.0 dB over full scale");
}

// Four more of them pass full scale by the odd sample, as lossy files do.
static void two_sounds_of_a_real_game_clip(void **state) {
    (void)state;
    const char *folder = test_shared_path("samples/audio/game");
    if (!folder)
        skip();
    const char *warnings = warnings_of(folder);
    assert_contains(warnings, "blaster_repeater.ogg: warning: clipping");
    assert_contains(warnings, "enemy_hurt.ogg: warning: clipping");
    assert_int_equal(count_of(warnings, "\n"), 2);
}

static void a_new_project_is_clean(void **state) {
    (void)state;
    assert_int_equal(test_shell("earshot new p").status, 0);
    assert_string_equal(warnings_of("p"), "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(every_error_is_reported_once),
        TEST(a_broken_project_file_does_not_hide_the_rest),
        TEST(a_level_that_a_take_loads_must_exist_and_ship),
        TEST(what_a_player_would_find_is_a_warning),
        TEST(a_loop_that_jumps_or_turns_clicks),
        TEST(a_seamless_loop_does_not),
        TEST(only_what_loops_can_click),
        TEST(clipping_is_told_from_mere_loudness),
        TEST(two_sounds_of_a_real_game_clip),
        TEST(a_new_project_is_clean),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
