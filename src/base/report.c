#include "base/report.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static void append_place(char *message, ear_place place) {
    size_t used = strlen(message);
    if (place.file && place.line > 0)
        snprintf(message + used, EAR_MESSAGE_MAX - used, "%s:%d: ", place.file, place.line);
    else if (place.file)
        snprintf(message + used, EAR_MESSAGE_MAX - used, "%s: ", place.file);
}

static void emit(const ear_report *report, ear_log_level level, ear_result code, ear_place place,
                 const char *format, va_list arguments) {
    if (!report->sink)
        return;
    char message[EAR_MESSAGE_MAX] = "";
    // A fault with a line of its own is found without the line that led to it.
    if (place.line == 0)
        append_place(message, report->origin);
    append_place(message, place);
    size_t used = strlen(message);
    if (level == EAR_LOG_WARNING)
        snprintf(message + used, sizeof message - used, "warning: ");
    used = strlen(message);
    vsnprintf(message + used, sizeof message - used, format, arguments);
    // Messages quote what a file holds, which must not break the line or steer a terminal.
    for (char *c = message; *c; c++)
        if ((unsigned char)*c < ' ')
            *c = ' ';
    report->sink(report->user, level, code, message);
}

void ear_report_error(ear_report *report, ear_result code, ear_place place, const char *format,
                      ...) {
    if (report->errors++ == 0)
        report->code = code;
    else if (report->first_error_only)
        return;
    va_list arguments;
    va_start(arguments, format);
    emit(report, EAR_LOG_ERROR, code, place, format, arguments);
    va_end(arguments);
}

void ear_warn(ear_report *report, ear_place place, const char *format, ...) {
    report->warnings++;
    va_list arguments;
    va_start(arguments, format);
    emit(report, EAR_LOG_WARNING, EAR_OK, place, format, arguments);
    va_end(arguments);
}

void ear_note(ear_report *report, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    emit(report, EAR_LOG_INFO, EAR_OK, EAR_NOWHERE, format, arguments);
    va_end(arguments);
}

const char *ear_version(void) {
    return EAR_VERSION_TEXT;
}

const char *ear_result_name(ear_result result) {
    switch (result) {
    case EAR_OK:
        return "ok";
    case EAR_ERROR_ARGUMENT:
        return "bad argument";
    case EAR_ERROR_MEMORY:
        return "out of memory";
    case EAR_ERROR_NOT_FOUND:
        return "not found";
    case EAR_ERROR_IO:
        return "input or output failed";
    case EAR_ERROR_FORMAT:
        return "bad file";
    case EAR_ERROR_FULL:
        return "no room";
    case EAR_ERROR_SYSTEM:
        return "refused by the system";
    case EAR_ERROR_UNSUPPORTED:
        return "not supported";
    }
    return "unknown result";
}
