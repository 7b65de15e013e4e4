// A sound: which waves it plays, and by what rules.
#ifndef EAR_MODEL_SOUND_H
#define EAR_MODEL_SOUND_H

#include "base/memory.h"
#include "model/keys.h"

enum {
    EAR_SOUND_WAVES_MAX = 4096,
    EAR_NAME_MAX = 1024,
    EAR_LOCALE_MAX = 32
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
    EAR_SOUND_STREAM,
    EAR_SOUND_BITRATE,
    EAR_SOUND_KEY_COUNT
} ear_sound_key;

typedef struct ear_sound_wave {
    const char *file;   // from the project's root, with its extension
    const char *locale; // the one that it is for; empty for all
    int32_t line;       // of the document, where it is named
} ear_sound_wave;

// The values are stored in packs.
typedef enum ear_link_role {
    EAR_LINK_ALIAS = 0, // this sound is only another name for that one
    EAR_LINK_ROLE_COUNT
} ear_link_role;

// Another sound that this one needs.
typedef struct ear_sound_link {
    ear_link_role role;
    const char *sound;
    int32_t line;
} ear_sound_link;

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
    bool stream;
    int32_t bitrate; // kbit/s for all channels; 0 for the default
    EAR_ARRAY(ear_sound_wave) waves;
    EAR_ARRAY(ear_sound_link) links;
} ear_sound;

extern const ear_key_table ear_sound_keys;

ear_sound ear_sound_defaults(void);
void ear_sound_free(const ear_allocator *allocator, ear_sound *sound);

// The first link in that role, or null.
const ear_sound_link *ear_sound_link_for(const ear_sound *sound, ear_link_role role);

static inline bool ear_sound_has(const ear_sound *sound, ear_sound_key key) {
    return sound->given & EAR_BIT(key);
}

#endif
