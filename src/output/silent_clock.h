// Pulls the mix in real time and throws it away, so that sounds end on time with no device.
#ifndef EAR_OUTPUT_SILENT_CLOCK_H
#define EAR_OUTPUT_SILENT_CLOCK_H

#include "output/output.h"

enum {
    EAR_SILENT_BLOCK_FRAMES = 256,
    // A hiccup up to this long is made up for. A longer one (a suspended system, a debugger) is
    // skipped, since racing through it would end sounds early and hog a core.
    EAR_SILENT_CATCH_UP_FRAMES = EAR_SAMPLE_RATE / 4,
};

// When blocks are due. Each time is reckoned from the start, so late wake-ups never add up.
typedef struct ear_pace {
    double start_seconds;
    int64_t frames; // pulled since then
} ear_pace;

// The seconds until the next block is due. Zero means now, and counts that block as pulled.
double ear_pace_next(ear_pace *pace, double now_seconds);

typedef struct ear_silent_clock ear_silent_clock;

// Null for want of memory or a thread.
ear_silent_clock *ear_silent_clock_start(const ear_output_options *options);

// The last pull happens before this returns. Null is ignored.
void ear_silent_clock_stop(ear_silent_clock *clock);

#endif
