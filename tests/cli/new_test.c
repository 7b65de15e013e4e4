#include "support/audio.h"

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
        TEST(nothing_is_overwritten),
        TEST(a_full_disk_leaves_things_as_they_were),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
