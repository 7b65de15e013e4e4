// Paths as text. Every output is a buffer of EAR_PATH_MAX bytes.
#ifndef EAR_BASE_PATH_H
#define EAR_BASE_PATH_H

#include <earshot/core.h>

enum {
    EAR_PATH_MAX = 4096
};

bool ear_path_is_absolute(const char *path);

// `name` under `folder`, or by itself where it is absolute or the folder is empty. False if that is
// too long. `out` may be `folder`.
bool ear_path_join(char *out, const char *folder, const char *name);

// What comes before the last part: empty for a bare name. `out` may be `path`.
void ear_path_folder(char *out, const char *path);

// The last part.
const char *ear_path_name(const char *path);

// In place: turns \ into /, and removes empty parts, "." and each ".." that has a part to undo.
void ear_path_tidy(char *path);

// Whether it ends with that lower-case suffix, in either case.
bool ear_path_ends_with(const char *path, const char *suffix);

#endif
