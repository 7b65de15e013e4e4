#include "spatial/air.h"

#include "base/maths.h"

#include <math.h>

#define STEPS_PER_ROOT_METRE 2

const float ear_air_db_per_metre[EAR_OCTAVES] = {0.00044F, 0.00131F, 0.00273F, 0.00466F,
                                                 0.00989F, 0.0297F,  0.105F,   0.365F};

// Any two poles divide the power by 1 + linear s + square s^2, where s is sin^2(w / 2).
typedef struct loss_curve {
    double linear, square;
} loss_curve;

// By least squares on the relative error. An octave counts for less as it sinks out of hearing.
static loss_curve fit_curve(double metres) {
    double ss = 0, sq = 0, qq = 0, s_wanted = 0, q_wanted = 0;
    for (size_t octave = 1; octave < EAR_OCTAVES; octave++) {
        double db = EAR_MIN((ear_air_db_per_metre[octave] - ear_air_db_per_metre[0]) * metres, 90);
        double kept = ear_db_to_gain(-2 * db);
        double sine = ear_sin_turns(ear_octave_hertz(octave) / (2 * EAR_SAMPLE_RATE));
        double s = sine * sine * kept;
        double q = s * sine * sine;
        double sunk = db * db / (15 * 15);
        double weight = 1 / (1 + sunk * sunk);
        ss += weight * s * s;
        sq += weight * s * q;
        qq += weight * q * q;
        s_wanted += weight * s * (1 - kept);
        q_wanted += weight * q * (1 - kept);
    }
    double determinant = ss * qq - sq * sq;
    loss_curve curve = {(s_wanted * qq - q_wanted * sq) / determinant,
                        (q_wanted * ss - s_wanted * sq) / determinant};
    // With neither term negative, it falls all the way.
    if (curve.square < 0)
        return (loss_curve){s_wanted / ss, 0};
    return curve.linear < 0 ? (loss_curve){0, q_wanted / qq} : curve;
}

void ear_air_init(ear_air *air) {
    for (size_t step = 0; step <= EAR_AIR_STEPS; step++) {
        double root = (double)step / STEPS_PER_ROOT_METRE;
        loss_curve curve = fit_curve(root * root);
        // The denominator's three terms, from its values at both ends of the band and its top term.
        double at_top = sqrt(1 + curve.linear + curve.square);
        double outer = (1 + at_top) / 2;
        double first = (outer + sqrt(outer * outer - curve.square / 4)) / 2;
        air->poles[step][0] = (float)((at_top - 1) / 2 / first);
        air->poles[step][1] = (float)((first - outer) / first);
        air->gains[step] = (float)ear_db_to_gain(-ear_air_db_per_metre[0] * root * root);
    }
}

static float between(float low, float high, float share) {
    return low + (high - low) * share;
}

void ear_air_filter(const ear_air *air, float metres, float coefficients[EAR_COEFFICIENTS]) {
    // The floor keeps the coefficients far from denormal products.
    float place = EAR_CLAMP(sqrtf(metres) * STEPS_PER_ROOT_METRE, 0.01F, EAR_AIR_STEPS - 0.01F);
    size_t step = (size_t)(int)place;
    float share = place - (float)(int)place;
    float a1 = between(air->poles[step][0], air->poles[step + 1][0], share);
    float a2 = between(air->poles[step][1], air->poles[step + 1][1], share);
    coefficients[EAR_B0] = between(air->gains[step], air->gains[step + 1], share) * (1 - a1 - a2);
    coefficients[EAR_B1] = coefficients[EAR_B2] = 0;
    coefficients[EAR_A1] = a1;
    coefficients[EAR_A2] = a2;
}
