// Each limit of docs/limits.md is where that page says. What they cost is for `make limits`.
#include "limits/cases.h"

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

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(one_more_than_a_limit_is_refused_with_the_cause),
        TEST(the_limit_itself_is_taken),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
