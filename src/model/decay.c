#include "model/decay.h"

enum {
    EVEN_BINS = 8,
    BINS_PER_DOUBLING = 5
};

#define EVEN_SECONDS 0.005

static const double fifths_of_an_octave[BINS_PER_DOUBLING] = {
    1, 1.1486983549970351, 1.3195079107728942, 1.515716566510398, 1.7411011265922482};

double ear_decay_bin_start(size_t bin) {
    if (bin <= EVEN_BINS)
        return (double)bin * EVEN_SECONDS;
    bin -= EVEN_BINS;
    return EVEN_BINS * EVEN_SECONDS * (1U << bin / BINS_PER_DOUBLING) *
           fifths_of_an_octave[bin % BINS_PER_DOUBLING];
}

size_t ear_decay_bin_at(double seconds) {
    if (seconds < EVEN_BINS * EVEN_SECONDS)
        return seconds > 0 ? (size_t)(seconds / EVEN_SECONDS) : 0;
    size_t bin = EVEN_BINS;
    while (bin < EAR_DECAY_BINS && seconds >= ear_decay_bin_start(bin + BINS_PER_DOUBLING))
        bin += BINS_PER_DOUBLING;
    while (bin < EAR_DECAY_BINS && seconds >= ear_decay_bin_start(bin + 1))
        bin++;
    return bin;
}
