// The calls of studio.h.
#include "studio/studio.h"

#include "base/file.h"

#include <stdio.h>

void ear_studio_defaults(ear_studio_options *options, size_t size) {
    ear_studio_options defaults = {0};
    ear_export_struct(options, size, &defaults, sizeof defaults);
}

static void note_cue(void *user, const ear_event *event) {
    ear_journal_add_cue(((ear_studio *)user)->journal, event);
}

static void note_line(void *user, ear_log_level level, const char *message) {
    ear_journal_add_line(((ear_studio *)user)->journal, level, message);
}

static void destroy(void *user) {
    ear_studio *studio = user;
    ear_studio_hang_up(studio);
    ear_stop_recording(studio->recording);
    ear_cast_free(&studio->cast);
    ear_journal_destroy(studio->journal);
    ear_mutex_destroy(studio->cast_mutex);
    ear_mutex_destroy(studio->files_mutex);
    ear_mutex_destroy(studio->recording_mutex);
    ear_free(studio->allocator, studio);
}

// Absolute, since the game may change its current folder.
static bool find_root(ear_studio *studio, const char *folder, ear_report *report) {
    char current[EAR_PATH_MAX] = "";
    ear_folder_current(current);
    if (!ear_path_join(studio->root, current, folder))
        studio->root[0] = '\0';
    ear_path_tidy(studio->root);
    return ear_file_stat(studio->root).kind == EAR_FILE_FOLDER ||
           EAR_FAIL(report, EAR_ERROR_NOT_FOUND, EAR_IN_FILE(folder), "there is no such folder");
}

static bool draw_token(ear_studio *studio, ear_report *report) {
    uint8_t bytes[EAR_STUDIO_TOKEN_BYTES];
    if (!ear_system_random(bytes, sizeof bytes))
        return EAR_FAIL(report, EAR_ERROR_IO, EAR_NOWHERE,
                        "the system gives no random bytes for the studio's token");
    for (size_t i = 0; i < sizeof bytes; i++)
        snprintf(studio->prefix + 1 + 2 * i, 4, "%02x/", bytes[i]);
    studio->prefix[0] = '/';
    return true;
}

static ear_studio *create(ear_engine *engine, const char *folder, ear_report *report) {
    const ear_allocator *allocator = ear_engine_allocator(engine);
    ear_studio *studio = ear_alloc(allocator, 1, sizeof *studio);
    if (!studio) {
        (void)EAR_FAIL_MEMORY(report);
        return NULL;
    }
    studio->engine = engine;
    studio->allocator = allocator;
    studio->cast = ear_cast_for(engine);
    studio->journal = ear_journal_create(allocator);
    studio->cast_mutex = ear_mutex_create(allocator);
    studio->files_mutex = ear_mutex_create(allocator);
    studio->recording_mutex = ear_mutex_create(allocator);
    bool is_whole =
        studio->journal && studio->cast_mutex && studio->files_mutex && studio->recording_mutex;
    if ((is_whole || EAR_FAIL_MEMORY(report)) && find_root(studio, folder, report) &&
        draw_token(studio, report) &&
        (ear_engine_attach(engine, (ear_attachment){note_cue, note_line, destroy, studio}) ||
         EAR_FAIL(report, EAR_ERROR_FULL, EAR_NOWHERE, "this engine already has a studio")))
        return studio;
    destroy(studio);
    return NULL;
}

const char *ear_start_studio(ear_engine *engine, const char *folder,
                             const ear_studio_options *options) {
    ear_report report = ear_engine_report(engine);
    ear_studio_options chosen = {0};
    if (!engine || !folder || !ear_import_struct(&chosen, sizeof chosen, options) ||
        chosen.port > UINT16_MAX) {
        ear_report_error(&report, EAR_ERROR_ARGUMENT, EAR_NOWHERE,
                         "a studio needs a folder, and options from ear_studio_defaults with a "
                         "port up to 65535");
        return NULL;
    }
    ear_studio *studio = create(engine, folder, &report);
    if (!studio)
        return NULL;
    if (!ear_studio_listen(studio, chosen.port, &report)) {
        ear_engine_detach(engine);
        return NULL;
    }
    snprintf(studio->address, sizeof studio->address, "http://127.0.0.1:%u%s",
             atomic_load(&studio->port), studio->prefix);
    return studio->address;
}

void ear_stop_studio(ear_engine *engine) {
    if (engine)
        ear_engine_detach(engine);
}
