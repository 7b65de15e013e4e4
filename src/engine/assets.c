// The calls of assets.h.
#include "engine/state.h"

#include <string.h>

ear_mount ear_engine_mount(ear_engine *engine, ear_source *source) {
    ear_report report = ear_engine_report(engine);
    // Before the lock is taken, since it may wait on a disk.
    ear_loaded_project project = {0};
    if (source)
        ear_load_project(engine->allocator, source, &project, &report);
    ear_lock(engine->mutex);
    ear_mount mount = source ? ear_store_mount(&engine->store, source, project) : 0;
    if (source && !mount)
        (void)EAR_FAIL_MEMORY(&report);
    engine->store.mount_failed |= !mount;
    // A take is rendered with the mounts that its game began with.
    if (mount && engine->parts_started > 0)
        ear_observe_other(engine, "something was mounted");
    ear_unlock(engine->mutex);
    return mount;
}

ear_result ear_engine_preload_from(ear_engine *engine, const char *sound, ear_place origin) {
    ear_report report = ear_engine_report(engine);
    report.origin = origin;
    ear_lock(engine->mutex);
    ear_asset_id id = ear_store_id(&engine->store, sound, &report);
    if (id != EAR_NO_NAME)
        ear_store_preload(&engine->store, id, origin);
    ear_unlock(engine->mutex);
    return report.code;
}

ear_result ear_load_sound(ear_engine *engine, const char *sound) {
    return engine ? ear_engine_preload_from(engine, sound, EAR_NOWHERE) : EAR_ERROR_ARGUMENT;
}

ear_result ear_unmount(ear_engine *engine, ear_mount mount) {
    if (!engine)
        return EAR_ERROR_ARGUMENT;
    ear_report report = ear_engine_report(engine);
    ear_lock(engine->mutex);
    ear_store_unmount(&engine->store, mount, &report);
    ear_observe_other(engine, "something was unmounted");
    ear_unlock(engine->mutex);
    return report.code;
}

ear_result ear_unload_sound(ear_engine *engine, const char *sound) {
    if (!engine)
        return EAR_ERROR_ARGUMENT;
    ear_report report = ear_engine_report(engine);
    ear_lock(engine->mutex);
    ear_asset_id id = ear_store_id(&engine->store, sound, &report);
    if (id != EAR_NO_NAME)
        ear_store_release(&engine->store, id);
    ear_unlock(engine->mutex);
    return report.code;
}

ear_asset_state ear_get_sound_state(ear_engine *engine, const char *sound) {
    if (!engine)
        return EAR_ASSET_UNLOADED;
    ear_lock(engine->mutex);
    ear_asset_id id = ear_store_id(&engine->store, sound, &(ear_report){0});
    ear_asset_state state =
        id == EAR_NO_NAME ? EAR_ASSET_FAILED : ear_store_state(&engine->store, id);
    ear_unlock(engine->mutex);
    return state;
}

static bool may_go_on(const ear_sound *sound) {
    return sound->loop || sound->scatters;
}

double ear_engine_audition_seconds(ear_engine *engine, const char *sound) {
    enum {
        LONG_ENOUGH = 30
    };
    ear_store *store = &engine->store;
    ear_lock(engine->mutex);
    ear_asset_id id = ear_store_id(store, sound, &(ear_report){0});
    const ear_loaded_sound *loaded =
        id == EAR_NO_NAME ? NULL : ear_store_sound(store, ear_store_resolve(store, id));
    double seconds = 0;
    for (size_t i = 0;
         loaded && loaded->sound.loop && !loaded->sound.scatters && i < loaded->waves.count; i++) {
        const ear_wave *wave = &loaded->waves.items[i]->wave;
        seconds = EAR_MAX(seconds, (2.0 * wave->loop_end - wave->loop_start) / wave->rate /
                                       loaded->sound.pitch[0]);
    }
    if (loaded && seconds == 0 && ear_store_reaches(store, id, may_go_on))
        seconds = LONG_ENOUGH;
    ear_unlock(engine->mutex);
    return seconds;
}

bool ear_engine_uses_file(ear_engine *engine, const char *file) {
    bool used = false;
    ear_lock(engine->mutex);
    for (size_t id = 0; id < engine->store.assets.count; id++) {
        const ear_loaded_sound *loaded = engine->store.assets.items[id].current;
        for (size_t i = 0; loaded && i < loaded->sound.waves.count; i++)
            used |= strcmp(loaded->sound.waves.items[i].file, file) == 0;
    }
    ear_unlock(engine->mutex);
    return used;
}
