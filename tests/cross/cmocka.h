// Stands in for cmocka, which has no package for these targets, with as much as the tests use.
#ifndef EAR_TESTS_CROSS_CMOCKA_H
#define EAR_TESTS_CROSS_CMOCKA_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

// NOLINTBEGIN(*-reserved-identifier,cert-dcl*): the names are cmocka's
struct CMUnitTest {
    const char *name;
    void (*run)(void **state);
    int (*enter)(void **state), (*leave)(void **state);
};

int cross_run_tests(const struct CMUnitTest *tests, size_t count);
_Noreturn void skip(void);
_Noreturn void _fail(const char *file, int line);
void cross_check(bool holds, const char *what, const char *file, int line);
void cross_compare(bool are_equal, uintmax_t a, uintmax_t b, const char *file, int line);
// NOLINTEND(*-reserved-identifier,cert-dcl*)

#define cmocka_unit_test_setup_teardown(run, enter, leave)                                         \
    { #run, run, enter, leave }
#define cmocka_unit_test(run)                                                                      \
    { #run, run, NULL, NULL }
#define cmocka_run_group_tests(tests, enter, leave)                                                \
    cross_run_tests(tests, sizeof(tests) / sizeof *(tests))

#define print_message printf
#define print_error printf
#define fail_msg(...) (printf(__VA_ARGS__), _fail(__FILE__, __LINE__))
#define assert_true(value) cross_check(value, #value, __FILE__, __LINE__)
#define assert_false(value) assert_true(!(value))
#define assert_null(value) assert_true(!(value))
#define assert_non_null(value) assert_true((value) != NULL)
#define assert_ptr_equal(a, b) assert_true((const void *)(a) == (const void *)(b))
#define assert_int_equal(a, b)                                                                     \
    cross_compare(true, (uintmax_t)(a), (uintmax_t)(b), __FILE__, __LINE__)
#define assert_int_not_equal(a, b)                                                                 \
    cross_compare(false, (uintmax_t)(a), (uintmax_t)(b), __FILE__, __LINE__)
#define assert_in_range(value, low, high)                                                          \
    assert_between((double)(value), (double)(low), (double)(high))
#define assert_string_equal(a, b) assert_true(strcmp(a, b) == 0)
#define assert_string_not_equal(a, b) assert_true(strcmp(a, b) != 0)
#define assert_memory_equal(a, b, size) assert_true(memcmp(a, b, size) == 0)
#define assert_memory_not_equal(a, b, size) assert_true(memcmp(a, b, size) != 0)

#endif
