// What an output needs from a system's audio API.
#ifndef EAR_OUTPUT_BACKEND_H
#define EAR_OUTPUT_BACKEND_H

#include "output/output.h"

enum {
    EAR_DEVICE_REASON_MAX = 160,
};

// Each back end's own record of a running stream.
typedef void ear_device;

// One thread makes all of these calls, since some systems tie a stream to the thread that made it.
typedef struct ear_backend {
    // Opens the default device, which starts to call `options->pull`. On failure it is null, leaves
    // nothing pulling, and says why in `reason` (EAR_DEVICE_REASON_MAX bytes).
    ear_device *(*open)(const ear_output_options *options, char *reason);
    // Once true it stays so.
    bool (*is_lost)(ear_device *device);
    // Frames pulled and not yet heard.
    uint32_t (*latency)(ear_device *device);
    // The last pull happens before this returns.
    void (*close)(ear_device *device);
} ear_backend;

// Null in a build without cubeb.
const ear_backend *ear_cubeb_backend(void);

// ear_output_open, on the given back end. Null is one that has no device.
ear_output *ear_output_open_on(const ear_backend *backend, const ear_output_options *options);

#endif
