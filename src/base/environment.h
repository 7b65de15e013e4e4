// The platform layer: what the user's environment says. Values are UTF-8, into EAR_PATH_MAX bytes.
#ifndef EAR_BASE_ENVIRONMENT_H
#define EAR_BASE_ENVIRONMENT_H

#include <earshot/core.h>

// False if the variable is unset, empty or too long.
bool ear_environment_get(char *value, const char *name);

// The folder for this user's caches, which may not exist yet. False if there is none.
bool ear_user_cache_folder(char *path);

#endif
