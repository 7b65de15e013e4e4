#include "synth/upsample.h"

#include "base/cpu.h"
#include "base/maths.h"
#include "base/memory.h"
#include "base/thread.h"
#include "dsp/sinc.h"

#include <stdatomic.h>
#include <string.h>

enum {
    FRAMES_IN = 147,
    FRAMES_OUT = 160,
    TAPS = 72,
    GROUP = 8, // partial sums, so that the compiler can use vectors
};

#define KAISER_BETA 10.0 // about 99 dB of rejection, from 24.1 kHz

typedef float phase_table[FRAMES_OUT][TAPS];

static void draw_table(phase_table table) {
    for (size_t phase = 0; phase < FRAMES_OUT; phase++)
        for (size_t tap = 0; tap < TAPS; tap++)
            table[phase][tap] = (float)ear_kaiser_sinc(
                (double)tap + 1 - TAPS / 2.0 - (double)phase / FRAMES_OUT, 0.5, TAPS, KAISER_BETA);
}

// Drawing it takes longer than a short sound does, so the first thread to need it does so for all.
static const float *table_row(size_t phase) {
    static phase_table table;
    static atomic_flag is_claimed = ATOMIC_FLAG_INIT;
    static atomic_bool is_drawn;
    while (!atomic_load_explicit(&is_drawn, memory_order_acquire)) {
        if (atomic_flag_test_and_set(&is_claimed)) {
            ear_sleep(0.0005);
            continue;
        }
        draw_table(table);
        atomic_store(&is_drawn, true);
    }
    return table[phase];
}

static float filtered(const float *row, const float *samples) {
    float sums[GROUP] = {0}, sum = 0;
    for (size_t tap = 0; tap < TAPS; tap += GROUP) {
        EAR_UNROLLED
        for (size_t i = 0; i < GROUP; i++)
            sums[i] += row[tap + i] * samples[tap + i];
    }
    for (size_t i = 0; i < GROUP; i++)
        sum += sums[i];
    return sum;
}

float *ear_upsample(const ear_allocator *allocator, const float *samples, uint32_t frames,
                    uint32_t *new_frames) {
    *new_frames = (uint32_t)(((uint64_t)frames * FRAMES_OUT + FRAMES_IN / 2) / FRAMES_IN);
    float *padded = ear_alloc(allocator, (size_t)frames + TAPS, sizeof *padded);
    float *out = padded ? ear_alloc(allocator, *new_frames, sizeof *out) : NULL;
    if (out)
        memcpy(padded + TAPS / 2 - 1, samples, frames * sizeof *samples);
    for (uint64_t i = 0; out && i < *new_frames; i++)
        out[i] = filtered(table_row((size_t)(i * FRAMES_IN % FRAMES_OUT)),
                          padded + i * FRAMES_IN / FRAMES_OUT);
    ear_free(allocator, padded);
    return out;
}
