// The calls of assets.h.
#include "engine/state.h"

#include <string.h>

ear_mount ear_engine_mount(ear_engine *engine, ear_source *source) {
    ear_report report = ear_engine_report(engine);
    ear_lock(engine->mutex);
    ear_mount mount = source ? ear_store_mount(&engine->store, source) : 0;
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
        ear_store_request(&engine->store, id, origin);
    ear_unlock(engine->mutex);
    return report.code;
}

ear_result ear_preload(ear_engine *engine, const char *sound) {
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

ear_result ear_release(ear_engine *engine, const char *sound) {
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

ear_load_state ear_get_load_state(ear_engine *engine, const char *sound) {
    if (!engine)
        return EAR_UNLOADED;
    ear_lock(engine->mutex);
    ear_asset_id id = ear_store_id(&engine->store, sound, &(ear_report){0});
    ear_load_state state =
        id == EAR_NO_NAME ? EAR_LOAD_FAILED : ear_store_state(&engine->store, id);
    ear_unlock(engine->mutex);
    return state;
}

double ear_engine_audition_seconds(ear_engine *engine, const char *sound) {
    ear_lock(engine->mutex);
    ear_asset_id id = ear_store_id(&engine->store, sound, &(ear_report){0});
    const ear_loaded_sound *loaded =
        id == EAR_NO_NAME ? NULL
                          : ear_store_sound(&engine->store, ear_store_resolve(&engine->store, id));
    double seconds = 0;
    for (size_t i = 0; loaded && loaded->sound.loop && i < loaded->waves.count; i++) {
        const ear_wave *wave = &loaded->waves.items[i]->wave;
        double twice =
            (2.0 * wave->loop_end - wave->loop_start) / wave->rate / loaded->sound.pitch[0];
        seconds = EAR_MAX(seconds, twice);
    }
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
