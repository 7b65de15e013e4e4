#include "assets/loaded.h"

#include <stdio.h>

bool ear_wave_cache_init(ear_wave_cache *cache, const ear_allocator *allocator) {
    *cache = (ear_wave_cache){.allocator = allocator, .names.allocator = allocator};
    cache->mutex = ear_mutex_create(allocator);
    return cache->mutex != NULL;
}

void ear_wave_cache_free(ear_wave_cache *cache) {
    ear_mutex_destroy(cache->mutex);
    ear_names_free(&cache->names);
    ear_free(cache->allocator, cache->newest.items);
}

ear_loaded_wave *ear_wave_cache_find(ear_wave_cache *cache, const char *file, uint64_t stamp) {
    ear_lock(cache->mutex);
    uint32_t entry = ear_names_find(&cache->names, file);
    ear_loaded_wave *wave = entry < cache->newest.capacity ? cache->newest.items[entry] : NULL;
    if (wave && wave->stamp == stamp)
        wave->references++;
    else
        wave = NULL;
    ear_unlock(cache->mutex);
    return wave;
}

static bool enter(ear_wave_cache *cache, ear_loaded_wave *loaded, const char *file,
                  size_t name_length) {
    char name[EAR_NAME_MAX];
    snprintf(name, sizeof name, "%.*s", (int)name_length, file);
    ear_lock(cache->mutex);
    loaded->name = ear_names_keep(&cache->names, name);
    loaded->entry = ear_names_add(&cache->names, file);
    bool entered = loaded->name && loaded->entry != EAR_NO_NAME &&
                   EAR_ARRAY_RESERVE(cache->allocator, cache->newest, (size_t)loaded->entry + 1);
    if (entered)
        cache->newest.items[loaded->entry] = loaded;
    ear_unlock(cache->mutex);
    return entered;
}

ear_loaded_wave *ear_wave_cache_add(ear_wave_cache *cache, const char *file, size_t name_length,
                                    uint64_t stamp, const ear_wave *wave, ear_blob *blob) {
    ear_loaded_wave *loaded = ear_alloc(cache->allocator, 1, sizeof *loaded);
    if (loaded)
        *loaded = (ear_loaded_wave){
            .wave = *wave, .blob = blob, .stamp = stamp, .cache = cache, .references = 1};
    if (loaded && enter(cache, loaded, file, name_length))
        return loaded;
    ear_blob_close(blob);
    ear_free(cache->allocator, loaded);
    return NULL;
}

void ear_loaded_wave_release(ear_loaded_wave *wave) {
    ear_wave_cache *cache = wave->cache;
    ear_lock(cache->mutex);
    bool last = --wave->references == 0;
    if (last && cache->newest.items[wave->entry] == wave)
        cache->newest.items[wave->entry] = NULL;
    ear_unlock(cache->mutex);
    if (!last)
        return;
    ear_blob_close(wave->blob);
    ear_free(cache->allocator, wave);
}

ear_loaded_sound *ear_loaded_sound_create(const ear_allocator *allocator) {
    ear_loaded_sound *sound = ear_alloc(allocator, 1, sizeof *sound);
    if (!sound)
        return NULL;
    sound->allocator = allocator;
    sound->sound = ear_sound_defaults();
    atomic_init(&sound->references, 1);
    return sound;
}

ear_loaded_sound *ear_loaded_sound_retain(ear_loaded_sound *sound) {
    if (sound)
        atomic_fetch_add(&sound->references, 1);
    return sound;
}

void ear_loaded_sound_release(ear_loaded_sound *sound) {
    if (!sound || atomic_fetch_sub(&sound->references, 1) > 1)
        return;
    for (size_t i = 0; i < sound->waves.count; i++)
        ear_loaded_wave_release(sound->waves.items[i]);
    ear_free(sound->allocator, sound->waves.items);
    ear_sound_free(sound->allocator, &sound->sound);
    ear_blob_close(sound->blob);
    ear_free(sound->allocator, sound);
}

bool ear_loaded_sound_add_wave(ear_loaded_sound *sound, ear_loaded_wave *wave) {
    if (!wave)
        return false;
    if (EAR_ARRAY_PUSH(sound->allocator, sound->waves, wave))
        return true;
    ear_loaded_wave_release(wave);
    return false;
}
