#include "base/watch.h"

#if defined(__linux__)

#include "base/memory.h"
#include "base/names.h"
#include "base/thread.h"

#include <string.h>
#include <sys/inotify.h>
#include <unistd.h>

enum {
    WRITERS_MAX = 64
};

// A program that keeps a file open after saving it must not hold the save back for ever.
#define WRITER_PATIENCE_SECONDS 2.0

struct ear_watch {
    const ear_allocator *allocator;
    int descriptor;
    bool heard;
    struct {
        uint64_t name; // hashed
        double until;
    } writers[WRITERS_MAX];
};

ear_watch *ear_watch_create(const ear_allocator *allocator) {
    ear_watch *watch = ear_alloc(allocator, 1, sizeof *watch);
    if (!watch)
        return NULL;
    watch->allocator = allocator;
    watch->descriptor = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    if (watch->descriptor >= 0)
        return watch;
    ear_free(allocator, watch);
    return NULL;
}

void ear_watch_destroy(ear_watch *watch) {
    if (!watch)
        return;
    close(watch->descriptor);
    ear_free(watch->allocator, watch);
}

bool ear_watch_add(ear_watch *watch, const char *folder) {
    uint32_t changes = IN_MODIFY | IN_CLOSE_WRITE | IN_ATTRIB | IN_CREATE | IN_DELETE | IN_MOVE |
                       IN_DELETE_SELF | IN_MOVE_SELF;
    return watch && inotify_add_watch(watch->descriptor, folder[0] ? folder : ".", changes) >= 0;
}

static void note_writer(ear_watch *watch, const char *name, bool writing) {
    uint64_t hash = ear_hash_text(name);
    size_t place = 0;
    for (size_t i = 0; i < WRITERS_MAX && watch->writers[place].name != hash; i++)
        if (watch->writers[i].name == hash || watch->writers[i].until < watch->writers[place].until)
            place = i;
    if (!writing && watch->writers[place].name != hash)
        return;
    watch->writers[place].name = hash;
    watch->writers[place].until = writing ? ear_monotonic_seconds() + WRITER_PATIENCE_SECONDS : 0;
}

static void drain(ear_watch *watch) {
    _Alignas(struct inotify_event) char events[8192];
    for (ssize_t size; (size = read(watch->descriptor, events, sizeof events)) > 0;) {
        watch->heard = true;
        for (const char *at = events; at < events + size;) {
            const struct inotify_event *event = (const void *)at;
            if (event->len > 0 &&
                (event->mask & (IN_MODIFY | IN_CLOSE_WRITE | IN_DELETE | IN_MOVE)))
                note_writer(watch, event->name, event->mask & IN_MODIFY);
            at += sizeof *event + event->len;
        }
    }
}

bool ear_watch_heard(ear_watch *watch) {
    if (!watch)
        return false;
    drain(watch);
    bool heard = watch->heard;
    watch->heard = false;
    return heard;
}

bool ear_watch_is_writing(ear_watch *watch, const char *name) {
    if (!watch)
        return false;
    drain(watch);
    uint64_t hash = ear_hash_text(name);
    for (size_t i = 0; i < WRITERS_MAX; i++)
        if (watch->writers[i].name == hash)
            return watch->writers[i].until > ear_monotonic_seconds();
    return false;
}

#else

ear_watch *ear_watch_create(const ear_allocator *allocator) {
    (void)allocator;
    return NULL;
}

void ear_watch_destroy(ear_watch *watch) {
    (void)watch;
}

bool ear_watch_add(ear_watch *watch, const char *folder) {
    (void)watch, (void)folder;
    return false;
}

bool ear_watch_heard(ear_watch *watch) {
    (void)watch;
    return false;
}

bool ear_watch_is_writing(ear_watch *watch, const char *name) {
    (void)watch, (void)name;
    return false;
}

#endif
