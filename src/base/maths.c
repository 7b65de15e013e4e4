#include "base/maths.h"

#include <math.h>
#include <string.h>

#define LN_2 0.69314718055994530942
#define DB_PER_DOUBLING 6.02059991327962390427

// Taylor series, for |x| up to pi / 4. From 1 it is the sine over x, and from 0 the cosine.
static double alternating_series(double x, int first_power) {
    static const double inverse_pair[] = {
        1.0 / 2,  1.0 / 6,   1.0 / 12,  1.0 / 20,  1.0 / 30,  1.0 / 42,  1.0 / 56,  1.0 / 72,
        1.0 / 90, 1.0 / 110, 1.0 / 132, 1.0 / 156, 1.0 / 182, 1.0 / 210, 1.0 / 240, 1.0 / 272,
    };
    double sum = 1;
    for (int n = 14 + first_power; n >= 0; n -= 2)
        sum = 1 - sum * (x * x * inverse_pair[n]);
    return sum;
}

static double sine_from_quarter(double turns, int64_t quarters_ahead) {
    int64_t quarter = ear_round(turns * 4);
    double x = (turns - (double)quarter * 0.25) * (2 * EAR_PI);
    uint64_t quadrant = (uint64_t)(quarter + quarters_ahead);
    double value = quadrant & 1 ? alternating_series(x, 0) : x * alternating_series(x, 1);
    return quadrant & 2 ? 0 - value : value;
}

double ear_sin_turns(double turns) {
    return sine_from_quarter(turns, 0);
}

double ear_cos_turns(double turns) {
    return sine_from_quarter(turns, 1);
}

// For x from 0 to 1. Two halvings of the angle leave a short series.
static double atan_turns(double x) {
    for (int halving = 0; halving < 2; halving++)
        x /= 1 + sqrt(1 + x * x);
    double sum = 0;
    for (int n = 21; n > 0; n -= 2)
        sum = 1.0 / n - sum * (x * x);
    return x * sum * (2 / EAR_PI);
}

double ear_atan2_turns(double y, double x) {
    double across = fabs(x);
    double up = fabs(y);
    double angle = 0;
    if (up > 0)
        angle = up < across ? atan_turns(up / across) : 0.25 - atan_turns(across / up);
    angle = x < 0 ? 0.5 - angle : angle;
    return y < 0 ? -angle : angle;
}

double ear_exp2(double x) {
    x = EAR_CLAMP(x, -1000.0, 1000.0);
    int64_t whole = ear_round(x);
    double y = (x - (double)whole) * LN_2;
    double sum = 1;
    for (int n = 13; n > 0; n--)
        sum = 1 + sum * (y / n);
    uint64_t bits = (uint64_t)(whole + 1023) << 52;
    double power;
    memcpy(&power, &bits, sizeof power);
    return sum * power;
}

double ear_log2(double x) {
    uint64_t bits;
    memcpy(&bits, &x, sizeof bits);
    int exponent = (int)(bits >> 52 & 0x7FF) - 1023;
    bits = (bits & 0xFFFFFFFFFFFFFU) | (uint64_t)1023 << 52;
    double mantissa;
    memcpy(&mantissa, &bits, sizeof mantissa);
    if (mantissa > 2 * EAR_SQRT_HALF) {
        mantissa *= 0.5;
        exponent++;
    }
    // ln m = 2 atanh((m - 1) / (m + 1))
    double z = (mantissa - 1) / (mantissa + 1);
    double sum = 0;
    for (int n = 21; n > 0; n -= 2)
        sum = sum * (z * z) + 1.0 / n;
    return exponent + z * sum * (2 / LN_2);
}

double ear_db_to_gain(double db) {
    return db <= EAR_SILENT_DB ? 0 : ear_exp2(db / DB_PER_DOUBLING);
}

double ear_gain_to_db(double gain) {
    return gain > 1e-10 ? ear_log2(gain) * DB_PER_DOUBLING : EAR_SILENT_DB;
}
