#include "support/audio.h"

static void a_new_project_passes_its_own_take(void **state) {
    (void)state;
    test_run run = test_shell("earshot new games/first/");
    assert_int_equal(run.status, 0);
    assert_contains(run.out, "earshot play games/first/demo.take\n");
    run = test_shell("earshot render games/first/demo.take -o demo.wav");
    assert_string_equal(run.err, "");
    assert_int_equal(run.status, 0);
    test_audio audio = audio_read("demo.wav");
    assert_int_equal(audio.frames, 6 * 48000);
    assert_between(to_db(audio_rms(audio)), -35, -18);
}

static void nothing_is_overwritten(void **state) {
    (void)state;
    test_write("game/demo.take", "mine");
    test_run run = test_shell("earshot new game");
    assert_int_equal(run.status, 1);
    assert_contains(run.err, "game: the folder is not empty");
    assert_int_equal(test_shell("earshot new game/demo.take").status, 1);
    assert_int_equal(test_shell("earshot new absent/../game").status, 1);
    assert_int_equal(test_shell("earshot new ''").status, 2);
    assert_string_equal(test_shell("ls -A game; cat game/demo.take").out, "demo.take\nmine");
    assert_int_equal(test_shell("mkdir empty && cd empty && earshot new .").status, 0);
}

static void a_full_disk_leaves_things_as_they_were(void **state) {
    (void)state;
    // The limit lets all but the last wave through.
    test_run run = test_shell("mkdir kept; ulimit -f 400; earshot new kept/a/b");
    assert_int_equal(run.status, 1);
    assert_contains(run.err, "kept/a/b/theme.wav: cannot write");
    assert_int_equal(test_shell("ulimit -f 400; earshot new kept").status, 1);
    assert_string_equal(test_shell("find kept").out, "kept\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_new_project_passes_its_own_take),
        TEST(nothing_is_overwritten),
        TEST(a_full_disk_leaves_things_as_they_were),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
