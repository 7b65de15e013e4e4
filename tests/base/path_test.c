#include "base/path.h"
#include "support/test.h"

static void tidying_keeps_the_meaning(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"a\\b//c/", "a/b/c"}, {"./a/../..", ".."}, {"../../a/b/../c", "../../a/c"},
        {"/a/..", "/"},        {".", ""},           {".a/...", ".a/..."}};
    for (size_t i = 0; i < EAR_COUNT(cases); i++) {
        char *path = test_text("%s", cases[i][0]);
        ear_path_tidy(path);
        assert_string_equal(path, cases[i][1]);
    }
}

static void joining_and_splitting_mind_roots_and_the_limit(void **state) {
    (void)state;
    char path[EAR_PATH_MAX] = "a/";
    assert_true(ear_path_join(path, path, "b"));
    assert_false(ear_path_join(path, path, test_text("%0*d", EAR_PATH_MAX - 4, 0)));
    assert_string_equal(path, "a/b");
    assert_true(ear_path_join(path, "a", "C:\\b"));
    assert_string_equal(path, "C:\\b");
    assert_string_equal(ear_path_name(path), "b");
    ear_path_folder(path, "/a");
    assert_string_equal(path, "/");
    ear_path_folder(path, "a");
    assert_string_equal(path, "");
    assert_true(ear_path_ends_with("A.WAV", ".wav"));
    assert_false(ear_path_ends_with("wav", ".wav"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(tidying_keeps_the_meaning),
        TEST(joining_and_splitting_mind_roots_and_the_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
