// The measures of ISO 3382, in octaves, from an impulse response or a histogram of energy. It uses
// the C library's maths and none of the code under test. All memory lasts until the test ends.
#ifndef EAR_TESTS_ROOM_MEASURE_H
#define EAR_TESTS_ROOM_MEASURE_H

#include "support/audio.h"

enum {
    ROOM_OCTAVES = 6,          // 125 Hz to 4 kHz
    ROOM_BINS_A_SECOND = 1000, // of a histogram
};

// Energy over time in one octave, where 1 is all that an impulse of height 1 has there.
typedef struct room_histogram {
    double *bins;
    size_t count;
} room_histogram;

typedef struct room_measures {
    double energy, early, late; // in all, and before and after 80 ms
    double c80_db;
    double t30, edt; // seconds; NaN where the curve does not fall far enough
} room_measures;

double room_octave_hertz(size_t octave);
double energy_db(double energy);

// The first channel, through a filter that has no delay.
test_audio room_filter(test_audio audio, double low_hertz, double high_hertz);

// Of the first channel, with time counted from the frame `zero`. Whatever comes before that, as the
// filter's own ringing does, is in the first bin.
room_histogram room_histogram_of(test_audio response, size_t zero, size_t octave);

// For the start of each bin, the energy that is still to come, in dB from the whole.
double *room_decay_curve(room_histogram histogram);

room_measures room_measure(room_histogram histogram);

// The widest gap in dB between two decay curves, until the reference's has fallen to `floor_db`.
double room_curve_gap(room_histogram histogram, room_histogram reference, double floor_db);

#endif
