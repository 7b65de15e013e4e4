#include "support/test.h"

#include "base/file.h"
#include "base/path.h"

static EAR_ARRAY(void *) kept;

void test_forget(void) {
    while (kept.count > 0)
        free(kept.items[--kept.count]);
    ear_free(NULL, (void *)kept.items);
    memset(&kept, 0, sizeof kept);
}

void test_between(double value, double low, double high, const char *what, const char *file,
                  int line) {
    if (value >= low && value <= high)
        return;
    print_error("%s is %.9g, not from %.9g to %.9g\n", what, value, low, high);
    _fail(file, line);
}

void test_contains(const char *text, const char *part, const char *file, int line) {
    if (text && strstr(text, part))
        return;
    print_error("\"%s\" is not in:\n%s\n", part, text ? text : "(null)");
    _fail(file, line);
}

void *test_keep(size_t count, size_t item_size) {
    void *memory = calloc(count + 1, item_size);
    if (!memory || !EAR_ARRAY_PUSH(NULL, kept, memory))
        abort();
    return memory;
}

char *test_format(const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    size_t size = (size_t)vsnprintf(NULL, 0, format, again) + 1;
    va_end(again);
    char *text = test_keep(size, 1);
    vsnprintf(text, size, format, arguments);
    return text;
}

char *test_text(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = test_format(format, arguments);
    va_end(arguments);
    return text;
}

void test_write_bytes(const char *path, const void *bytes, size_t size) {
    char folder[EAR_PATH_MAX];
    ear_path_folder(folder, path);
    assert_true(!folder[0] || ear_folder_make(folder, &(ear_report){0}));
    FILE *file = test_open(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
}

void test_write(const char *path, const char *text) {
    test_write_bytes(path, text, strlen(text));
}

char *test_read(const char *path, size_t *size) {
    size_t expected = (size_t)ear_file_stat(path).bytes;
    char *bytes = test_keep(expected, 1);
    FILE *file = test_open(path, "rb");
    if (!file)
        fail_msg("cannot open %s", path);
    assert_int_equal(fread(bytes, 1, expected, file), expected);
    fclose(file);
    if (size)
        *size = expected;
    return bytes;
}

bool test_same_files(const char *a, const char *b) {
    size_t a_size;
    size_t b_size;
    const char *a_bytes = test_read(a, &a_size);
    const char *b_bytes = test_read(b, &b_size);
    return a_size == b_size && memcmp(a_bytes, b_bytes, a_size) == 0;
}

const char *test_source_path(const char *relative) {
    return test_text("%s/%s", TEST_SOURCE_PATH, relative);
}

const char *test_shared_path(const char *relative) {
    const char *folder = getenv("EARSHOT_SHARED");
    char *path = test_keep(EAR_PATH_MAX, 1);
    ear_path_join(path, TEST_SOURCE_PATH, folder ? folder : "../shared");
    ear_path_join(path, path, relative);
    return ear_file_stat(path).kind == EAR_FILE_ABSENT ? NULL : path;
}

void test_log_line(void *log, ear_log_level level, const char *message) {
    test_log *self = log;

    size_t used = strlen(self->text);
    snprintf(self->text + used, sizeof self->text - used, "%s\n", message);
    self->errors += level == EAR_LOG_ERROR;
    self->warnings += level == EAR_LOG_WARNING;
}

static void log_report(void *log, ear_log_level level, ear_result code, const char *message) {
    (void)code;
    test_log_line(log, level, message);
}

ear_report test_report(test_log *log) {
    return (ear_report){.sink = log_report, .user = log};
}
