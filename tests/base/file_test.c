#include "base/file.h"
#include "support/test.h"

static void a_path_holds_the_old_file_until_the_commit(void **state) {
    (void)state;
    ear_report report = {0};
    test_write("d/a", "old");
    ear_writer *first = ear_writer_open(NULL, "d/a", &report);
    ear_writer *second = ear_writer_open(NULL, "d/a", &report);
    const char *long_text = test_text("%0100000d", 1);
    assert_true(ear_writer_write(first, "lost", 4, &report));
    assert_true(ear_writer_write(second, "..", 2, &report));
    assert_true(ear_writer_write(second, long_text, strlen(long_text), &report));
    assert_true(ear_writer_write_at(second, 1, "x", 1, &report) &&
                ear_writer_flush(second, &report));
    assert_string_equal(test_read("d/a", NULL), "old");
    assert_true(ear_writer_commit(second, &report));
    ear_writer_abandon(first);
    assert_string_equal(test_read("d/a", NULL), test_text(".x%s", long_text));
    assert_string_equal(test_shell("ls -A d").out, "a\n");
}

static void replacing_keeps_links_modes_and_open_readers(void **state) {
    (void)state;
    ear_report report = {0};
    test_shell("printf old >a; chmod 640 a; ln -s a link");
    ear_file *file = ear_file_open(NULL, "a", &report);
    assert_true(ear_file_write_all(NULL, "link", "new", 3, &report));
    assert_contains(test_shell("test -L link && cat a && ls -l a").out, "new-rw-r-----");
    char bytes[4] = "";
    assert_true(ear_file_read_at(file, 0, bytes, 3));
    assert_string_equal(bytes, "old");
    assert_false(ear_file_read_at(file, 1, bytes, 3));
    ear_file_close(file);
}

static void each_refusal_names_its_cause(void **state) {
    (void)state;
    test_log log = {0};
    ear_report report = test_report(&log);
    test_shell("mkfifo pipe; printf 1234 >four");
    size_t size;
    assert_null(ear_file_open(NULL, "absent", &report));
    assert_int_equal(report.code, EAR_ERROR_NOT_FOUND);
    assert_null(ear_file_open(NULL, "pipe", &report));
    assert_null(ear_file_read_all(NULL, "four", 3, &size, &report));
    assert_null(ear_writer_open(NULL, ".", &report));
    assert_false(ear_folder_make("four/a", &report));
    assert_contains(log.text, "pipe: cannot open: it is not a file");
    assert_contains(log.text, "four: the file is larger than the limit of 3 bytes");
    assert_contains(log.text, ".: cannot write: Is a directory");
    assert_contains(log.text, "four/a: cannot make the folder: Not a directory");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_path_holds_the_old_file_until_the_commit),
        TEST(replacing_keeps_links_modes_and_open_readers),
        TEST(each_refusal_names_its_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
