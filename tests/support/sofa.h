// Measuring binaural responses against a SOFA file's own, with none of the cook's code.
#ifndef EAR_TESTS_SOFA_H
#define EAR_TESTS_SOFA_H

#include "support/audio.h"

enum {
    SOFA_BIN_HERTZ = 50,
    SOFA_BINS = 400
};

// Of a stereo impulse response at any rate. Left, then right.
typedef struct sofa_spectrum {
    double re[2][SOFA_BINS], im[2][SOFA_BINS];
} sofa_spectrum;

typedef struct sofa_direction {
    ear_vector toward;      // a unit vector: X right, Y up, Z back
    double share;           // of the sphere, that is nearer to it than to any other
    test_audio response;    // as the file has it
    sofa_spectrum spectrum; // equalised for the diffuse field
} sofa_direction;

typedef struct sofa_set {
    sofa_direction *directions;
    size_t count;
} sofa_set;

// These skip the test where the file is absent.
const char *sofa_kemar_path(void);
const char *sofa_cipic_path(void);

// For a file with the left ear first and no Data.Delay. It lasts until the test ends.
sofa_set sofa_read(const char *path);

// Unit vectors spread evenly over the sphere.
ear_vector sofa_even_direction(size_t index, size_t count);

void sofa_transform(test_audio stereo, sofa_spectrum *out);

// The mean power in the third of an octave around `hertz`.
double sofa_band_power(const sofa_spectrum *spectrum, int ear, double hertz);

// The mean difference, over both ears and the thirds of an octave from 2 to 16 kHz.
double sofa_level_error_db(const sofa_spectrum *a, const sofa_spectrum *b);

// The gain in power for pink noise, of both ears together.
double sofa_pink_power(const sofa_spectrum *spectrum);

// Microseconds by which the left ear lags the right, by cross-correlation below 1.5 kHz.
double sofa_interaural_delay(const sofa_spectrum *spectrum);

#endif
