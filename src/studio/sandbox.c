#include "studio/sandbox.h"

#include "engine/internal.h"

// Each is about ten minutes of stereo, which takes some 250 MB once it is decoded.
size_t ear_sandbox_media_limit(const char *file) {
    static const char *const lossy[] = {".ogg", ".oga", ".opus", ".mp3"};
    for (size_t i = 0; i < EAR_COUNT(lossy); i++)
        if (ear_path_ends_with(file, lossy[i]))
            return (size_t)12 << 20;
    return (size_t)(ear_path_ends_with(file, ".flac") ? 64 : 128) << 20;
}

ear_source *ear_sandbox_folder(const ear_studio *studio, ear_report *report) {
    ear_folder_options options = {
        .use_cache = true, .confined = true, .media_limit = ear_sandbox_media_limit};
    ear_report silent = {0};
    ear_source *folder = ear_folder_open(studio->allocator, studio->root, options, &silent);
    if (!folder)
        ear_report_error(report, silent.code, EAR_NOWHERE, "the project's folder cannot be opened");
    return folder;
}

static void pass_on_error(void *user, ear_log_level level, const char *message) {
    if (user && level == EAR_LOG_ERROR)
        ear_report_error(user, EAR_ERROR_FORMAT, EAR_NOWHERE, "%s", message);
}

ear_engine *ear_sandbox_engine(const ear_studio *studio, ear_source *folder, ear_report *log) {
    ear_engine_options options;
    ear_engine_defaults(&options, sizeof options);
    options.output = EAR_OUTPUT_MANUAL;
    options.jobs = EAR_JOBS_INLINE;
    options.log = pass_on_error;
    options.log_user = log;
    if (studio->allocator)
        options.allocator = *studio->allocator;
    ear_engine *engine = ear_create(&options);
    if (engine)
        ear_engine_mount(engine, ear_source_retain(folder));
    return engine;
}
