#include "assets/mounts.h"

#include "base/memory.h"

ear_mounts *ear_mounts_change(const ear_allocator *allocator, const ear_mounts *mounts,
                              ear_source *added, ear_mount removed) {
    size_t count = mounts ? mounts->count : 0;
    ear_mounts *changed =
        ear_alloc(allocator, 1, sizeof *changed + (count + 1) * sizeof(ear_source *));
    if (!changed)
        return NULL;
    changed->allocator = allocator;
    atomic_init(&changed->references, 1);
    for (size_t i = 0; i < count; i++)
        if (mounts->sources[i]->id != removed)
            changed->sources[changed->count++] = ear_source_retain(mounts->sources[i]);
    if (added)
        changed->sources[changed->count++] = ear_source_retain(added);
    return changed;
}

ear_mounts *ear_mounts_retain(ear_mounts *mounts) {
    atomic_fetch_add(&mounts->references, 1);
    return mounts;
}

void ear_mounts_release(ear_mounts *mounts) {
    if (!mounts || atomic_fetch_sub(&mounts->references, 1) > 1)
        return;
    for (size_t i = 0; i < mounts->count; i++)
        ear_source_release(mounts->sources[i]);
    ear_free(mounts->allocator, mounts);
}

bool ear_mounts_has(const ear_mounts *mounts, ear_mount id) {
    for (size_t i = 0; i < mounts->count; i++)
        if (mounts->sources[i]->id == id)
            return true;
    return false;
}

ear_source *ear_mounts_find(const ear_mounts *mounts, ear_asset_kind kind, const char *name,
                            uint64_t *stamp) {
    for (size_t i = mounts->count; i-- > 0;)
        if (mounts->sources[i]->ops->find(mounts->sources[i], kind, name, stamp))
            return mounts->sources[i];
    *stamp = 0;
    return NULL;
}
