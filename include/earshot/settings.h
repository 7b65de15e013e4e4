// Tunables. Each can be changed while the engine runs; `earshot settings` lists them.
#ifndef EARSHOT_SETTINGS_H
#define EARSHOT_SETTINGS_H

#include <earshot/core.h>

#ifdef __cplusplus
extern "C" {
#endif

// A value out of the setting's range is refused, and the old one stands. It reads back at once, and
// is heard from the next ear_update.
EAR_API ear_result ear_set(ear_engine *engine, const char *key, double value);
EAR_API ear_result ear_get(ear_engine *engine, const char *key, double *value);

#ifdef __cplusplus
}
#endif

#endif
