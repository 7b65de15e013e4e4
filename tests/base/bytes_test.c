#include "base/bytes.h"
#include "support/test.h"

static void records_are_little_endian_and_no_prefix_reads_whole(void **state) {
    (void)state;
    ear_buffer out = {0};
    ear_put_u16(&out, 0x0102);
    ear_put_f32(&out, -2);
    ear_put_string(&out, "hi");
    ear_put_u64(&out, UINT64_MAX - 1);
    assert_memory_equal(out.data, "\2\1\0\0\0\xC0hi\0\xFE", 10);
    for (size_t size = 0; size <= out.size; size++) {
        ear_cursor in = {.data = out.data, .size = size};
        assert_int_equal(ear_get_u16(&in), size >= 2 ? 0x0102 : 0);
        assert_true(ear_get_f32(&in) == (size >= 6 ? -2 : 0));
        assert_string_equal(ear_get_string(&in), size >= 9 ? "hi" : "");
        assert_int_equal(ear_get_u64(&in), size == 17 ? UINT64_MAX - 1 : 0);
        assert_int_equal(in.failed, size < 17);
    }
    ear_buffer_free(&out);
}

static void impossible_values_fail(void **state) {
    (void)state;
    ear_cursor in = {.data = (const uint8_t *)"\0\0\xC0\x7F", .size = 4};
    assert_true(ear_get_f32(&in) == 0 && in.failed);
    in = (ear_cursor){.data = (const uint8_t *)"\2\0\0\0xyz", .size = 7};
    assert_true(ear_get_count(&in, 2) == 0 && in.failed);
}

static void a_failure_sticks_until_cleared(void **state) {
    (void)state;
    ear_buffer out = {0};
    ear_put_text(&out, "%s", "long text");
    assert_null(ear_put_zeros(&out, SIZE_MAX));
    ear_put_u8(&out, 1);
    assert_true(out.failed && out.size == 9);
    ear_buffer_clear(&out);
    ear_put_u8(&out, 'x');
    assert_string_equal((char *)out.data, "x");
    ear_buffer_free(&out);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(records_are_little_endian_and_no_prefix_reads_whole),
        TEST(impossible_values_fail),
        TEST(a_failure_sticks_until_cleared),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
