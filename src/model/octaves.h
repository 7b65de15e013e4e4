// The bands in which acoustics is worked out.
#ifndef EAR_MODEL_OCTAVES_H
#define EAR_MODEL_OCTAVES_H

#include <earshot/core.h>

enum {
    EAR_OCTAVES = 8, // 125 Hz to 16 kHz
    EAR_OCTAVE_1_KHZ = 3
};

static inline double ear_octave_hertz(size_t octave) {
    return 125U << octave;
}

#endif
