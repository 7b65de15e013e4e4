// Recording the engine, whoever drives it, to a take in the project.
#include "studio/request.h"

#include "take/record.h"

// Its page may be closed and forgotten, while the game goes on.
enum {
    COMMANDS_MAX = 1 << 18
};

static void drop(ear_studio *studio) {
    ear_stop_recording(studio->recording);
    studio->recording = NULL;
    studio->is_recording = false;
}

bool ear_route_begin_recording(ear_request *request) {
    ear_studio *studio = request->studio;
    ear_lock(studio->recording_mutex);
    if (!studio->recording)
        studio->recording = ear_start_recording(studio->engine);
    bool has_begun = studio->recording != NULL;
    if (has_begun)
        ear_limit_recording(studio->recording, COMMANDS_MAX);
    studio->is_recording = has_begun;
    ear_unlock(studio->recording_mutex);
    return has_begun || EAR_FAIL(&request->report, EAR_ERROR_FULL, EAR_NOWHERE,
                                 "the game is making a recording of its own");
}

static bool save(ear_request *request, const char *path) {
    if (!request->studio->recording)
        return EAR_FAIL(&request->report, EAR_ERROR_FULL, EAR_NOWHERE, "nothing is being recorded");
    ear_buffer text = ear_print_recording(request->studio->recording);
    bool saved = (!text.failed || EAR_FAIL_MEMORY(&request->report)) &&
                 ear_request_save(request, path, text.data, text.size);
    ear_buffer_free(&text);
    return saved;
}

// Where it cannot be saved it goes on, so that another name can be tried.
bool ear_route_save_recording(ear_request *request) {
    char path[EAR_PATH_MAX];
    if (!ear_request_value(request, "path", path))
        return false;
    if (!ear_path_ends_with(path, ".take"))
        return EAR_FAIL(&request->report, EAR_ERROR_ARGUMENT, EAR_IN_FILE(path),
                        "a take's name ends in .take");
    ear_lock(request->studio->recording_mutex);
    bool saved = save(request, path);
    if (saved)
        drop(request->studio);
    ear_unlock(request->studio->recording_mutex);
    return saved;
}

bool ear_route_drop_recording(ear_request *request) {
    ear_lock(request->studio->recording_mutex);
    drop(request->studio);
    ear_unlock(request->studio->recording_mutex);
    return true;
}
