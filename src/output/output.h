// What pulls the mix in real time: the default device, or a silent clock while there is none.
#ifndef EAR_OUTPUT_OUTPUT_H
#define EAR_OUTPUT_OUTPUT_H

#include "base/report.h"

typedef struct ear_output ear_output;

typedef struct ear_output_options {
    const ear_allocator *allocator; // must outlive the output
    bool silent;                    // never open a device
    const char *name;               // shown by the system's mixer
    // 1, 2, 4, 6 or 8 in WAV order, or 16 of ambisonics, which name no speakers; 0 means 2. The
    // system converts speakers to those that its device has. PulseAudio takes no unnamed channels
    // through cubeb, so there ambisonics has no device.
    uint32_t channels;
    // Fills `frames` interleaved frames at 48 kHz. It is called by one thread at a time, and
    // each call happens after the one before, whichever thread makes it.
    void (*pull)(void *user, float *samples, uint32_t frames);
    void *user;
    ear_report report; // copied; its sink is called from any thread but the one that pulls
} ear_output_options;

// Starts pulling. With no device it says so in one warning, and runs the silent clock, as it does
// if the device is lost later. Null only for want of memory or a thread.
ear_output *ear_output_open(const ear_output_options *options);

// When it returns, `pull` is not running and is never called again. Null is ignored.
void ear_output_close(ear_output *output);

// Any thread.
bool ear_output_has_device(const ear_output *output);

// Frames that have been pulled but not yet heard. Any thread but the one that pulls.
uint32_t ear_output_latency(ear_output *output);

#endif
