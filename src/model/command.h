// A command: one call that changes something, or one line of a take. The table here is the whole
// language; src/take reads and writes it as text.
#ifndef EAR_MODEL_COMMAND_H
#define EAR_MODEL_COMMAND_H

#include "model/keys.h"
#include "model/parameter.h"

#include <earshot/voice.h>

enum {
    EAR_VOICE_PARAMETERS_MAX = 8
};

typedef enum ear_verb {
    EAR_VERB_PLAY,
    EAR_VERB_STOP,
    EAR_VERB_PAUSE,
    EAR_VERB_RESUME,
    EAR_VERB_ADJUST,
    EAR_VERB_SET,
    EAR_VERB_CROSSFADE,
    EAR_VERB_PARAM,
    EAR_VERB_SNAPSHOT,
    // These are for whoever runs a take; the engine never sees them.
    EAR_VERB_ENGINE,
    EAR_VERB_EXPECT,
    EAR_VERB_EXPLAIN,
    EAR_VERB_END,
    EAR_VERB_COUNT
} ear_verb;

// Places in ear_command_keys, which is also the order in which they are printed.
typedef enum ear_argument {
    EAR_ARG_TO,
    EAR_ARG_ON,
    EAR_ARG_AS,
    EAR_ARG_GAIN_DB,
    EAR_ARG_PITCH,
    EAR_ARG_PAN,
    EAR_ARG_BUS,
    EAR_ARG_LOOP,
    EAR_ARG_PRIORITY,
    EAR_ARG_PAUSED,
    EAR_ARG_OFFSET,
    EAR_ARG_SEEK,
    EAR_ARG_FADE,
    EAR_ARG_SYNC,
    EAR_ARG_SYNC_TO,
    EAR_ARG_KEEP_PLACE,
    EAR_ARG_WEIGHT,
    EAR_ARG_MIN,
    EAR_ARG_MAX,
    EAR_ARG_OVER,
    EAR_ARG_SEED,
    EAR_ARG_VOICES,
    EAR_ARG_VIRTUAL_VOICES,
    EAR_ARG_COUNT
} ear_argument;

// It does not own its strings.
typedef struct ear_command {
    ear_verb verb;
    uint32_t given;      // arguments, by EAR_BIT
    int64_t frame;       // when; one gone by means now
    const char *subject; // the first word: a sound, bus, setting, or a take's name for a voice
    const char *object;  // the second word
    ear_voice voice;     // the voice to act on, in place of a subject; the new one, for a play
    double value;        // for a set or a param
    const char *as, *bus;
    const char *to, *on, *sync_to; // a take's names, for the sound and voices below
    ear_voice replaces,
        leader;   // the voice that a crossfade takes over from, and the one to keep time with
    int32_t sync; // an ear_sync
    float weight;
    uint32_t parameter_count; // of a play or a crossfade, each written param.NAME=
    ear_parameter_value parameters[EAR_VOICE_PARAMETERS_MAX];
    const char *seed; // as text, since a double cannot hold every one
    double offset, seek;
    float gain_db, pitch, pan, fade, over, min, max;
    int32_t priority, voices, virtual_voices;
    bool loop, paused, keep_place;
} ear_command;

typedef struct ear_verb_info {
    const char *name;
    const char *usage; // of the words before its arguments
    int least_words, most_words;
    uint32_t arguments; // that it takes
} ear_verb_info;

extern const ear_verb_info ear_verbs[EAR_VERB_COUNT];
extern const ear_key_table ear_command_keys;

static inline bool ear_command_has(const ear_command *command, ear_argument argument) {
    return command->given & EAR_BIT(argument);
}

static inline bool ear_verb_plays(ear_verb verb) {
    return verb == EAR_VERB_PLAY || verb == EAR_VERB_CROSSFADE;
}

// Whether its second word is a value: a number where it reads as one.
static inline bool ear_verb_sets(ear_verb verb) {
    return verb == EAR_VERB_SET || verb == EAR_VERB_PARAM;
}

// The sound that a play or a crossfade starts.
static inline const char *ear_command_sound(const ear_command *command) {
    return command->to ? command->to : command->subject;
}

// Whether every number that it gives is in range; if not, it says which.
bool ear_command_check(const ear_command *command, ear_report *report);

#endif
