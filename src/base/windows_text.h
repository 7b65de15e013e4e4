// The platform layer on Windows: between UTF-8 and the system's UTF-16.
#ifndef EAR_BASE_WINDOWS_TEXT_H
#define EAR_BASE_WINDOWS_TEXT_H

#include "base/path.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

typedef struct ear_wide_path {
    wchar_t text[EAR_PATH_MAX];
} ear_wide_path;

// Absolute, and in the form that may be longer than 260 characters. An empty path is the current
// folder. False, with the system's last error set, for one that is too long or not UTF-8.
bool ear_widen_path(ear_wide_path *out, const char *path);

// Into EAR_PATH_MAX bytes, with forward slashes. `length` is -1 for text that is terminated.
bool ear_narrow_path(char *out, const wchar_t *path, int length);

#endif
