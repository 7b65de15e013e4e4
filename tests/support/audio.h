// Making test signals and measuring renders. It uses the C library's maths and libsndfile, and none
// of the code under test. All memory lasts until the test ends.
#ifndef EAR_TESTS_AUDIO_H
#define EAR_TESTS_AUDIO_H

#include "support/test.h"

typedef struct test_audio {
    float *samples; // interleaved
    size_t frames;
    int channels, rate;
} test_audio;

test_audio audio_silence(size_t frames, int channels, int rate);
test_audio audio_constant(size_t frames, float value);                     // mono, 48 kHz
test_audio audio_sine(size_t frames, double hertz, double peak, int rate); // mono, from phase 0
test_audio audio_noise(size_t frames, int channels, double peak, uint64_t seed); // on 16-bit steps

// As a float WAV, or in one of libsndfile's formats.
void audio_write(const char *path, test_audio audio);
void audio_write_as(const char *path, test_audio audio, int sndfile_format);
test_audio audio_read(const char *path);

// A view of some frames, and a copy of one channel.
test_audio audio_slice(test_audio audio, size_t first, size_t frames);
test_audio audio_channel(test_audio audio, int channel);

double to_db(double gain);
double from_db(double db);

// Over every channel.
double audio_peak(test_audio audio);
double audio_rms(test_audio audio);

// The first frame that is not silent, and the one after the last; both are `frames` for silence.
size_t audio_onset(test_audio audio);
size_t audio_end(test_audio audio);

// The least-squares fit of a sine to the first channel: its peak, and the RMS of all that is left.
typedef struct tone_fit {
    double amplitude, residue;
} tone_fit;
tone_fit audio_fit_tone(test_audio audio, double hertz);

// The largest second difference in the first channel. A sine of amplitude a and w radians a frame
// has a * w * w, while a step of s has s: a click stands far above a low tone.
double audio_roughness(test_audio audio);

#endif
