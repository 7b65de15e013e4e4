// Sounds and waves in memory. They never change: a reload makes new ones, and the old are freed
// when their last user lets go, which is never on the audio thread.
#ifndef EAR_ASSETS_LOADED_H
#define EAR_ASSETS_LOADED_H

#include "base/names.h"
#include "base/thread.h"
#include "model/sound.h"
#include "model/wave.h"
#include "pack/mount.h"

// Lets sounds that name the same wave share it. Any thread may use it.
typedef struct ear_wave_cache {
    const ear_allocator *allocator;
    ear_mutex *mutex;
    ear_names names;
    EAR_ARRAY(struct ear_loaded_wave *) newest; // by name; it holds no reference
} ear_wave_cache;

typedef struct ear_loaded_wave {
    ear_wave wave;
    const char *name; // without its extension; it lasts as long as the cache
    ear_blob *blob;
    uint64_t stamp;
    ear_wave_cache *cache;
    uint32_t entry;      // in the cache
    uint32_t references; // under the cache's mutex
} ear_loaded_wave;

typedef struct ear_loaded_sound {
    const ear_allocator *allocator;
    _Atomic uint32_t references;
    ear_sound sound;
    ear_blob *blob;
    EAR_ARRAY(ear_loaded_wave *) waves;
    // What it was made from. One that failed is kept for these alone, so that it is neither tried
    // nor reported again until they change.
    ear_mount mount;
    uint64_t stamp, waves_stamp;
    bool usable;
} ear_loaded_sound;

bool ear_wave_cache_init(ear_wave_cache *cache, const ear_allocator *allocator);
void ear_wave_cache_free(ear_wave_cache *cache);

// Each returns a new reference, or null. Adding takes over the blob, which holds the wave's
// samples, and closes it if it fails.
ear_loaded_wave *ear_wave_cache_find(ear_wave_cache *cache, const char *file, uint64_t stamp);
ear_loaded_wave *ear_wave_cache_add(ear_wave_cache *cache, const char *file, size_t name_length,
                                    uint64_t stamp, const ear_wave *wave, ear_blob *blob);
void ear_loaded_wave_release(ear_loaded_wave *wave);

ear_loaded_sound *ear_loaded_sound_create(const ear_allocator *allocator);

// Null is passed through.
ear_loaded_sound *ear_loaded_sound_retain(ear_loaded_sound *sound);
void ear_loaded_sound_release(ear_loaded_sound *sound);

// Takes over the reference, even when it fails. A null wave fails.
bool ear_loaded_sound_add_wave(ear_loaded_sound *sound, ear_loaded_wave *wave);

#endif
