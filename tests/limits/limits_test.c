// The limits in cases.c are where docs/limits.md says. What they cost is for `make limits`.
#include "limits/cases.h"

#include "support/rig.h"

#include <unistd.h>

static test_run run_case(const limit_case *one, size_t count) {
    limit_case_write(one, count, test_text("%s %zu", one->name, count));
    test_run run = test_shell("EARSHOT_CACHE=off earshot %s", limit_case_command(one));
    assert_int_equal(chdir(".."), 0);
    return run;
}

static void one_more_than_a_limit_is_refused_with_the_cause(void **state) {
    (void)state;
    unsigned faults = 0;
    for (const limit_case *one = limit_cases; one->name; one++) {
        if (!one->limit)
            continue;
        test_run run = run_case(one, one->limit + 1);
        if (run.status == 1 && strstr(run.err, one->refusal))
            continue;
        print_error("%s: status %d: %.300s\n", one->name, run.status, run.err);
        faults++;
    }
    assert_int_equal(faults, 0);
}

static void the_limit_itself_is_taken(void **state) {
    (void)state;
    unsigned faults = 0;
    for (const limit_case *one = limit_cases; one->name; one++) {
        if (!one->limit || one->limit > 4096 || one->is_slow_at_limit)
            continue;
        test_run run = run_case(one, one->limit);
        if (run.status == 0)
            continue;
        print_error("%s: status %d: %.300s\n", one->name, run.status, run.err);
        faults++;
    }
    assert_int_equal(faults, 0);
}

static void write_chain(size_t depth, const char *top_keys) {
    audio_write("0.wav", audio_constant(100, 0.25F));
    for (size_t i = 1; i <= depth; i++)
        test_write(test_text("%zu.sound.toml", i),
                   test_text("layers = ['%zu']\n%s", i - 1, i == depth ? top_keys : ""));
}

static void the_deepest_tree_plays_even_as_a_scatter(void **state) {
    (void)state;
    write_chain(32, "scatter = { interval = [1, 1] }");
    test_rig *rig = rig_open_folder(".");
    rig_play(rig, "32", once());
    assert_near(audio_peak(rig_left(rig, 500)), 0.25 * HALF_POWER, 1e-4);
    assert_string_equal(rig->log.text, "");
}

static void a_deeper_one_in_a_mounted_folder_costs_one_warning(void **state) {
    (void)state;
    write_chain(33, "");
    test_rig *rig = rig_open_folder(".");
    rig_play(rig, "33", once());
    rig_play(rig, "33", once());
    rig_run_to(rig, 500);
    assert_int_equal(rig->log.warnings, 1);
    assert_contains(rig->log.text, "only part of '33' plays");
}

static void nested_delays_do_not_wrap_round(void **state) {
    (void)state;
    audio_write("0.wav", audio_constant(100, 0.25F));
    test_write("1.sound.toml",
               "layers = [{ sound = '0', delay = 3078.5 }]"); // 2^32 frames, with a day
    test_write("2.sound.toml", "layers = [{ sound = '1', delay = 86400 }]");
    test_rig *rig = rig_open_folder(".");
    ear_voice voice = rig_play(rig, "2", once());
    assert_near(audio_peak(rig_left(rig, 4800)), 0, 0);
    assert_int_equal(rig_count(rig, EAR_EVENT_ENDED, voice), 0);
}

static void a_take_is_given_up_after_100_faults(void **state) {
    (void)state;
    test_run run = test_shell("seq 500 | sed 's/.*/0 stop v&/' >a.take; earshot render a.take -o "
                              "a.wav 2>&1 | grep -c 'no voice'");
    assert_string_equal(run.out, "100\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(one_more_than_a_limit_is_refused_with_the_cause),
        TEST(the_limit_itself_is_taken),
        RIG_TEST(the_deepest_tree_plays_even_as_a_scatter),
        RIG_TEST(a_deeper_one_in_a_mounted_folder_costs_one_warning),
        RIG_TEST(nested_delays_do_not_wrap_round),
        TEST(a_take_is_given_up_after_100_faults),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
