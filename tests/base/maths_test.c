#include "support/test.h"

static void agrees_with_the_c_library(void **state) {
    (void)state;
    for (int i = -4000; i <= 4000; i++) {
        double x = i * 0.00137;
        assert_near(ear_sin_turns(x), sin(2 * EAR_PI * x), 1e-14);
        assert_near(ear_cos_turns(x), cos(2 * EAR_PI * x), 1e-14);
        assert_near(ear_exp2(x * 9) / exp2(x * 9), 1, 1e-14);
        assert_near(ear_log2(exp2(x * 9)), x * 9, 1e-13);
        assert_near(ear_db_to_gain(x * 20) / pow(10, x), 1, 1e-13);
    }
}

static void is_exact_where_unity_gain_needs_it(void **state) {
    (void)state;
    assert_true(ear_db_to_gain(0) == 1);
    assert_true(ear_db_to_gain(EAR_SILENT_DB) == 0);
    assert_true(ear_gain_to_db(0) == EAR_SILENT_DB);
    assert_true(ear_sin_turns(0.25) == 1 && ear_cos_turns(0.25) == 0);
    assert_true(ear_cos_turns(0) == 1 && ear_sin_turns(0) == 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(agrees_with_the_c_library),
        TEST(is_exact_where_unity_gain_needs_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
