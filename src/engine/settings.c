#include "engine/state.h"

#include <stdio.h>
#include <string.h>

typedef struct setting_place {
    ear_setting_id id;
    uint32_t bus;
} setting_place;

static bool find_volume(const ear_engine *engine, const char *key, setting_place *place,
                        ear_report *report) {
    char name[EAR_NAME_MAX];
    const char *first = key + strlen("bus.");
    snprintf(name, sizeof name, "%.*s", (int)(strrchr(key, '.') - first), first);
    *place = (setting_place){EAR_SETTING_BUS_VOLUME, ear_bus_require(engine, name, report)};
    return place->bus != EAR_NONE;
}

static bool find(const ear_engine *engine, const char *key, setting_place *place,
                 ear_report *report) {
    key = key ? key : "";
    if (strncmp(key, "bus.", 4) == 0 && strchr(key + 4, '.') &&
        strcmp(strrchr(key, '.'), ".volume") == 0)
        return find_volume(engine, key, place, report);
    for (int id = 0; id < EAR_SETTING_COUNT; id++) {
        *place = (setting_place){(ear_setting_id)id, 0};
        if (strcmp(ear_settings[id].key, key) == 0)
            return true;
    }
    ear_nearest nearest = ear_nearest_start(key, true);
    for (int id = 0; id < EAR_SETTING_COUNT; id++)
        ear_nearest_offer(&nearest, ear_settings[id].key);
    return EAR_FAIL(report, EAR_ERROR_NOT_FOUND, EAR_NOWHERE, "no setting is named '%s'%s", key,
                    nearest.hint);
}

static double *asked_value(ear_engine *engine, setting_place place) {
    return place.id == EAR_SETTING_BUS_VOLUME ? &engine->buses[place.bus].volume
                                              : &engine->asked_settings[place.id];
}

static void put_in_force(ear_engine *engine, setting_place place, double value, int64_t frame) {
    *asked_value(engine, place) = engine->settings[place.id] = value;
    ear_mixer_command order = {.frame = frame, .value = (float)value};
    if (place.id == EAR_SETTING_BUS_VOLUME) {
        order.op = EAR_OP_BUS_VOLUME;
        order.bus = place.bus;
        order.ramp_frames = ear_timing_of(engine, frame, -1).ramp_frames;
        order.declick = true;
        order.value = value < 1e-10 ? 0 : order.value;
    } else if (place.id == EAR_SETTING_LIMITER_RELEASE) {
        order.op = EAR_OP_LIMITER_RELEASE;
    } else if (place.id == EAR_SETTING_LIMITER_CEILING_DB || place.id == EAR_SETTING_INAUDIBLE_DB) {
        order.op =
            place.id == EAR_SETTING_INAUDIBLE_DB ? EAR_OP_INAUDIBLE_GAIN : EAR_OP_LIMITER_CEILING;
        order.value = (float)ear_db_to_gain(value);
    } else {
        return;
    }
    ear_order(engine, &order);
}

void ear_settings_init(ear_engine *engine) {
    for (int id = 0; id < EAR_SETTING_COUNT; id++)
        if (id != EAR_SETTING_BUS_VOLUME)
            put_in_force(engine, (setting_place){(ear_setting_id)id, 0}, ear_settings[id].initial,
                         0);
}

bool ear_settings_check(ear_engine *engine, const ear_command *command, ear_report *report) {
    setting_place place;
    if (!find(engine, command->subject, &place, report))
        return false;
    const ear_setting *setting = &ear_settings[place.id];
    if (command->object)
        return EAR_FAIL(report, EAR_ERROR_ARGUMENT, EAR_NOWHERE, "'%s' must be a number, not '%s'",
                        command->subject, command->object);
    ear_key key = {command->subject, EAR_KEY_DOUBLE, 0, setting->low, setting->high, NULL};
    return ear_key_check(&key, command->value, EAR_NOWHERE, report);
}

void ear_settings_note(ear_engine *engine, const ear_command *command) {
    setting_place place;
    if (find(engine, command->subject, &place, &(ear_report){0}))
        *asked_value(engine, place) = command->value;
}

void ear_settings_apply(ear_engine *engine, const ear_command *command) {
    setting_place place;
    if (find(engine, command->subject, &place, &(ear_report){0}))
        put_in_force(engine, place, command->value, command->frame);
}

ear_result ear_set(ear_engine *engine, const char *key, double value) {
    return ear_engine_call(engine,
                           &(ear_command){.verb = EAR_VERB_SET, .subject = key, .value = value});
}

ear_result ear_get(ear_engine *engine, const char *key, double *value) {
    if (!engine || !value)
        return EAR_ERROR_ARGUMENT;
    ear_report report = ear_engine_report(engine);
    setting_place place;
    ear_lock(engine->mutex);
    if (find(engine, key, &place, &report))
        *value = *asked_value(engine, place);
    ear_unlock(engine->mutex);
    return report.code;
}
