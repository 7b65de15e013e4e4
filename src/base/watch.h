// The platform layer: hearing from the system that something in a folder has changed. It only
// hurries a look that the caller must be able to make unprompted, since not every system or file
// system can tell.
#ifndef EAR_BASE_WATCH_H
#define EAR_BASE_WATCH_H

#include <earshot/core.h>

typedef struct ear_watch ear_watch;

// Null where the system cannot; the other functions accept that.
ear_watch *ear_watch_create(const ear_allocator *allocator);
void ear_watch_destroy(ear_watch *watch);

// False if changes in that folder will not be heard of. Adding one again is harmless.
bool ear_watch_add(ear_watch *watch, const char *folder);

// Whether anything has been heard since the last call. It never waits.
bool ear_watch_heard(ear_watch *watch);

// Whether a file of this name, in a watched folder, was written to in the last moments and is still
// open: a save that is under way.
bool ear_watch_is_writing(ear_watch *watch, const char *name);

#endif
