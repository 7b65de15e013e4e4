// The part of audio.h that needs libsndfile.
#include "support/audio.h"

#include "base/file.h"
#include "base/path.h"

#include <sndfile.h>

void audio_write_as(const char *path, test_audio audio, int sndfile_format) {
    if (ear_file_stat(path).kind == EAR_FILE_ABSENT)
        test_write(path, ""); // for its folders
    SF_INFO info = {.samplerate = audio.rate, .channels = audio.channels, .format = sndfile_format};
    SNDFILE *file = sf_open(path, SFM_WRITE, &info);
    if (!file)
        fail_msg("cannot write %s: %s", path, sf_strerror(NULL));
    // The PEAK chunk holds the time of writing, which would make equal files differ.
    sf_command(file, SFC_SET_ADD_PEAK_CHUNK, NULL, SF_FALSE);
    for (size_t done = 0; done < audio.frames; done += 4096) {
        test_audio part = audio_slice(audio, done, EAR_MIN(audio.frames - done, 4096));
        assert_int_equal(sf_writef_float(file, part.samples, (sf_count_t)part.frames), part.frames);
    }
    assert_int_equal(sf_close(file), 0);
}

void audio_write(const char *path, test_audio audio) {
    audio_write_as(path, audio, SF_FORMAT_WAV | SF_FORMAT_FLOAT);
}

test_audio audio_read(const char *path) {
    SF_INFO info = {0};
    SNDFILE *file = sf_open(path, SFM_READ, &info);
    if (!file)
        fail_msg("cannot read %s: %s", path, sf_strerror(NULL));
    test_audio audio = audio_silence((size_t)info.frames, info.channels, info.samplerate);
    audio.frames = (size_t)sf_readf_float(file, audio.samples, info.frames);
    sf_close(file);
    return audio;
}
