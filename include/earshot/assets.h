// Where sounds come from, and when they are in memory.
#ifndef EARSHOT_ASSETS_H
#define EARSHOT_ASSETS_H

#include <earshot/core.h>

#ifdef __cplusplus
extern "C" {
#endif

// One source of assets. Zero is none.
typedef uint32_t ear_mount;

typedef enum ear_load_state {
    EAR_UNLOADED = 0,
    EAR_LOADING = 1,
    EAR_LOADED = 2,
    EAR_LOAD_FAILED = 3, // the log has the cause
} ear_load_state;

// Mounts a project folder, whose files are cooked as they are needed. Where two mounts have a name,
// the later wins. Returns 0 on failure. It is in the library earshot_cook.
EAR_API ear_mount ear_mount_folder(ear_engine *engine, const char *path);

// Begins to load a sound, so that its first play is not late. Playing a sound loads it too.
EAR_API ear_result ear_preload(ear_engine *engine, const char *sound);

EAR_API ear_load_state ear_get_load_state(ear_engine *engine, const char *sound);

#ifdef __cplusplus
}
#endif

#endif
