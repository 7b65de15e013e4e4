// A point is a mean of all measurements, weighted by a steep inverse power of distance. That needs
// no triangulation, never overshoots, and across a gap blends its whole rim smoothly.
#include "cook/head/regrid.h"

#include "base/maths.h"
#include "base/vector.h"

// In radians. Measurements nearer than this count alike, so a dense file is averaged.
#define BLUR 0.035
#define NEGLIGIBLE 1e-4 // of the greatest weight

static double weight_between(ear_vector a, ear_vector b) {
    double squared = 2 - 2 * ear_vector_dot(a, b) + BLUR * BLUR;
    return 1 / (squared * squared * squared);
}

static double greatest_weight(const ear_sofa *sofa, ear_vector direction) {
    double greatest = 0;
    for (size_t i = 0; i < sofa->count; i++) {
        double weight = weight_between(sofa->measurements[i].direction, direction);
        greatest = EAR_MAX(greatest, weight);
    }
    return greatest;
}

static ear_ear_gains gains_toward(const ear_sofa *sofa, const ear_spectra *spectra,
                                  ear_vector direction) {
    double least = NEGLIGIBLE * greatest_weight(sofa, direction);
    ear_ear_gains sum = {0};
    float total = 0;
    for (size_t i = 0; i < sofa->count; i++) {
        float weight = (float)(weight_between(sofa->measurements[i].direction, direction) - least);
        if (weight <= 0)
            continue;
        total += weight;
        for (size_t ear = 0; ear < 2; ear++)
            for (size_t bin = 0; bin < EAR_SPECTRUM_BINS; bin++)
                sum.of[ear][bin] += weight * spectra[i].gains.of[ear][bin];
    }
    for (size_t ear = 0; ear < 2; ear++)
        for (size_t bin = 0; bin < EAR_SPECTRUM_BINS; bin++)
            sum.of[ear][bin] /= total;
    return sum;
}

void ear_regrid_gains(const ear_sofa *sofa, const ear_spectra *spectra,
                      const ear_head_point *points, ear_ear_gains *out) {
    for (size_t point = 0; point < EAR_HEAD_POINTS; point++)
        out[point] = gains_toward(sofa, spectra, points[point].direction);
}

// Such a mean is flat around each measurement, so between sparse ones a lag would climb in steps.
// Nearly all of a lag is in proportion to x, so only the rest is averaged.
void ear_regrid_lags(const ear_sofa *sofa, const double *lags, const ear_head_point *points,
                     double *out) {
    const ear_sofa_measurement *items = sofa->measurements;
    double moment = 0, spread = 0;
    for (size_t i = 0; i < sofa->count; i++) {
        moment += items[i].direction.x * lags[i];
        spread += items[i].direction.x * items[i].direction.x;
    }
    double slope = moment / spread;
    for (size_t point = 0; point < EAR_HEAD_POINTS; point++) {
        double sum = 0, total = 0;
        for (size_t i = 0; i < sofa->count; i++) {
            double weight = weight_between(items[i].direction, points[point].direction);
            sum += weight * (lags[i] - slope * items[i].direction.x);
            total += weight;
        }
        out[point] = slope * points[point].direction.x + sum / total;
    }
}
