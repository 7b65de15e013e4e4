#include "support/test.h"

static void a_message_names_the_nearest_line(void **state) {
    (void)state;
    test_log log = {0};
    ear_report report = test_report(&log);
    report.origin = EAR_AT_LINE("a.take", 3);
    ear_warn(&report, EAR_IN_FILE("b.wav"), "short");
    ear_report_error(&report, EAR_ERROR_FORMAT, EAR_AT_LINE("c.toml", 9), "x\n\x1By");
    report.first_error_only = true;
    assert_false(EAR_FAIL_MEMORY(&report));
    assert_string_equal(log.text, "a.take:3: b.wav: warning: short\nc.toml:9: x  y\n");
    assert_true(report.errors == 2 && report.warnings == 1 && report.code == EAR_ERROR_FORMAT);
}

static void a_long_message_is_cut(void **state) {
    (void)state;
    test_log log = {0};
    ear_report report = test_report(&log);
    ear_warn(&report, EAR_AT_LINE(test_text("%05000d", 0), 1), "%05000d", 0);
    assert_int_equal(strlen(log.text), EAR_MESSAGE_MAX);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_message_names_the_nearest_line),
        TEST(a_long_message_is_cut),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
