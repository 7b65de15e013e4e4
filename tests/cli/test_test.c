// earshot test and earshot console.
#include "support/rig.h"

static void write_project(void) {
    audio_write("p/door.wav", audio_constant(4800, 0.5F));
    audio_write("p/ui/click.wav", audio_constant(480, 0.5F));
    test_write("p/earshot.toml", "[pack]\nroots = ['door']\n");
    test_write("p/takes/door.take",
               "0 play door\n0 expect peak_db min=-10\n0.1 expect stopped door\n");
}

static void every_take_is_run_and_any_miss_fails(void **state) {
    (void)state;
    write_project();
    test_run run = test_shell("cd p && earshot test");
    assert_int_equal(run.status, 0);
    assert_string_equal(run.out,
                        "ok     takes/door.take (2 of 2 expectations met)\n1 passed, 0 failed\n");
    test_write("p/a.take", "0 play door\n0 expect peak_db max=-20\n");
    test_write("p/b.take", "0 play dor\n");
    run = test_shell("earshot test p");
    assert_int_equal(run.status, 1);
    assert_contains(run.err, "p/a.take:2: expected peak_db of at most -20");
    assert_contains(run.err, "p/b.take:1: no sound is named 'dor'");
    assert_contains(run.out, "1 passed, 2 failed");
}

static void with_a_pack_the_roots_and_takes_come_from_it_alone(void **state) {
    (void)state;
    write_project();
    assert_int_equal(
        test_shell("earshot cook p -o p.earpack && earshot test p --pack p.earpack").status, 0);
    test_write("p/click.take", "0 play ui/click\n");
    test_write("p/earshot.toml", "[pack]\nroots = ['door',\n'ui/click']\n");
    test_run run = test_shell("earshot test p --pack p.earpack");
    assert_int_equal(run.status, 1);
    assert_contains(run.err, "p/earshot.toml:3: no sound is named 'ui/click'");
    assert_contains(run.out, "FAILED click.take");
    run = test_shell("head -c 100 p.earpack >cut.earpack; earshot test p --pack cut.earpack");
    assert_int_equal(run.status, 1);
    assert_contains(run.err, "cut.earpack: ");
}

static void a_root_may_be_a_level(void **state) {
    (void)state;
    write_project();
    test_write("p/hall.level.toml", "[[shape]]\nkind = 'box'\nsize = 8");
    assert_int_equal(test_shell("earshot cook p -o old.earpack").status, 0);
    test_write("p/earshot.toml", "[pack]\nroots = ['door', 'hall']\n");
    test_run run = test_shell("earshot cook p -o p.earpack && earshot test p --pack p.earpack");
    assert_int_equal(run.status, 0);
    run = test_shell("earshot test p --pack old.earpack");
    assert_int_equal(run.status, 1);
    assert_contains(run.err, "no level is named 'hall'");
}

static void the_console_plays_lines_survives_bad_ones_and_records(void **state) {
    (void)state;
    write_project();
    test_write("lines",
               "play door as=d loop=true\nexpect playing d\npaly x\n0.1 stop d\nplay ui/click\n");
    test_run run =
        test_shell("EARSHOT_AUDIO_BACKEND=none earshot console p --record r.take <lines");
    assert_int_equal(run.status, 1);
    assert_contains(run.err, "<stdin>:3: unknown verb 'paly'");
    assert_null(strstr(run.err, "expected"));
    assert_contains(run.out,
                    "\"cue\": \"ended\", \"sound\": \"ui/click\", \"reason\": \"finished\"");
    assert_above(audio_peak(render_take(test_read("r.take", NULL), "--project p")), 0.35);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(every_take_is_run_and_any_miss_fails),
        RIG_TEST(with_a_pack_the_roots_and_takes_come_from_it_alone),
        RIG_TEST(a_root_may_be_a_level),
        RIG_TEST(the_console_plays_lines_survives_bad_ones_and_records),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
