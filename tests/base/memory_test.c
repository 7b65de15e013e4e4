#include "support/test.h"

static void blocks_are_zeroed_aligned_and_never_wrap(void **state) {
    (void)state;
    for (size_t size = 0; size < 200; size++) {
        uint8_t *block = ear_alloc(NULL, size, 1);
        assert_int_equal((uintptr_t)block % (size >= 64 ? 64 : 16), 0);
        assert_memory_equal(block, test_keep(size, 1), size);
        memset(block, 0xFF, size);
        ear_free(NULL, block);
    }
    assert_null(ear_alloc(NULL, SIZE_MAX / 4 + 2, 4));
}

static void an_array_survives_growth_and_its_failure(void **state) {
    (void)state;
    EAR_ARRAY(int) numbers = {0};
    for (int i = 0; i < 100; i++)
        assert_true(EAR_ARRAY_PUSH(NULL, numbers, i));
    assert_false(EAR_ARRAY_RESERVE(NULL, numbers, SIZE_MAX / 2));
    for (int i = 0; i < 100; i++)
        assert_int_equal(numbers.items[i], i);
    ear_free(NULL, numbers.items);
}

static void a_shorter_struct_keeps_the_newer_defaults(void **state) {
    (void)state;
    uint32_t ours[3] = {12, 1, 2};
    uint32_t theirs[3] = {0, 0, 99};
    assert_false(ear_import_struct(ours, sizeof ours, theirs));
    ear_export_struct(theirs, 8, ours, sizeof ours);
    assert_true(theirs[0] == 8 && theirs[1] == 1 && theirs[2] == 99);
    theirs[1] = 7;
    assert_true(ear_import_struct(ours, sizeof ours, theirs));
    assert_true(ours[1] == 7 && ours[2] == 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(blocks_are_zeroed_aligned_and_never_wrap),
        TEST(an_array_survives_growth_and_its_failure),
        TEST(a_shorter_struct_keeps_the_newer_defaults),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
