#include "model/sound.h"

#include "base/maths.h"

static const char *const selects[] = {"random", "sequential", "shuffle", NULL};

#define KEY(field, type, ...)                                                                      \
    { #field, type, offsetof(ear_sound, field), __VA_ARGS__ }

static const ear_key keys[EAR_SOUND_KEY_COUNT] = {
    [EAR_SOUND_SELECT] = KEY(select, EAR_KEY_CHOICE, 0, 0, selects),
    [EAR_SOUND_GAIN_DB] = KEY(gain_db, EAR_KEY_RANGE, EAR_SILENT_DB, EAR_GAIN_DB_MAX, NULL),
    [EAR_SOUND_PITCH] = KEY(pitch, EAR_KEY_RANGE, EAR_PITCH_MIN, EAR_PITCH_MAX, NULL),
    [EAR_SOUND_BUS] = KEY(bus, EAR_KEY_TEXT, 0, 0, NULL),
    [EAR_SOUND_LOOP] = KEY(loop, EAR_KEY_FLAG, 0, 0, NULL),
    [EAR_SOUND_POLYPHONY] = KEY(polyphony, EAR_KEY_WHOLE, 1, 65536, NULL),
    [EAR_SOUND_COOLDOWN] = KEY(cooldown, EAR_KEY_FLOAT, 0, EAR_SECONDS_MAX, NULL),
    [EAR_SOUND_PRIORITY] = KEY(priority, EAR_KEY_WHOLE, 0, 100, NULL),
    [EAR_SOUND_LOUDNESS] = KEY(loudness, EAR_KEY_FLOAT, -70, 0, NULL),
    [EAR_SOUND_FADE_OUT] = KEY(fade_out, EAR_KEY_FLOAT, 0, EAR_SECONDS_MAX, NULL),
    [EAR_SOUND_STREAM] = KEY(stream, EAR_KEY_FLAG, 0, 0, NULL),
    [EAR_SOUND_BITRATE] = KEY(bitrate, EAR_KEY_WHOLE, 6, 2048, NULL),
    [EAR_SOUND_TEMPO] = KEY(tempo, EAR_KEY_DOUBLE, 1, 1000, NULL),
    [EAR_SOUND_BEATS_PER_BAR] = KEY(beats_per_bar, EAR_KEY_WHOLE, 1, 64, NULL),
    [EAR_SOUND_ENTRY] = KEY(entry, EAR_KEY_DOUBLE, 0, EAR_SECONDS_MAX, NULL),
    [EAR_SOUND_EXIT] = KEY(exit, EAR_KEY_DOUBLE, 0.01, EAR_SECONDS_MAX, NULL),
};

const ear_key_table ear_sound_keys = {keys, EAR_SOUND_KEY_COUNT};

ear_sound ear_sound_defaults(void) {
    return (ear_sound){.document = "",
                       .pitch = {1, 1},
                       .bus = "sfx",
                       .priority = 50,
                       .beats_per_bar = 4,
                       .switch_parameter = ""};
}

void ear_sound_free(const ear_allocator *allocator, ear_sound *sound) {
    ear_free(allocator, sound->waves.items);
    ear_free(allocator, sound->links.items);
    *sound = ear_sound_defaults();
}

const ear_sound_link *ear_sound_link_for(const ear_sound *sound, ear_link_role role) {
    for (size_t i = 0; i < sound->links.count; i++)
        if (sound->links.items[i].role == role)
            return &sound->links.items[i];
    return NULL;
}
