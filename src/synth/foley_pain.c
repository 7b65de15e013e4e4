// A grunt: a strained glottis and breath, through the resonances of a mouth that closes.
#include "base/memory.h"
#include "synth/foley_makers.h"
#include "synth/foley_signal.h"

enum {
    FORMANTS = 5
};

static const double lufs = -17;
static const double widths_hz[FORMANTS] = {110, 130, 190, 260, 350};

// "Ugh", "oof" and "agh".
static const struct grunt {
    double ms;
    double voiced;                       // the share of it before only breath is left
    double start_hz, peak_hz, end_hz;    // of the voice
    double rasp;                         // how unlike alternate periods are
    double from[FORMANTS], to[FORMANTS]; // in Hz
} grunts[EAR_FOLEY_PAIN_VARIANTS] = {
    {340, 0.68, 135, 162, 88, 0.20, {660, 1190, 2450, 3400, 4400}, {500, 1050, 2350, 3300, 4400}},
    {320, 0.55, 150, 178, 105, 0.12, {520, 950, 2400, 3300, 4300}, {370, 820, 2250, 3250, 4300}},
    {400, 0.74, 150, 195, 98, 0.30, {760, 1330, 2550, 3500, 4500}, {590, 1200, 2300, 3350, 4400}},
};

typedef struct glottis {
    double phase;
    double pace, strength; // of this period: jitter and shimmer
    bool odd;
} glottis;

// Quickly up to 1 at `peak`, and down to 0 at `end`.
static double arch(double t, double peak, double end) {
    if (t < peak)
        return t / peak * (2 - t / peak);
    double fall = EAR_MIN((t - peak) / (end - peak), 1);
    return 1 - fall * fall * (3 - 2 * fall);
}

// The slope of a flow of x^2 (1 - x) while the folds are open, and the noise of that flow. Periods
// grow more uneven as the voice gives out.
static double glottis_next(glottis *g, ear_random *random, double hertz, double roughness) {
    static const double open = 0.5, closing = 0.04;
    g->phase += hertz * g->pace / EAR_SAMPLE_RATE;
    if (g->phase >= 1) {
        g->phase -= 1;
        g->odd = !g->odd;
        g->pace = 1 + roughness * ((g->odd ? 0.08 : -0.08) + 0.3 * ear_foley_noise(random));
        g->strength = 1 + roughness * ((g->odd ? 0.6 : -0.6) + ear_foley_noise(random));
    }
    double x = g->phase / open;
    if (x >= 1)
        return -g->strength * EAR_MAX(0, 1 - (x - 1) / closing);
    return g->strength * (x * (2 - 3 * x) + 1.2 * x * x * (1 - x) * ear_foley_noise(random));
}

float *ear_foley_make_pain(const ear_allocator *allocator, uint32_t variant, uint32_t *frames) {
    const struct grunt *grunt = &grunts[variant];
    *frames = ear_foley_frames(grunt->ms);
    float *samples = ear_alloc(allocator, *frames, sizeof(float));
    if (!samples)
        return NULL;
    ear_random random = ear_random_start(EAR_FOLEY_PAIN, 0, variant);
    glottis folds = {.phase = 0.2, .pace = 1, .strength = 1};
    ear_foley_filter mouth[FORMANTS] = {0}, lips = {0};
    ear_foley_filter_tune(&lips, 1800, 0.5);
    for (uint32_t block = 0; block < *frames; block += EAR_FOLEY_BLOCK) {
        double t = (double)block / *frames, spent = EAR_MIN(t / grunt->voiced, 1);
        double base = spent < 0.2 ? grunt->start_hz : grunt->end_hz;
        double hertz = base + (grunt->peak_hz - base) * arch(spent, 0.2, 1);
        double voice = sqrt(arch(t, 0.06, grunt->voiced)) * EAR_MIN(t / 0.03, 1);
        double breath = 0.3 * arch(t, 0.01, 0.12) + 0.24 * arch(t, 0.8 * grunt->voiced, 1);
        for (int f = 0; f < FORMANTS; f++) {
            double centre = grunt->from[f] + (grunt->to[f] - grunt->from[f]) * t;
            // An open glottis damps the mouth.
            ear_foley_filter_tune(&mouth[f], centre, centre / (widths_hz[f] * (1.6 - 0.7 * voice)));
        }
        for (uint32_t i = block; i < block + EAR_FOLEY_BLOCK; i++) {
            double x = voice * glottis_next(&folds, &random, hertz, grunt->rasp * (0.5 + spent));
            x += breath * ear_foley_noise(&random);
            for (int f = 0; f < FORMANTS; f++)
                x = ear_foley_filter_run(&mouth[f], x).low;
            // This lift stands for the formants above the last, and for the effort.
            ear_foley_outputs out = ear_foley_filter_run(&lips, x);
            samples[i] = (float)(out.low + 2 * out.band + 9 * out.high);
        }
    }
    ear_foley_finish_shot(samples, *frames, lufs);
    return samples;
}
