#include "support/room_measure.h"

#include <complex.h>

enum {
    POLES = 3,
    RINGING_CYCLES = 8, // of the filter's bandwidth: the room that is left for it on either side
    EARLY_BINS = ROOM_BINS_A_SECOND * 80 / 1000,
};

typedef struct resonator {
    double gain, a1, a2;
} resonator;

typedef struct band_signal {
    double *samples;
    size_t frames, margin; // `margin` of the frames come before the audio's first
} band_signal;

double room_octave_hertz(size_t octave) {
    return 125 * pow(2, (double)octave);
}

double energy_db(double energy) {
    return 10 * log10(energy);
}

// A Butterworth band-pass, widened so that two passes through it lose 3 dB at the edges.
static void design(resonator sections[POLES], double low_hertz, double high_hertz, int rate) {
    double low = tan(EAR_PI * low_hertz / rate), high = tan(EAR_PI * high_hertz / rate);
    double width = (high - low) / pow(sqrt(2) - 1, 0.5 / POLES);
    for (size_t n = 0; n < POLES; n++) {
        double complex half = width / 2 * cexp(I * EAR_PI * (0.5 + ((double)n + 0.5) / POLES));
        double complex pole = half + I * csqrt(low * high - half * half);
        double damping = -2 * creal(pole), square = creal(pole * conj(pole));
        double scale = 1 / (1 + damping + square);
        sections[n] =
            (resonator){width * scale, 2 * (1 - square) * scale, (damping - 1 - square) * scale};
    }
}

static void pass(const resonator sections[POLES], band_signal signal, bool backwards) {
    const double against_denormals = 1e-100;
    double state[POLES][2] = {{0}};
    for (size_t i = 0; i < signal.frames; i++) {
        double *sample = &signal.samples[backwards ? signal.frames - 1 - i : i];
        for (size_t n = 0; n < POLES; n++) {
            double inner = *sample + against_denormals + sections[n].a2 * state[n][1] +
                           sections[n].a1 * state[n][0];
            *sample = sections[n].gain * (inner - state[n][1]);
            state[n][1] = state[n][0];
            state[n][0] = inner;
        }
    }
}

// The caller frees the samples.
static band_signal filtered(test_audio audio, double low_hertz, double high_hertz) {
    size_t margin = (size_t)(RINGING_CYCLES * audio.rate / (high_hertz - low_hertz));
    size_t frames = audio.frames + 2 * margin;
    band_signal signal = {calloc(frames, sizeof(double)), frames, margin};
    if (!signal.samples)
        abort();
    for (size_t i = 0; i < audio.frames; i++)
        signal.samples[margin + i] = audio.samples[i * (size_t)audio.channels];
    resonator sections[POLES];
    design(sections, low_hertz, high_hertz, audio.rate);
    pass(sections, signal, false);
    pass(sections, signal, true);
    return signal;
}

test_audio room_filter(test_audio audio, double low_hertz, double high_hertz) {
    band_signal signal = filtered(audio, low_hertz, high_hertz);
    test_audio out = audio_silence(audio.frames, 1, audio.rate);
    for (size_t i = 0; i < audio.frames; i++)
        out.samples[i] = (float)signal.samples[signal.margin + i];
    free(signal.samples);
    return out;
}

static double impulse_energy(double low_hertz, double high_hertz, int rate) {
    band_signal signal = filtered((test_audio){&(float){1}, 1, 1, rate}, low_hertz, high_hertz);
    double energy = 0;
    for (size_t i = 0; i < signal.frames; i++)
        energy += signal.samples[i] * signal.samples[i];
    free(signal.samples);
    return energy;
}

room_histogram room_histogram_of(test_audio response, size_t zero, size_t octave) {
    double low = room_octave_hertz(octave) / sqrt(2), high = 2 * low;
    double unit = impulse_energy(low, high, response.rate);
    band_signal signal = filtered(response, low, high);
    size_t start = signal.margin + zero, bin_frames = (size_t)response.rate / ROOM_BINS_A_SECOND;
    size_t count = (signal.frames - start) / bin_frames + 1;
    room_histogram histogram = {test_keep(count, sizeof(double)), count};
    for (size_t i = 0; i < signal.frames; i++)
        histogram.bins[i < start ? 0 : (i - start) / bin_frames] +=
            signal.samples[i] * signal.samples[i] / unit;
    free(signal.samples);
    return histogram;
}

double *room_decay_curve(room_histogram histogram) {
    double *curve = test_keep(histogram.count, sizeof(double));
    double left = 0;
    for (size_t bin = histogram.count; bin-- > 0;)
        curve[bin] = left += histogram.bins[bin];
    for (size_t bin = 0; bin < histogram.count; bin++)
        curve[bin] = energy_db(curve[bin] / left);
    return curve;
}

// The time to fall 60 dB along the least-squares line through the curve between two levels.
static double decay_time(const double *curve, size_t count, double top_db, double bottom_db) {
    double n = 0, sum_t = 0, sum_db = 0, sum_tt = 0, sum_t_db = 0;
    size_t bin = 0;
    for (; bin < count && curve[bin] >= bottom_db; bin++) {
        if (curve[bin] > top_db)
            continue;
        double t = (double)bin / ROOM_BINS_A_SECOND;
        n++;
        sum_t += t;
        sum_db += curve[bin];
        sum_tt += t * t;
        sum_t_db += t * curve[bin];
    }
    if (bin == count || n < 2)
        return NAN;
    return -60 * (n * sum_tt - sum_t * sum_t) / (n * sum_t_db - sum_t * sum_db);
}

room_measures room_measure(room_histogram histogram) {
    room_measures measures = {0};
    for (size_t bin = 0; bin < histogram.count; bin++)
        *(bin < EARLY_BINS ? &measures.early : &measures.late) += histogram.bins[bin];
    measures.energy = measures.early + measures.late;
    measures.c80_db = energy_db(measures.early / measures.late);
    const double *curve = room_decay_curve(histogram);
    measures.t30 = decay_time(curve, histogram.count, -5, -35);
    measures.edt = decay_time(curve, histogram.count, 0, -10);
    return measures;
}

double room_curve_gap(room_histogram histogram, room_histogram reference, double floor_db) {
    const double *curve = room_decay_curve(histogram), *expected = room_decay_curve(reference);
    if (isnan(curve[0]) || isnan(expected[0]))
        return NAN;
    double widest = 0;
    for (size_t bin = 0; bin < reference.count && expected[bin] >= floor_db; bin++)
        widest = fmax(widest, bin < histogram.count ? fabs(curve[bin] - expected[bin]) : INFINITY);
    return widest;
}
