// What `check` and `cook` find between sounds, and between a sound's times and its waves.
#include "support/audio.h"

// The one line that the command prints on standard error.
static const char *only_message(const char *command, int status) {
    test_run run = test_shell("earshot %s", command);
    const char *end = strchr(run.err, '\n');
    if (run.status != status || !end || end[1])
        fail_msg("status %d: %s", run.status, run.err);
    return run.err;
}

static void write_second(const char *path) {
    audio_write(path, audio_sine(48000, 100, 0.25, 48000));
}

static void a_cycle_of_children_is_an_error_and_other_links_may_circle(void **state) {
    (void)state;
    write_second("w.wav");
    test_write("earshot.toml", "aliases = { old = 'a' }");
    test_write("a.sound.toml", "layers = ['w', 'b', 'b']\nnext = 'a'");
    test_write("b.sound.toml", "layers = ['w']\non_stop = 'a'");
    assert_string_equal(test_shell("earshot check && earshot cook . -o p.earpack").err, "");
    test_write("b.sound.toml", "[switch]\nparameter = 'x'\ndefault = 'old'");
    assert_contains(only_message("check", 1), "earshot.toml:1: the sounds contain one another in a "
                                              "cycle: a -> b -> old -> a;");
    test_write("b.sound.toml", "[switch]\nparameter = 'x'\ndefault = 'a'");
    assert_contains(test_shell("earshot cook . -o q.earpack").err,
                    "b.sound.toml:3: the sounds contain one another in a cycle: a -> b -> a;");
    assert_int_not_equal(test_shell("test -e q.earpack").status, 0);
    test_write("earshot.toml", "[pack]\nroots = ['w']");
    assert_int_equal(test_shell("earshot cook . -o q.earpack").status, 0);
}

static void a_document_may_layer_the_file_that_it_hides(void **state) {
    (void)state;
    write_second("w.wav");
    test_write("w.sound.toml", "layers = ['w']");
    assert_contains(only_message("check", 1), "w -> w; to play the audio file of the same name");
    test_write("w.sound.toml", "layers = ['w.wav']");
    assert_string_equal(test_shell("earshot check").err, "");
}

static void a_missing_sound_of_a_default_is_reported_once_where_it_is_written(void **state) {
    (void)state;
    write_second("one.wav");
    write_second("two.wav");
    test_write("earshot.toml", "[[defaults]]\nmatch = '*'\non_stop = 'twoo'");
    assert_contains(only_message("check", 1),
                    "earshot.toml:3: no sound is named 'twoo'; did you mean 'two'?");
}

static void times_that_do_not_fit_the_wave_are_warnings(void **state) {
    (void)state;
    write_second("w.wav");
    static const char *const cases[][2] = {
        {"\nexit = 1.1", "w.sound.toml:2: warning: 'exit' is at 1.1 s, past the end of w.wav"},
        {"\nentry = 2", "w.sound.toml:2: warning: 'entry' is at 2 s"},
        {"[markers]\na = 0.5\nb = 3", "w.sound.toml:3: warning: the marker 'b' is at 3 s"},
        {"loop = true\nnext = 'w'", "w.sound.toml:2: warning: 'w' loops"},
        {"loop = true\ntempo = 120.3", "w.sound.toml:2: warning: the loop of w.wav is 2.005 beats"},
    };
    for (size_t i = 0; i < EAR_COUNT(cases); i++) {
        test_write("w.sound.toml", cases[i][0]);
        assert_contains(only_message("check", 0), cases[i][1]);
    }
    test_write("w.sound.toml", "loop = true\ntempo = 120.2\nexit = 1\nmarkers = { end = 1 }");
    assert_string_equal(test_shell("earshot check").err, "");
}

static void children_are_judged_by_the_loop_and_tempo_that_they_inherit(void **state) {
    (void)state;
    audio_write("w.wav", audio_sine(48120, 100, 0.25, 48000));
    test_write("middle.sound.toml", "layers = ['w']");
    test_write("top.sound.toml", "layers = ['middle']\nloop = true");
    assert_contains(only_message("check", 0), "w.wav: warning: a click");
    test_write("middle.sound.toml", "layers = ['w']\nloop = false");
    assert_string_equal(test_shell("earshot check").err, "");
    write_second("w.wav");
    test_write("top.sound.toml", "layers = ['w']\nloop = true\ntempo = 133");
    assert_contains(only_message("check", 0), "top.sound.toml:3: warning: the loop of w.wav");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_cycle_of_children_is_an_error_and_other_links_may_circle),
        TEST(a_document_may_layer_the_file_that_it_hides),
        TEST(a_missing_sound_of_a_default_is_reported_once_where_it_is_written),
        TEST(times_that_do_not_fit_the_wave_are_warnings),
        TEST(children_are_judged_by_the_loop_and_tempo_that_they_inherit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
