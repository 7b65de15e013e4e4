// Buses. `master` always exists, with `sfx`, `ui` and `music` under it. A call on a bus reaches the
// buses under it too.
#ifndef EARSHOT_BUS_H
#define EARSHOT_BUS_H

#include <earshot/core.h>

#ifdef __cplusplus
extern "C" {
#endif

// The player's slider, linear from 0 to 1: the setting `bus.NAME.volume`.
EAR_API ear_result ear_set_bus_volume(ear_engine *engine, const char *bus, float volume);

// Stops every voice on the bus. Fades are as for ear_stop, ear_pause and ear_resume.
EAR_API ear_result ear_stop_bus(ear_engine *engine, const char *bus, float fade_seconds);

// Holds the bus's voices, and those played on it later, until it is resumed. A voice that was
// paused by itself stays so.
EAR_API ear_result ear_pause_bus(ear_engine *engine, const char *bus, float fade_seconds);
EAR_API ear_result ear_resume_bus(ear_engine *engine, const char *bus, float fade_seconds);

// The bus's recent peak after its volume and before the limiter, where 1 is full scale. It falls by
// 20 dB a second, so a reader at any frame rate sees every peak.
EAR_API ear_result ear_get_bus_peak(ear_engine *engine, const char *bus, float *peak);

#ifdef __cplusplus
}
#endif

#endif
