#include "base/path.h"

#include "base/text.h"

#include <string.h>

static bool is_separator(char c) {
    return c == '/' || c == '\\';
}

bool ear_path_is_absolute(const char *path) {
    return is_separator(path[0]) || (path[0] && path[1] == ':' && is_separator(path[2]));
}

bool ear_path_join(char *out, const char *folder, const char *name) {
    size_t head = ear_path_is_absolute(name) ? 0 : strlen(folder);
    size_t tail = strlen(name);
    if (head + tail + 2 > EAR_PATH_MAX)
        return false;
    memmove(out, folder, head);
    if (head > 0 && tail > 0 && !is_separator(out[head - 1]))
        out[head++] = '/';
    memcpy(out + head, name, tail + 1);
    return true;
}

const char *ear_path_name(const char *path) {
    const char *name = path;
    for (; *path; path++)
        if (is_separator(*path))
            name = path + 1;
    return name;
}

void ear_path_folder(char *out, const char *path) {
    size_t length = (size_t)(ear_path_name(path) - path);
    if (length > 1)
        length--; // the separator stays only where it is the root
    if (length >= EAR_PATH_MAX)
        length = EAR_PATH_MAX - 1;
    memmove(out, path, length);
    out[length] = '\0';
}

void ear_path_tidy(char *path) {
    char *start = path;
    if (is_separator(*path))
        *start++ = '/';
    char *out = start;
    size_t undoable = 0;
    for (const char *in = start; *in;) {
        size_t length = strcspn(in, "/\\");
        const char *next = in + length + (in[length] != '\0');
        bool up = length == 2 && in[0] == '.' && in[1] == '.';
        if (up && undoable > 0) {
            undoable--;
            while (out > start && *--out != '/') {
            }
        } else if (length > 1 || (length == 1 && in[0] != '.')) {
            if (out > start)
                *out++ = '/';
            memmove(out, in, length);
            out += length;
            undoable += !up;
        }
        in = next;
    }
    *out = '\0';
}

bool ear_path_ends_with(const char *path, const char *suffix) {
    size_t length = strlen(path);
    size_t tail = strlen(suffix);
    if (tail > length)
        return false;
    for (size_t i = 0; i < tail; i++)
        if (ear_lower(path[length - tail + i]) != suffix[i])
            return false;
    return true;
}
