// Choosing how OpenAL Soft renders for headphones, and making sure that it did as it was asked.
#ifndef BENCH_OPENAL_HRTF_H
#define BENCH_OPENAL_HRTF_H

#include "scene.h"

#include <AL/alc.h>

// It counts only before the process first calls the library.
void bench_openal_ask_for_hrtf(bench_placing placing);

// False, after saying why, if the device cannot be shown to have that mode and the built-in head.
bool bench_openal_took_hrtf(ALCdevice *device, bench_placing placing);

#endif
