// Files, folders and watching, through nothing but the platform layer, so that it runs on each
// system.
#include "base/environment.h"
#include "base/file.h"
#include "base/path.h"
#include "base/thread.h"
#include "base/watch.h"
#include "support/test.h"

#define FOLDER "Z\xC3\xBCrich \xE9\x9F\xB3" // in Latin and Han
#define NAME                                                                                       \
    "\xD0\xB7\xD0\xB2\xD1\x83\xD0\xBA \xF0\x9F\x94\x8A.take" // Cyrillic, and beyond 16 bits

static ear_report quiet;

static bool note_name(void *names, const char *name, const ear_file_info *info) {
    char **text = names;
    *text = test_text("%s%s%s;", *text, name, info->kind == EAR_FILE_FOLDER ? "/" : "");
    return true;
}

static const char *names_in(const char *folder) {
    char *names = test_text("%s", "");
    assert_true(ear_folder_list(folder, note_name, (void *)&names, &quiet));
    return names;
}

static void paths_may_be_in_any_script_and_long(void **state) {
    (void)state;
    const char *folder = test_text(FOLDER "/%0150d/%0150d", 1, 2),
               *path = test_text("%s/" NAME, folder);
    assert_true(ear_folder_make(folder, &quiet) && ear_folder_make(folder, &quiet));
    assert_true(ear_file_write_all(NULL, path, "one\r\n\x1A two", 10, &quiet));
    assert_string_equal(names_in(""), FOLDER "/;");
    assert_string_equal(names_in(folder), NAME ";");
    assert_string_equal(test_read(path, NULL), "one\r\n\x1A two");
    ear_file_info info = ear_file_stat(path);
    assert_true(info.kind == EAR_FILE_REGULAR && info.bytes == 10 &&
                info.changed_ns > 1600000000000000000);
    assert_true(info.identity != ear_file_stat(folder).identity);
    assert_true(ear_file_remove(path) && ear_file_stat(path).kind == EAR_FILE_ABSENT);
}

static void a_file_is_replaced_whole_even_while_it_is_read(void **state) {
    (void)state;
    test_write(NAME, "old");
    ear_file *reader = ear_file_open(NULL, NAME, &quiet);
    ear_writer *abandoned = ear_writer_open(NULL, NAME, &quiet),
               *writer = ear_writer_open(NULL, NAME, &quiet);
    char *bytes = test_keep(200000, 1), seen[4] = "";
    memset(bytes, 'x', 200000);
    assert_true(ear_writer_write(abandoned, "lost", 4, &quiet) &&
                ear_writer_write(writer, bytes, 199999, &quiet) &&
                ear_writer_write_at(writer, 1, "new", 3, &quiet) &&
                ear_writer_write(writer, "x", 1, &quiet) &&
                ear_writer_read_at(writer, 2, seen, 3, &quiet));
    assert_string_equal(seen, "ewx");
    ear_writer_abandon(abandoned);
    assert_string_equal(test_read(NAME, NULL), "old");
    assert_true(ear_writer_commit(writer, &quiet));
    assert_true(ear_file_read_at(reader, 0, seen, 3) && !ear_file_read_at(reader, 1, bytes, 3));
    assert_string_equal(seen, "old");
    ear_file_close(reader);
    assert_string_equal(test_read(NAME, NULL), test_text("xnew%s", bytes + 4));
    assert_string_equal(names_in("."), NAME ";");
}

static void failures_name_the_file_and_the_cause(void **state) {
    (void)state;
    test_log log = {0};
    ear_report report = test_report(&log);
    assert_null(ear_file_open(NULL, NAME, &report));
    assert_int_equal(report.code, EAR_ERROR_NOT_FOUND);
    assert_contains(log.text, NAME ": cannot open: ");
    test_write("file", "");
    assert_true(ear_folder_make("folder", &report));
    assert_null(ear_file_open(NULL, "folder", &report));
    assert_null(ear_writer_open(NULL, "folder", &report));
    assert_null(ear_writer_open(NULL, "absent/file", &report));
    assert_false(ear_folder_make("file/folder", &report));
    assert_false(ear_folder_list("absent", note_name, NULL, &report));
    assert_int_equal(log.errors, 6);
}

static void a_path_is_judged_within_a_folder_or_not(void **state) {
    (void)state;
    char inner[EAR_PATH_MAX], here[EAR_PATH_MAX];
    test_write("game/" FOLDER "/a", "");
    test_write("game-2/a", "");
    assert_true(ear_folder_current(here) && ear_path_is_absolute(here));
    assert_true(ear_file_is_within(test_text("%s/game/" FOLDER "/new/b", here), "game", inner));
    assert_string_equal(inner, FOLDER "/new/b");
    assert_false(ear_file_is_within("game/../game-2/a", "game", NULL));
    assert_false(ear_file_is_within("game/new/../../b", "game", NULL));
    assert_false(ear_file_is_link("game"));
}

static bool hears(ear_watch *watch, int folder, double seconds) {
    for (double end = ear_monotonic_seconds() + seconds; ear_monotonic_seconds() < end;
         ear_sleep(0.005)) {
        ear_watch_listen(watch);
        if (ear_watch_heard(watch, folder))
            return true;
    }
    return false;
}

static void a_watch_hears_a_save_in_its_own_folder(void **state) {
    (void)state;
    assert_true(ear_folder_make("game", &quiet));
    ear_watch *watch = ear_watch_create(NULL);
    if (!watch)
        skip();
    // Wine hears only those folders under the root that are made after it is watched.
    int root = ear_watch_add(watch, "game");
    assert_true(ear_folder_make("game/" FOLDER, &quiet) && ear_folder_make("game/other", &quiet));
    assert_true(hears(watch, root, 10));
    while (hears(watch, root, 0.2)) {
    }
    int own = ear_watch_add(watch, "game/" FOLDER);
    int other = ear_watch_add(watch, "game/other");
    assert_true(root != EAR_NOT_WATCHED && own != other &&
                ear_watch_add(watch, "game/other") == other);
    assert_false(hears(watch, own, 0.1));
    FILE *editor = test_open("game/" FOLDER "/" NAME, "wb");
    assert_true(editor && fputs("half", editor) >= 0 && fflush(editor) == 0);
    assert_true(ear_watch_is_writing(watch, own, NAME));
    fclose(editor);
    assert_true(hears(watch, own, 10));
    assert_false(ear_watch_heard(watch, other) || ear_watch_is_writing(watch, own, NAME));
    assert_true(ear_file_write_all(NULL, "game/other/b", "new", 3, &quiet));
    assert_true(hears(watch, other, 10));
    ear_watch_destroy(watch);
}

static void the_environment_and_randomness_answer(void **state) {
    (void)state;
    char value[EAR_PATH_MAX];
    assert_true(ear_environment_get(value, "PATH") && value[0]);
    assert_false(ear_environment_get(value, "EARSHOT_NO_SUCH_VARIABLE"));
    uint64_t draws[2] = {0};
    assert_true(ear_system_random(draws, sizeof draws) && draws[0] != draws[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(paths_may_be_in_any_script_and_long),
        TEST(a_file_is_replaced_whole_even_while_it_is_read),
        TEST(failures_name_the_file_and_the_cause),
        TEST(a_path_is_judged_within_a_folder_or_not),
        TEST(a_watch_hears_a_save_in_its_own_folder),
        TEST(the_environment_and_randomness_answer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
