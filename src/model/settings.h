// The table of settings.
#ifndef EAR_MODEL_SETTINGS_H
#define EAR_MODEL_SETTINGS_H

#include "model/keys.h"

typedef enum ear_setting_id {
    EAR_SETTING_BUS_VOLUME, // one for each bus
    EAR_SETTING_RAMP,
    EAR_SETTING_INAUDIBLE_DB,
    EAR_SETTING_LIMITER_CEILING_DB,
    EAR_SETTING_LIMITER_RELEASE,
    EAR_SETTING_LOOKAHEAD,
    EAR_SETTING_LAYOUT,
    EAR_SETTING_DIRECT_VOICES,
    EAR_SETTING_DOPPLER,
    EAR_SETTING_AIR,
    EAR_SETTING_ACOUSTICS_BUDGET,
    EAR_SETTING_ACOUSTICS_INTERVAL,
    EAR_SETTING_POLL_INTERVAL,
    EAR_SETTING_DEBOUNCE,
    EAR_SETTING_RETRY_INTERVAL,
    EAR_SETTING_MAX_RETRY_INTERVAL,
    EAR_SETTING_OUTPUT_FADE,
    EAR_SETTING_DEVICE, // from here on they are any text
    EAR_SETTING_LOCALE,
    EAR_SETTING_COUNT
} ear_setting_id;

static inline bool ear_setting_is_text(size_t id) {
    return id >= EAR_SETTING_DEVICE;
}

typedef struct ear_setting {
    const char *key;
    double initial, low, high;
    const char *meaning;
    const char *const *choices; // where it is one of some words; its value is that one's place
} ear_setting;

extern const ear_setting ear_settings[EAR_SETTING_COUNT];

// By ear_layout, and then null.
extern const char *const ear_layout_names[];

#define EAR_RAMP_MIN 0.002 // seconds; anything shorter clicks

#endif
