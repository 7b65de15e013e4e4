#include "base/memory.h"
#include "base/path.h"
#include "cook/audio/wave_cook.h"

#include <string.h>

size_t ear_audio_extension(const char *path, int *rank) {
    // Lossless first: where a master lies beside its export, the master plays.
    static const char *const extensions[] = {".wav",  ".wave", ".flac", ".aiff", ".aif",
                                             ".aifc", ".ogg",  ".oga",  ".opus", ".mp3"};
    for (size_t i = 0; i < EAR_COUNT(extensions); i++) {
        if (!ear_path_ends_with(path, extensions[i]))
            continue;
        if (rank)
            *rank = (int)i;
        return strlen(extensions[i]);
    }
    return 0;
}
