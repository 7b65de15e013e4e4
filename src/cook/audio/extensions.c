#include "base/memory.h"
#include "base/path.h"
#include "cook/audio/wave_cook.h"
#include "model/sfx.h"

#include <string.h>

size_t ear_audio_extension(const char *path, int *rank) {
    // Procedural first, then lossless: where a master lies beside its export, the master plays.
    static const char *const extensions[] = {".wav",  ".wave", ".flac", ".aiff", ".aif",
                                             ".aifc", ".ogg",  ".oga",  ".opus", ".mp3"};
    ear_sfx_format format = ear_sfx_format_of(path);
    if (format != EAR_SFX_NO_FORMAT) {
        if (rank)
            *rank = format;
        return strlen(ear_sfx_extensions[format]);
    }
    for (size_t i = 0; i < EAR_COUNT(extensions); i++) {
        if (!ear_path_ends_with(path, extensions[i]))
            continue;
        if (rank)
            *rank = EAR_SFX_FORMATS + (int)i;
        return strlen(extensions[i]);
    }
    return 0;
}
