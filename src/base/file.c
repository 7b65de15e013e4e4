// The parts of file.h that are the same on every platform.
#include "base/file.h"

#include "base/memory.h"
#include "base/path.h"

#include <string.h>

static char *read_whole(const ear_allocator *allocator, ear_file *file, const char *path,
                        ear_report *report) {
    size_t size = (size_t)ear_file_size(file);
    char *bytes = ear_alloc(allocator, size + 1, 1);
    if (!bytes) {
        (void)EAR_FAIL_MEMORY(report);
        return NULL;
    }
    if (ear_file_read_at(file, 0, bytes, size))
        return bytes;
    ear_report_error(report, EAR_ERROR_IO, EAR_IN_FILE(path), "cannot read it to its end");
    ear_free(allocator, bytes);
    return NULL;
}

char *ear_file_read_all(const ear_allocator *allocator, const char *path, size_t limit,
                        size_t *size, ear_report *report) {
    ear_file *file = ear_file_open(allocator, path, report);
    if (!file)
        return NULL;
    char *bytes = NULL;
    if (ear_file_size(file) > limit)
        ear_report_error(report, EAR_ERROR_FORMAT, EAR_IN_FILE(path),
                         "the file is larger than the limit of %llu bytes",
                         (unsigned long long)limit);
    else
        bytes = read_whole(allocator, file, path, report);
    *size = bytes ? (size_t)ear_file_size(file) : 0;
    ear_file_close(file);
    return bytes;
}

bool ear_file_write_all(const ear_allocator *allocator, const char *path, const void *bytes,
                        size_t count, ear_report *report) {
    ear_writer *writer = ear_writer_open(allocator, path, report);
    if (!writer)
        return false;
    ear_writer_write(writer, bytes, count, report);
    return ear_writer_commit(writer, report);
}

bool ear_writer_is_temporary(const char *name) {
    return strncmp(name, EAR_TEMPORARY_PREFIX, strlen(EAR_TEMPORARY_PREFIX)) == 0 &&
           ear_path_ends_with(name, EAR_TEMPORARY_SUFFIX);
}

bool ear_file_is_within(const char *path, const char *folder, char *inner) {
    char part[EAR_PATH_MAX], real[EAR_PATH_MAX], top[EAR_PATH_MAX];
    if (ear_file_real_path(top, folder) != EAR_OK || !ear_path_join(part, "", path))
        return false;
    for (ear_result found; (found = ear_file_real_path(real, part)) != EAR_OK;
         ear_path_folder(part, part))
        if (found != EAR_ERROR_NOT_FOUND || !ear_path_name(part)[0] || ear_file_is_link(part) ||
            strcmp(ear_path_name(part), "..") == 0)
            return false;
    size_t length = strlen(top) - !ear_path_name(top)[0]; // only a root ends in a slash
    if (strncmp(real, top, length) != 0 || (real[length] != '/' && real[length] != '\0'))
        return false;
    if (!inner)
        return true;
    const char *absent = path + strlen(part);
    return ear_path_join(inner, real + length + (real[length] == '/'),
                         absent + strspn(absent, "/\\"));
}
