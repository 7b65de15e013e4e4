#include "synth/foley_signal.h"

enum {
    FADE_IN = 8,
    LEVEL_PASSES = 4,
};

static const double knee = 0.45, ceiling = 0.69; // -3.2 dBFS

void ear_foley_filter_tune(ear_foley_filter *filter, double hertz, double q) {
    double turns = EAR_MIN(hertz, 20000) / (2 * EAR_SAMPLE_RATE);
    double g = ear_sin_turns(turns) / ear_cos_turns(turns);
    filter->damping = 1 / q;
    filter->a1 = 1 / (1 + g * (g + filter->damping));
    filter->a2 = g * filter->a1;
    filter->a3 = g * filter->a2;
}

static double knot(uint64_t seed, uint32_t index) {
    ear_random random = ear_random_start(seed, 0, index);
    return ear_random_between(&random, -1, 1);
}

static double smooth(double t) {
    return t * t * (3 - 2 * t);
}

double ear_foley_drift(uint64_t seed, uint32_t knots, double phase) {
    double place = phase * knots;
    uint32_t index = (uint32_t)place;
    double from = knot(seed, index % knots), to = knot(seed, (index + 1) % knots);
    return from + (to - from) * smooth(place - index);
}

// Through the K filter of BS.1770, ungated and over its own length, as short files are measured.
static double loudness(const float *samples, uint32_t frames) {
    double shelf[2] = {0}, high[2] = {0}, sum = 0;
    for (uint32_t block = 0; block < frames; block += EAR_FOLEY_BLOCK) {
        for (uint32_t i = block; i < block + EAR_FOLEY_BLOCK; i++) {
            double x = samples[i];
            double y = 1.53512485958697 * x + shelf[0];
            shelf[0] = shelf[1] - 2.69169618940638 * x + 1.69065929318241 * y;
            shelf[1] = 1.19839281085285 * x - 0.73248077421585 * y;
            double z = y + high[0];
            high[0] = high[1] - 2 * y + 1.99004745483398 * z;
            high[1] = y - 0.99007225036621 * z;
            sum += z * z;
        }
        for (int i = 0; i < 2; i++) {
            shelf[i] = ear_foley_cut(shelf[i]);
            high[i] = ear_foley_cut(high[i]);
        }
    }
    return ear_gain_to_db(sqrt(sum / frames)) - 0.691;
}

// Rounds off what passes the knee. True if anything did.
static bool amplify(float *samples, uint32_t frames, double gain) {
    bool rounded = false;
    for (uint32_t i = 0; i < frames; i++) {
        double x = ear_foley_cut(samples[i] * gain), over = (fabs(x) - knee) / (ceiling - knee);
        if (over > 0) {
            double size = knee + (ceiling - knee) * over / sqrt(1 + over * over);
            x = x < 0 ? -size : size;
            rounded = true;
        }
        samples[i] = (float)x;
    }
    return rounded;
}

// Rounding the peaks costs loudness, which the next pass makes up.
static void set_level(float *samples, uint32_t frames, double lufs) {
    for (int pass = 0; pass < LEVEL_PASSES; pass++) {
        double lack = lufs - loudness(samples, frames);
        if ((pass > 0 && lack < 0.7) || !amplify(samples, frames, ear_db_to_gain(lack)))
            return;
    }
}

static void fade_out(float *samples, uint32_t frames) {
    for (uint32_t i = 0; i < frames; i++)
        samples[i] = (float)(samples[i] * smooth((double)(frames - 1 - i) / frames));
}

// Takes the sum away in the shape of an arch, which leaves both ends at zero.
static void remove_offset(float *samples, uint32_t frames) {
    double sum = 0, last = frames - 1;
    for (uint32_t i = 0; i < frames; i++)
        sum += samples[i];
    double scale = 6 * sum / (last * (last * last - 1));
    for (uint32_t i = 0; i < frames; i++)
        samples[i] = (float)(samples[i] - scale * i * (last - i));
}

void ear_foley_finish_shot(float *samples, uint32_t frames, double lufs) {
    for (uint32_t i = 0; i < FADE_IN; i++)
        samples[i] *= (float)i / FADE_IN;
    fade_out(samples + frames - frames / 4, frames / 4);
    set_level(samples, frames, lufs);
    remove_offset(samples, frames);
}

void ear_foley_finish_loop(float *samples, uint32_t frames, double lufs) {
    fade_out(samples + frames + EAR_FOLEY_OVERHANG / 2, EAR_FOLEY_OVERHANG / 2);
    for (uint32_t i = 0; i < EAR_FOLEY_OVERHANG; i++)
        samples[i] += samples[frames + i];
    set_level(samples, frames, lufs);
}
