// The resampler's filters: Kaiser-windowed sincs, one bank for each range of pitch. Higher pitches
// get lower cutoffs, against aliasing, and more taps, to keep the edge as steep.
#ifndef EAR_DSP_SINC_H
#define EAR_DSP_SINC_H

#include <earshot/core.h>

// A step is the source frames read per output frame, in 32.32 fixed point.
#define EAR_STEP_ONE ((uint64_t)1 << 32)
#define EAR_STEP_MAX (8 * EAR_STEP_ONE)

enum {
    EAR_SINC_BANKS = 17,
    EAR_SINC_TAPS_MAX = 192,
    // Passes everything, so on whole frames it is a copy. A voice that was being copied fades from
    // this bank to its own when its pitch first changes.
    EAR_SINC_COPY = 0,
};

typedef struct ear_sinc_bank {
    // A row for each phase: `taps` coefficients, then what each gains by the next phase.
    const int16_t *rows;
    uint32_t taps; // a multiple of 16, and at least 32
    uint32_t phase_bits;
    float scale; // from a sum of products to the samples' own units
    uint64_t highest_step;
} ear_sinc_bank;

typedef struct ear_sinc {
    ear_sinc_bank banks[EAR_SINC_BANKS];
    int16_t *memory;
} ear_sinc;

bool ear_sinc_init(ear_sinc *sinc, const ear_allocator *allocator);
void ear_sinc_free(ear_sinc *sinc, const ear_allocator *allocator);

// A low-pass of that many taps, that many frames from its middle. `cutoff` is in cycles a frame.
double ear_kaiser_sinc(double frames, double cutoff, uint32_t taps, double beta);

// The brightest bank that is clean at this step.
static inline uint8_t ear_sinc_bank_for(const ear_sinc *sinc, uint64_t step) {
    uint8_t bank = EAR_SINC_COPY + 1;
    while (bank + 1 < EAR_SINC_BANKS && step > sinc->banks[bank].highest_step)
        bank++;
    return bank;
}

#endif
