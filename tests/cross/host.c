// Runs tests where there is only the runtime. One that needs the cooker or a shell is skipped.
#include "support/rig.h"

#include "base/file.h"
#include "base/path.h"

#ifdef _WIN32
#include "base/windows_text.h"
#include <direct.h>
#define chdir _chdir
#else
#include <unistd.h>
#endif

static jmp_buf skipping;

void skip(void) {
    longjmp(skipping, 1);
}

void _fail(const char *file, int line) { // NOLINT(*-reserved-identifier,cert-dcl*)
    printf("%s:%d: failed\n", file, line);
    exit(1);
}

void cross_check(bool holds, const char *what, const char *file, int line) {
    if (holds)
        return;
    printf("%s is false\n", what);
    _fail(file, line);
}

void cross_compare(bool are_equal, uintmax_t a, uintmax_t b, const char *file, int line) {
    if ((a == b) == are_equal)
        return;
    printf("%llu against %llu\n", (unsigned long long)a, (unsigned long long)b);
    _fail(file, line);
}

static bool runs_through(const struct CMUnitTest *test) {
    if (setjmp(skipping))
        return false;
    test->run(&(void *){NULL});
    return true;
}

int cross_run_tests(const struct CMUnitTest *tests, size_t count) {
    size_t passed = 0;
    for (const struct CMUnitTest *test = tests; test < tests + count; test++) {
        printf("%s\n", test->name);
        assert_true(!test->enter || test->enter(NULL) == 0);
        passed += runs_through(test);
        assert_true(!test->leave || test->leave(NULL) == 0);
    }
    printf("%zu passed, %zu skipped\n", passed, count - passed);
    return passed == 0;
}

static char scratch[32];

int test_enter(void **state) {
    (void)state;
    uint32_t number;
    assert_true(ear_system_random(&number, sizeof number));
    snprintf(scratch, sizeof scratch, "scratch-%08lx", (unsigned long)number);
    return !ear_folder_make(scratch, &(ear_report){0}) || chdir(scratch) != 0;
}

static bool remove_entry(void *folder, const char *name, const ear_file_info *info) {
    char *path = test_text("%s/%s", (const char *)folder, name);
    return (info->kind != EAR_FILE_FOLDER ||
            ear_folder_list(path, remove_entry, path, &(ear_report){0})) &&
           ear_file_remove(path);
}

int test_leave(void **state) {
    (void)state;
    bool is_gone =
        chdir("..") == 0 && remove_entry(".", scratch, &(ear_file_info){.kind = EAR_FILE_FOLDER});
    test_forget();
    return !is_gone;
}

FILE *test_open(const char *path, const char *mode) {
#ifdef _WIN32
    ear_wide_path wide;
    return ear_widen_path(&wide, path) ? _wfopen(wide.text, mode[0] == 'r' ? L"rb" : L"wb") : NULL;
#else
    return fopen(path, mode);
#endif
}

test_run test_shell(const char *format, ...) {
    (void)format;
    skip();
}

void audio_write(const char *path, test_audio audio) {
    (void)path, (void)audio;
    skip();
}

test_audio audio_read(const char *path) {
    (void)path;
    skip();
}

ear_mount ear_mount_folder(ear_engine *engine, const char *path) {
    (void)engine, (void)path;
    skip();
}
