// A sound: which waves it plays, and by what rules.
#ifndef EAR_MODEL_SOUND_H
#define EAR_MODEL_SOUND_H

#include "base/memory.h"
#include "model/keys.h"

enum {
    EAR_SOUND_WAVES_MAX = 4096,
    EAR_NAME_MAX = 1024
};

typedef enum ear_select {
    EAR_SELECT_RANDOM,
    EAR_SELECT_SEQUENTIAL,
    EAR_SELECT_SHUFFLE,
} ear_select;

// Places in ear_sound_keys.
typedef enum ear_sound_key {
    EAR_SOUND_SELECT,
    EAR_SOUND_GAIN_DB,
    EAR_SOUND_PITCH,
    EAR_SOUND_BUS,
    EAR_SOUND_LOOP,
    EAR_SOUND_POLYPHONY,
    EAR_SOUND_COOLDOWN,
    EAR_SOUND_PRIORITY,
    EAR_SOUND_LOUDNESS,
    EAR_SOUND_FADE_OUT,
    EAR_SOUND_KEY_COUNT
} ear_sound_key;

typedef struct ear_sound_wave {
    const char *file; // from the project's root, with its extension
    int32_t line;     // of the document, where it is named
} ear_sound_wave;

// It does not own its strings.
typedef struct ear_sound {
    const char *document; // from the project's root; empty for a bare audio file
    uint32_t given;
    int32_t select;
    float gain_db[2], pitch[2];
    const char *bus;
    bool loop;
    int32_t polyphony;
    float cooldown; // seconds
    int32_t priority;
    float loudness; // LUFS
    float fade_out; // seconds
    EAR_ARRAY(ear_sound_wave) waves;
} ear_sound;

extern const ear_key_table ear_sound_keys;

ear_sound ear_sound_defaults(void);
void ear_sound_free(const ear_allocator *allocator, ear_sound *sound);

static inline bool ear_sound_has(const ear_sound *sound, ear_sound_key key) {
    return sound->given & EAR_BIT(key);
}

#endif
