// The engine's view of the buses, and the calls of bus.h.
#include "engine/state.h"

#include "base/text.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

// The bus's record, whether or not it has gone; or null when there is no room for another.
static ear_bus_record *record_for(ear_engine *engine, const char *name) {
    ear_mix *mix = &engine->mix;
    for (uint32_t i = 0; i < mix->bus_count; i++)
        if (strcmp(mix->buses[i].name, name) == 0)
            return &mix->buses[i];
    name = mix->bus_count < EAR_BUSES_MAX ? ear_names_keep(&engine->names, name) : NULL;
    if (!name)
        return NULL;
    mix->buses[mix->bus_count] = (ear_bus_record){.name = name, .volume = 1};
    return &mix->buses[mix->bus_count++];
}

bool ear_buses_read_project(ear_engine *engine) {
    const ear_mix_spec *spec = &engine->store.project.project.mix;
    ear_mix *mix = &engine->mix;
    bool room = true;
    for (size_t i = 0; i < EAR_STANDARD_BUSES + spec->buses.count; i++)
        room &= record_for(engine, i < EAR_STANDARD_BUSES
                                       ? ear_standard_buses[i]
                                       : spec->buses.items[i - EAR_STANDARD_BUSES].name) != NULL;
    for (uint32_t i = 0; i < mix->bus_count; i++) {
        mix->buses[i].spec = NULL;
        mix->buses[i].parent = EAR_MASTER_BUS;
        mix->buses[i].gone = i >= EAR_STANDARD_BUSES;
    }
    for (size_t i = 0; room && i < spec->buses.count; i++) {
        const ear_bus_spec *bus = &spec->buses.items[i];
        ear_bus_record *record = record_for(engine, bus->name);
        record->spec = bus;
        record->gone = false;
        if (bus->parent)
            record->parent = (uint8_t)(record_for(engine, bus->parent) - mix->buses);
    }
    return room;
}

uint32_t ear_bus_find(const ear_engine *engine, const char *name) {
    for (uint32_t i = 0; name && i < engine->mix.bus_count; i++)
        if (strcmp(engine->mix.buses[i].name, name) == 0)
            return i;
    return EAR_NONE;
}

static void offer_buses(const ear_engine *engine, ear_nearest *nearest) {
    for (uint32_t i = 0; i < engine->mix.bus_count; i++)
        if (!engine->mix.buses[i].gone)
            ear_nearest_offer(nearest, engine->mix.buses[i].name);
}

uint32_t ear_bus_require(const ear_engine *engine, const char *name, ear_report *report) {
    uint32_t bus = ear_bus_find(engine, name);
    if (bus != EAR_NONE && !engine->mix.buses[bus].gone)
        return bus;
    ear_nearest nearest = ear_nearest_start(name ? name : "", true);
    offer_buses(engine, &nearest);
    ear_report_error(report, EAR_ERROR_NOT_FOUND, EAR_NOWHERE, "no bus is named '%s'%s",
                     nearest.typed, nearest.hint);
    return EAR_NONE;
}

bool ear_engine_has_bus(ear_engine *engine, const char *bus, ear_nearest *nearest) {
    ear_lock(engine->mutex);
    bool found = ear_bus_find(engine, bus) != EAR_NONE;
    if (nearest)
        offer_buses(engine, nearest);
    ear_unlock(engine->mutex);
    return found;
}

bool ear_bus_is_paused(const ear_engine *engine, uint32_t bus) {
    while (bus != EAR_MASTER_BUS && !engine->mix.buses[bus].paused)
        bus = engine->mix.buses[bus].parent;
    return engine->mix.buses[bus].paused;
}

bool ear_bus_is_under(const ear_engine *engine, uint32_t bus, uint32_t top) {
    while (bus != EAR_MASTER_BUS && bus != top)
        bus = engine->mix.buses[bus].parent;
    return bus == top;
}

static bool plays_under(ear_engine *engine, const ear_play_record *play, uint32_t top) {
    EAR_EACH_PART (part, engine, play) {
        if (ear_bus_is_under(engine, part->bus, top))
            return true;
    }
    return play->scatter_count > 0 && ear_bus_is_under(engine, play->bus, top);
}

static void stop_bus(ear_engine *engine, uint32_t bus, int64_t frame, double fade) {
    EAR_EACH_PLAY (play, engine) {
        // Until its sound has loaded, a play does not know its bus.
        if (play->phase == EAR_PLAY_WAITING)
            ear_bus_set_add(&play->stopped_buses, bus);
        else if (plays_under(engine, play, bus))
            ear_play_stop(engine, play, ear_stop_timing(engine, frame, fade), "stopped");
    }
}

bool ear_bus_was_stopped(const ear_engine *engine, const ear_play_record *play, uint32_t bus) {
    for (;; bus = engine->mix.buses[bus].parent) {
        if (ear_bus_set_has(&play->stopped_buses, bus))
            return true;
        if (bus == EAR_MASTER_BUS)
            return false;
    }
}

void ear_bus_steer(ear_engine *engine, const ear_command *command) {
    uint32_t bus = ear_bus_find(engine, command->subject);
    double fade = ear_command_has(command, EAR_ARG_FADE) ? command->fade : -1;
    if (command->verb == EAR_VERB_STOP) {
        stop_bus(engine, bus, command->frame, fade);
        return;
    }
    engine->mix.buses[bus].paused = command->verb == EAR_VERB_PAUSE;
    EAR_EACH_PLAY (play, engine) {
        if (plays_under(engine, play, bus))
            ear_play_sync_pause(engine, play, ear_timing_of(engine, command->frame, fade));
    }
}

ear_result ear_set_bus_volume(ear_engine *engine, const char *bus, float volume) {
    char key[EAR_NAME_MAX];
    snprintf(key, sizeof key, "bus.%s.volume", bus ? bus : "");
    // As the game wrote it, so that a profile says 0.9 and not 0.899999976158142.
    double value = volume;
    if (isfinite(volume))
        ear_parse_number(ear_format_float(volume).text, &value);
    return ear_set_setting(engine, key, value);
}

static ear_result call_on_bus(ear_engine *engine, ear_verb verb, const char *bus, float fade) {
    ear_command command = {.verb = verb, .subject = bus, .fade = fade};
    command.given = ear_ramp_bit(fade, EAR_ARG_FADE);
    return ear_engine_call(engine, &command);
}

ear_result ear_stop_bus(ear_engine *engine, const char *bus, float fade_seconds) {
    return call_on_bus(engine, EAR_VERB_STOP, bus, fade_seconds);
}

ear_result ear_pause_bus(ear_engine *engine, const char *bus, float fade_seconds) {
    return call_on_bus(engine, EAR_VERB_PAUSE, bus, fade_seconds);
}

ear_result ear_resume_bus(ear_engine *engine, const char *bus, float fade_seconds) {
    return call_on_bus(engine, EAR_VERB_RESUME, bus, fade_seconds);
}

ear_result ear_get_bus_peak(ear_engine *engine, const char *bus, float *peak) {
    if (!engine || !peak)
        return EAR_ERROR_ARGUMENT;
    ear_report report = ear_engine_report(engine);
    ear_lock(engine->mutex);
    uint32_t index = ear_bus_require(engine, bus, &report);
    *peak = index == EAR_NONE ? 0 : ear_mixer_read_status(engine->mixer)->buses[index].peak;
    ear_unlock(engine->mutex);
    return report.code;
}
