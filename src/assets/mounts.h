// The stack of mounts. It never changes: mounting makes a new one, so that a load sees one
// throughout and keeps its sources alive.
#ifndef EAR_ASSETS_MOUNTS_H
#define EAR_ASSETS_MOUNTS_H

#include "pack/mount.h"

typedef struct ear_mounts {
    const ear_allocator *allocator;
    _Atomic uint32_t references;
    size_t count;
    ear_source *sources[]; // the oldest first
} ear_mounts;

// A copy of `mounts` with a source added on top, or one left out. Any of the three may be null or
// zero. Null when out of memory.
ear_mounts *ear_mounts_change(const ear_allocator *allocator, const ear_mounts *mounts,
                              ear_source *added, ear_mount removed);
ear_mounts *ear_mounts_retain(ear_mounts *mounts);
void ear_mounts_release(ear_mounts *mounts);

bool ear_mounts_has(const ear_mounts *mounts, ear_mount id);

// The latest source that has the asset, or null.
ear_source *ear_mounts_find(const ear_mounts *mounts, ear_asset_kind kind, const char *name,
                            uint64_t *stamp);

#endif
