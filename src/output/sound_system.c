#include "output/sound_system.h"

#include "base/memory.h"
#include "output/sound_server.h"

#include <earshot/output.h>

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define VARIABLE "EARSHOT_AUDIO_BACKEND"

typedef struct sound_system {
    const char *name;         // cubeb's
    bool (*is_running)(void); // null if cubeb starts it without needing a server
    bool only_by_name;
} sound_system;

static const sound_system systems[] = {
#if defined(_WIN32)
    {.name = "wasapi"},
    {.name = "winmm", .only_by_name = true},
#elif defined(__APPLE__)
    {.name = "audiounit"},
#else
    {.name = "pulse", .is_running = ear_pulse_is_running},
    {.name = "jack", .is_running = ear_jack_is_running},
#if defined(__linux__)
    // Left to itself cubeb would take sndio, which starts even with no server, and never reach
    // ALSA.
    {.name = "alsa"},
#elif defined(__FreeBSD__)
    {.name = "oss"},
#endif
    {.name = "sndio"},
#endif
};

static bool is_usable(const sound_system *system) {
    return !system->is_running || system->is_running();
}

static void explain_unknown_name(const char *name, char *reason) {
    snprintf(reason, EAR_DEVICE_TEXT_MAX, VARIABLE " is `%.32s`, which is not one of: none", name);
    for (size_t i = 0; i < EAR_COUNT(systems); i++) {
        size_t used = strlen(reason);
        snprintf(reason + used, EAR_DEVICE_TEXT_MAX - used, ", %s", systems[i].name);
    }
}

static const char *choose_by_name(const char *name, char *reason) {
    if (strcmp(name, "none") == 0) {
        snprintf(reason, EAR_DEVICE_TEXT_MAX, VARIABLE " is `none`");
        return NULL;
    }
    for (size_t i = 0; i < EAR_COUNT(systems); i++) {
        if (strcmp(name, systems[i].name) != 0)
            continue;
        if (is_usable(&systems[i]))
            return systems[i].name;
        snprintf(reason, EAR_DEVICE_TEXT_MAX, "no `%s` server answers", systems[i].name);
        return NULL;
    }
    explain_unknown_name(name, reason);
    return NULL;
}

const char *ear_choose_sound_system(char *reason) {
    const char *name = getenv(VARIABLE);
    if (name && name[0])
        return choose_by_name(name, reason);
    // While a server restarts, the hardware under it must be left free for it.
    static atomic_bool has_had_server;
    for (const sound_system *system = systems; system < systems + EAR_COUNT(systems); system++) {
        if (system->only_by_name || (!system->is_running && atomic_load(&has_had_server)) ||
            !is_usable(system))
            continue;
        if (system->is_running)
            atomic_store(&has_had_server, true);
        return system->name;
    }
    snprintf(reason, EAR_DEVICE_TEXT_MAX, "no sound server answers");
    return NULL;
}
