#include "engine/state.h"

#include <stdio.h>

static void log_line(void *user, ear_log_level level, ear_result code, const char *message) {
    ear_engine *engine = user;
    ear_lock(engine->log_mutex);
    if (level == EAR_LOG_ERROR) {
        engine->last_code = code;
        if (code == EAR_ERROR_MEMORY)
            engine->memory.was_refused = false;
        snprintf(engine->last_error, sizeof engine->last_error, "%s", message);
    }
    if (engine->options.log)
        engine->options.log(engine->options.log_user, level, message);
    if (engine->attachment.log)
        engine->attachment.log(engine->attachment.user, level, message);
    ear_unlock(engine->log_mutex);
}

ear_report ear_engine_report(ear_engine *engine) {
    return (ear_report){.sink = engine ? log_line : NULL, .user = engine};
}

// At most once a second, since what failed is tried again and again.
void ear_report_shortage(ear_engine *engine) {
    int64_t now = ear_mixer_clock(engine->mixer);
    if (!engine->memory.was_refused || now < engine->next_shortage_report)
        return;
    engine->next_shortage_report = now + EAR_SAMPLE_RATE;
    ear_report report = ear_engine_report(engine);
    ear_report_error(&report, EAR_ERROR_MEMORY, EAR_NOWHERE,
                     "out of memory, so a sound may be missing or not as it should be");
}

ear_result ear_get_last_error(ear_engine *engine, char *message, size_t capacity) {
    if (!engine)
        return EAR_ERROR_ARGUMENT;
    ear_lock(engine->log_mutex);
    if (message && capacity > 0)
        snprintf(message, capacity, "%s", engine->last_error);
    ear_result code = engine->last_code;
    ear_unlock(engine->log_mutex);
    return code;
}
