// What the files of Windows's file.h share.
#ifndef EAR_BASE_FILE_WINDOWS_H
#define EAR_BASE_FILE_WINDOWS_H

#include "base/file.h"
#include "base/windows_text.h"

// Others may still write, rename or remove it, as on the other systems. Null on failure.
HANDLE ear_windows_open(const char *path, DWORD access, DWORD creation, DWORD flags);

// Reports the system's last error, and is false.
bool ear_windows_fail(ear_report *report, const char *path, const char *action);

bool ear_windows_read_at(HANDLE handle, uint64_t offset, void *bytes, size_t count);

#endif
