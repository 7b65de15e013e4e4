#include "wav.h"

#include "failure.h"

#include <earshot/core.h>

enum {
    HEADER_BYTES = 44,
    FRAME_BYTES = 2 * sizeof(float),
    FORMAT_FLOAT = 3,
};

static bool write_header(SDL_RWops *file, Uint32 data_bytes) {
    return SDL_RWwrite(file, "RIFF", 4, 1) && SDL_WriteLE32(file, HEADER_BYTES - 8 + data_bytes) &&
           SDL_RWwrite(file, "WAVEfmt ", 8, 1) && SDL_WriteLE32(file, 16) &&
           SDL_WriteLE16(file, FORMAT_FLOAT) && SDL_WriteLE16(file, 2) &&
           SDL_WriteLE32(file, EAR_SAMPLE_RATE) &&
           SDL_WriteLE32(file, EAR_SAMPLE_RATE * FRAME_BYTES) && SDL_WriteLE16(file, FRAME_BYTES) &&
           SDL_WriteLE16(file, 32) && SDL_RWwrite(file, "data", 4, 1) &&
           SDL_WriteLE32(file, data_bytes);
}

SDL_RWops *wav_open(const char *path) {
    SDL_RWops *file = SDL_RWFromFile(path, "wb");
    if (file)
        write_header(file, 0); // to keep its place, until the length is known
    else
        sdl_failure();
    return file;
}

bool wav_write(SDL_RWops *file, const float *samples, size_t frames) {
    return SDL_RWwrite(file, samples, FRAME_BYTES, frames) == frames || sdl_failure();
}

bool wav_close(SDL_RWops *file) {
    Uint32 data_bytes = (Uint32)(SDL_RWtell(file) - HEADER_BYTES);
    bool written = SDL_RWseek(file, 0, RW_SEEK_SET) == 0 && write_header(file, data_bytes);
    return (SDL_RWclose(file) == 0 && written) || sdl_failure();
}
