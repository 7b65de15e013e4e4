#include "cook/head/equalise.h"

#include "base/maths.h"

#include <math.h>

#define BASS_HERTZ 300.0
#define TOP_HERTZ 20000.0
#define TOP_OF_RATE 0.45 // above it lies the converter's own filter
#define TRUSTED 1e-3     // the least power, over the band's mean, that is taken for a measurement
#define POWER_FLOOR 1e-7 // likewise, the least that is divided by

void ear_diffuse_power(const ear_ear_gains *gains, const ear_head_point *points,
                       double power[EAR_SPECTRUM_BINS]) {
    for (size_t bin = 0; bin < EAR_SPECTRUM_BINS; bin++)
        power[bin] = 0;
    for (size_t point = 0; point < EAR_HEAD_POINTS; point++)
        for (size_t ear = 0; ear < 2; ear++)
            for (size_t bin = 0; bin < EAR_SPECTRUM_BINS; bin++)
                power[bin] +=
                    points[point].share * gains[point].of[ear][bin] * gains[point].of[ear][bin];
}

// A head is too small to shade the bass, and measuring loudspeakers give too little to show that.
static void flatten_bass(float *gains) {
    for (size_t bin = 0; (double)bin * EAR_BIN_HERTZ < BASS_HERTZ; bin++) {
        double kept = pow((double)bin * EAR_BIN_HERTZ / BASS_HERTZ, 2);
        gains[bin] = (float)sqrt(kept * gains[bin] * gains[bin] + (1 - kept) / 2);
    }
}

// The level of the last sixth of an octave goes on to the end, so the far ear stays shaded.
static void extend_treble(float *gains, size_t top) {
    size_t count = top / 9 + 1;
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += gains[top - i] * gains[top - i];
    for (size_t bin = top + 1; bin < EAR_SPECTRUM_BINS; bin++)
        gains[bin] = (float)sqrt(sum / (double)count);
}

void ear_equalise_head(ear_ear_gains *gains, const ear_head_point *points, double rate,
                       float filter[EAR_SPECTRUM_BINS]) {
    double power[EAR_SPECTRUM_BINS];
    ear_diffuse_power(gains, points, power);
    size_t top = (size_t)(EAR_MIN(TOP_HERTZ, TOP_OF_RATE * rate) / EAR_BIN_HERTZ);
    double mean = 1e-30;
    for (size_t bin = 0; bin <= top; bin++)
        mean += power[bin] / (double)(top + 1);
    while (top > 0 && power[top] < TRUSTED * mean)
        top--;
    for (size_t bin = 0; bin < EAR_SPECTRUM_BINS; bin++)
        filter[bin] = (float)(1 / sqrt(power[bin] + POWER_FLOOR * mean));
    for (size_t point = 0; point < EAR_HEAD_POINTS; point++) {
        for (size_t ear = 0; ear < 2; ear++) {
            float *own = gains[point].of[ear];
            for (size_t bin = 0; bin <= top; bin++)
                own[bin] *= filter[bin];
            extend_treble(own, top);
            flatten_bass(own);
        }
    }
}
