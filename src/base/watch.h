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

enum {
    EAR_NOT_WATCHED = -1
};

// The folder's number, or EAR_NOT_WATCHED. Adding one again is harmless.
int ear_watch_add(ear_watch *watch, const char *folder);

// Gathers what has been heard since the last call, for ear_watch_heard to answer from. It never
// waits.
void ear_watch_listen(ear_watch *watch);

// It may be true of a folder that has not changed.
bool ear_watch_heard(const ear_watch *watch, int folder);

// Whether a file in a watched folder was written to in the last moments and is still
// open: a save that is under way.
bool ear_watch_is_writing(ear_watch *watch, int folder, const char *name);

#endif
