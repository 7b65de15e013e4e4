#include "studio/picture.h"

#include "base/json.h"
#include "base/maths.h"
#include "cook/audio/loudness.h"
#include "dsp/fft.h"

#include <math.h>
#include <string.h>

enum {
    COLUMNS = 720,
    ROWS = 128,
    WINDOW_MIN = 512,
    WINDOW_MAX = 4096,
    LOOKS_MAX = 4, // windows in a column, which bounds the time that a long file takes
    LOW_HZ = 30,
    HIGH_HZ = 20000,
    FLOOR_DB = -96,
};

typedef struct analyser {
    const ear_signal *signal;
    size_t size;
    ear_fft *fft;
    double edges[ROWS + 1]; // of the rows, in bins, from the lowest
    float window[WINDOW_MAX], samples[WINDOW_MAX];
    float re[WINDOW_MAX / 2 + 1], im[WINDOW_MAX / 2 + 1];
    float power[WINDOW_MAX / 2 + 1]; // the most that each bin has had in this column
} analyser;

static double high_hz(const ear_signal *signal) {
    return EAR_MIN(signal->rate / 2.0, HIGH_HZ);
}

static size_t first_frame(const ear_signal *signal, size_t column) {
    return (size_t)((uint64_t)signal->frames * column / COLUMNS);
}

// The least and the most of each column.
static void put_lane(ear_buffer *out, const ear_signal *signal, uint32_t channel) {
    ear_json_open(out, NULL, '[');
    for (size_t column = 0; column < COLUMNS; column++) {
        size_t frame = first_frame(signal, column), end = first_frame(signal, column + 1);
        float low = signal->samples[frame * signal->channels + channel], high = low;
        for (; frame <= end && frame < signal->frames; frame++) {
            low = EAR_MIN(low, signal->samples[frame * signal->channels + channel]);
            high = EAR_MAX(high, signal->samples[frame * signal->channels + channel]);
        }
        ear_json_rounded(out, NULL, low, 4);
        ear_json_rounded(out, NULL, high, 4);
    }
    ear_json_close(out, ']');
}

// A short sound gets a short window, since its timing matters more than its lowest notes.
static void prepare(analyser *self, const ear_signal *signal) {
    self->signal = signal;
    self->size = WINDOW_MIN;
    while (self->size < WINDOW_MAX && self->size * 48 < signal->frames)
        self->size *= 2;
    double size = (double)self->size;
    // Hann's, scaled so that a sine at full scale gives 1.
    for (size_t i = 0; i < self->size; i++)
        self->window[i] = (float)((1 - cos(2 * EAR_PI * (double)i / size)) * 2 / size);
    for (size_t row = 0; row <= ROWS; row++)
        self->edges[row] =
            LOW_HZ * pow(high_hz(signal) / LOW_HZ, (double)row / ROWS) * size / signal->rate;
}

static void look_at(analyser *self, size_t centre, uint32_t channel) {
    const ear_signal *signal = self->signal;
    for (size_t i = 0; i < self->size; i++) {
        size_t frame = centre + i - self->size / 2; // before the start, it wraps to past the end
        self->samples[i] =
            frame < signal->frames
                ? self->window[i] * signal->samples[frame * signal->channels + channel]
                : 0;
    }
    ear_fft_forward(self->fft, self->samples, self->re, self->im);
    for (size_t bin = 0; bin <= self->size / 2; bin++) {
        float power = self->re[bin] * self->re[bin] + self->im[bin] * self->im[bin];
        self->power[bin] = EAR_MAX(self->power[bin], power);
    }
}

// A low row lies between two bins, and a high one has many.
static uint8_t shade_of(const analyser *self, size_t row) {
    double middle = (self->edges[row] + self->edges[row + 1]) / 2;
    size_t below = EAR_MIN((size_t)middle, self->size / 2 - 1);
    double part = middle - (double)below;
    double power = (1 - part) * self->power[below] + part * self->power[below + 1];
    size_t last = EAR_MIN((size_t)self->edges[row + 1], self->size / 2);
    for (size_t bin = (size_t)self->edges[row] + 1; bin <= last; bin++)
        power = EAR_MAX(power, self->power[bin]);
    double shade = 255 * (1 - 10 * log10(power + 1e-20) / FLOOR_DB);
    return (uint8_t)EAR_CLAMP(shade, 0, 255);
}

static void shade_column(analyser *self, size_t column, uint8_t *cells) {
    size_t first = first_frame(self->signal, column);
    size_t span = first_frame(self->signal, column + 1) - first;
    size_t looks = EAR_MIN(1 + 2 * span / self->size, LOOKS_MAX);
    memset(self->power, 0, sizeof self->power);
    for (size_t look = 0; look < looks; look++)
        for (uint32_t channel = 0; channel < self->signal->channels; channel++)
            look_at(self, first + span * (2 * look + 1) / (2 * looks), channel);
    for (size_t row = 0; row < ROWS; row++)
        cells[(ROWS - 1 - row) * COLUMNS + column] = shade_of(self, row);
}

static bool put_spectrogram(ear_buffer *out, const ear_signal *signal) {
    uint8_t *cells = ear_put_zeros(out, (size_t)COLUMNS * ROWS);
    analyser *self = cells ? ear_alloc(out->allocator, 1, sizeof *self) : NULL;
    if (!self)
        return false;
    prepare(self, signal);
    bool good = (self->fft = ear_fft_create(out->allocator, self->size)) != NULL;
    for (size_t column = 0; good && column < COLUMNS; column++)
        shade_column(self, column, cells);
    ear_fft_destroy(self->fft);
    ear_free(out->allocator, self);
    return good;
}

static void put_figures(ear_buffer *out, const ear_audio *audio, const ear_loudness *loudness) {
    const ear_signal *signal = &audio->signal;
    ear_json_text(out, "format", audio->format);
    ear_json_number(out, "seconds", (double)signal->frames / signal->rate);
    ear_json_rounded(out, "rate", signal->rate, 0);
    ear_json_rounded(out, "lufs", loudness->lufs, 2);
    ear_json_rounded(out, "true_peak_db", loudness->true_peak_db, 2);
    if (!audio->has_loop_points)
        return;
    ear_json_open(out, "loop", '[');
    ear_json_number(out, NULL, (double)audio->loop.start / signal->rate);
    ear_json_number(out, NULL, (double)audio->loop.end / signal->rate);
    ear_json_close(out, ']');
}

bool ear_put_picture(ear_buffer *out, const ear_audio *audio, bool is_cut, ear_report *report) {
    const ear_signal *signal = &audio->signal;
    ear_loudness loudness;
    if (!ear_measure_loudness(&loudness, audio, NULL, report))
        return false;
    ear_json_open(out, NULL, '{');
    put_figures(out, audio, &loudness);
    ear_json_flag(out, "cut", is_cut);
    ear_json_rounded(out, "columns", COLUMNS, 0);
    ear_json_rounded(out, "rows", ROWS, 0);
    ear_json_rounded(out, "low_hz", LOW_HZ, 0);
    ear_json_rounded(out, "high_hz", high_hz(signal), 1);
    ear_json_rounded(out, "floor_db", FLOOR_DB, 0);
    ear_json_open(out, "lanes", '[');
    for (uint32_t channel = 0; channel < signal->channels; channel++)
        put_lane(out, signal, channel);
    ear_json_close(out, ']');
    ear_json_close(out, '}');
    ear_put_u8(out, 0);
    return put_spectrogram(out, signal) || EAR_FAIL_MEMORY(report);
}
