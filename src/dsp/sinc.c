#include "dsp/sinc.h"

#include "base/maths.h"
#include "base/memory.h"

#include <math.h>

// About 84 dB of rejection, which is where the rounding of 16-bit coefficients lies too.
#define KAISER_BETA 8.3
// From the cutoff to the stop band, in cycles per frame, times the taps (Kaiser's estimate).
#define EDGE_WIDTH 2.65
// What would come out above 28 kHz folds back below 20 kHz.
#define FOLDS_AUDIBLY (28000.0 / EAR_SAMPLE_RATE)

typedef struct bank_plan {
    double highest_pitch;
    uint32_t taps, phase_bits;
} bank_plan;

// Each range is as wide as leaves 16 kHz at the output within 0.3 dB at its low end. One bank spans
// pitch 1, so that Doppler shifts do not change banks. Slower filters need fewer phases.
static const bank_plan plans[EAR_SINC_BANKS] = {
    {0, 32, 7},   {0.835, 32, 7}, {1.08, 32, 7}, {1.22, 32, 7}, {1.402, 32, 7}, {1.55, 32, 7},
    {1.8, 48, 6}, {2.05, 48, 6},  {2.3, 48, 6},  {2.65, 64, 6}, {3.0, 64, 6},   {3.6, 96, 5},
    {4.2, 96, 5}, {5.0, 128, 5},  {5.8, 128, 5}, {6.9, 192, 4}, {8.0, 192, 4},
};

// In cycles per source frame.
static double cutoff_of(const bank_plan *plan) {
    if (plan == &plans[EAR_SINC_COPY])
        return 0.5;
    // Played slowly enough, even the images just above the source's band come down into hearing.
    double stop_band = plan->highest_pitch < 1 ? 0.5 : FOLDS_AUDIBLY / plan->highest_pitch;
    return stop_band - EDGE_WIDTH / plan->taps;
}

// The modified Bessel function I0, of an argument given squared.
static double bessel_i0(double squared) {
    double sum = 1;
    double term = 1;
    for (int k = 1; k <= 20; k++) {
        term *= squared * (0.25 / (k * k));
        sum += term;
    }
    return sum;
}

double ear_kaiser_sinc(double frames, double cutoff, uint32_t taps, double beta) {
    double inwards = 1 - 4 * frames * frames / ((double)taps * taps);
    double sinc = frames == 0 ? 2 * cutoff : ear_sin_turns(cutoff * frames) / (EAR_PI * frames);
    return sinc * bessel_i0(beta * beta * inwards) / bessel_i0(beta * beta);
}

static size_t points_of(const bank_plan *plan) {
    return (size_t)plan->taps << plan->phase_bits;
}

// Samples the impulse response at every phase of every tap, both ends included.
static void draw_response(double *response, const bank_plan *plan) {
    size_t half = points_of(plan) / 2;
    double cutoff = cutoff_of(plan);
    double window_scale = 1 / bessel_i0(KAISER_BETA * KAISER_BETA);
    response[half] = 2 * cutoff;
    for (size_t i = 1; i <= half; i++) {
        double frames = (double)i / (1U << plan->phase_bits);
        double outwards = (double)i / (double)half;
        double window = bessel_i0(KAISER_BETA * KAISER_BETA * (1 - outwards * outwards));
        response[half - i] = response[half + i] =
            ear_sin_turns(cutoff * frames) / (EAR_PI * frames) * window * window_scale;
    }
}

static double response_at(const double *response, const bank_plan *plan, size_t phase, size_t tap) {
    return response[((tap + 1) << plan->phase_bits) - phase];
}

// As large as it can be, for precision: coefficients must fit 16 bits, and with any wave each half
// of the kernels' sum must fit 32.
static double largest_scale(const double *response, const bank_plan *plan) {
    double scale = INT16_MAX / response[points_of(plan) / 2];
    for (size_t phase = 0; phase <= 1U << plan->phase_bits; phase++) {
        double halves[2] = {0, 0};
        for (size_t tap = 0; tap < plan->taps; tap++)
            halves[tap >> 1 & 1] += fabs(response_at(response, plan, phase, tap));
        double room = UINT16_MAX - plan->taps; // less what rounding can add
        scale = EAR_MIN(scale, room / EAR_MAX(halves[0], halves[1]));
    }
    return scale;
}

static ear_sinc_bank make_bank(int16_t *rows, double *response, const bank_plan *plan) {
    draw_response(response, plan);
    double scale = largest_scale(response, plan);
    for (size_t phase = 0; phase < 1U << plan->phase_bits; phase++) {
        int16_t *row = rows + phase * 2 * plan->taps;
        for (size_t tap = 0; tap < plan->taps; tap++) {
            row[tap] = (int16_t)ear_round(response_at(response, plan, phase, tap) * scale);
            int64_t next = ear_round(response_at(response, plan, phase + 1, tap) * scale);
            row[plan->taps + tap] = (int16_t)(next - row[tap]);
        }
    }
    return (ear_sinc_bank){rows, plan->taps, plan->phase_bits, (float)(1 / scale),
                           (uint64_t)(plan->highest_pitch * (double)EAR_STEP_ONE)};
}

bool ear_sinc_init(ear_sinc *sinc, const ear_allocator *allocator) {
    size_t total = 0;
    size_t most = 0;
    for (size_t i = 0; i < EAR_SINC_BANKS; i++) {
        total += 2 * points_of(&plans[i]);
        most = EAR_MAX(most, points_of(&plans[i]));
    }
    sinc->memory = ear_alloc(allocator, total, sizeof *sinc->memory);
    double *response = ear_alloc(allocator, most + 1, sizeof *response);
    bool allocated = sinc->memory && response;
    for (size_t i = 0, used = 0; allocated && i < EAR_SINC_BANKS; i++) {
        sinc->banks[i] = make_bank(sinc->memory + used, response, &plans[i]);
        used += 2 * points_of(&plans[i]);
    }
    ear_free(allocator, response);
    return allocated;
}

void ear_sinc_free(ear_sinc *sinc, const ear_allocator *allocator) {
    ear_free(allocator, sinc->memory);
}
