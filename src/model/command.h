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
    EAR_VERB_MOVE,
    EAR_VERB_EMITTER,
    EAR_VERB_REMOVE,
    EAR_VERB_LEVEL,
    EAR_VERB_MOTION,
    EAR_VERB_JUMP,
    EAR_VERB_LAND,
    EAR_VERB_IMPACT,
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
    EAR_ARG_FROM,
    EAR_ARG_AT,
    EAR_ARG_DESTINATION, // a move's `to`
    EAR_ARG_FACING,
    EAR_ARG_UP,
    EAR_ARG_ROTATION,
    EAR_ARG_VELOCITY,
    EAR_ARG_HOLD,
    EAR_ARG_STATE,
    EAR_ARG_SPEED,
    EAR_ARG_SURFACE,
    EAR_ARG_AGAINST,
    EAR_ARG_HARDNESS,
    EAR_ARG_MASS,
    EAR_ARG_BLOCKED,
    EAR_ARG_MIN_DISTANCE,
    EAR_ARG_MAX_DISTANCE,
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
    EAR_ARG_ADD,
    EAR_ARG_REMOVE,
    EAR_ARG_MIN,
    EAR_ARG_MAX,
    EAR_ARG_OVER,
    EAR_ARG_SEED,
    EAR_ARG_VOICES,
    EAR_ARG_VIRTUAL_VOICES,
    EAR_ARG_LAYOUT,
    EAR_ARG_COUNT
} ear_argument;

// A set of them.
typedef uint64_t ear_arguments;
#define EAR_ARG(name) ((ear_arguments)1 << EAR_ARG_##name)

static inline ear_arguments ear_argument_bit(size_t argument) {
    return (ear_arguments)1 << argument;
}

// Metres from the origin; and metres a second.
#define EAR_COORDINATE_MAX 1e12

// It does not own its strings.
typedef struct ear_command {
    ear_verb verb;
    ear_arguments given;
    int64_t frame;       // when; one gone by means now
    const char *subject; // the first word: a sound, bus, setting, or a take's name for a voice
    const char *object;  // the second word
    ear_voice voice;     // the voice to act on, in place of a subject; the new one, for a play
    ear_emitter emitter; // to act on, or to play from; the new one, for `emitter`
    double value;        // for a set or a param
    const char *as, *bus;
    const char *to, *on, *sync_to, *from; // a take's names, for the sound and the ids
    ear_voice replaces,
        leader;   // the voice that a crossfade takes over from, and the one to keep time with
    int32_t sync; // an ear_sync
    float weight;
    uint32_t parameter_count; // of a play or a crossfade, each written param.NAME=
    union {
        ear_parameter_value parameters[EAR_VOICE_PARAMETERS_MAX];
        struct { // of the verbs that have no parameters
            ear_vector up, rotation, velocity;
            float hold, speed, hardness, mass;
            int32_t state, surface, against; // an ear_mover_state, and two ear_surface_kinds
            uint32_t wake; // where the engine is reminding itself of a motion, which time that is
        };
    };
    ear_vector at, facing;
    float blocked, min_distance, max_distance;
    const char *seed; // as text, since a double cannot hold every one
    double offset, seek;
    float gain_db, pitch, pan, fade, over, min, max;
    int32_t priority, voices, virtual_voices, layout;
    bool loop, paused, keep_place, add, remove;
} ear_command;

typedef struct ear_verb_info {
    const char *name;
    const char *usage; // of the words before its arguments
    int least_words, most_words;
    ear_arguments arguments; // that it takes
} ear_verb_info;

extern const ear_verb_info ear_verbs[EAR_VERB_COUNT];
extern const ear_key_table ear_command_keys;

static inline bool ear_command_has(const ear_command *command, ear_argument argument) {
    return command->given & ear_argument_bit(argument);
}

static inline bool ear_verb_plays(ear_verb verb) {
    return verb == EAR_VERB_PLAY || verb == EAR_VERB_CROSSFADE;
}

static inline bool ear_verb_is_movement(ear_verb verb) {
    return verb >= EAR_VERB_MOTION && verb <= EAR_VERB_IMPACT;
}

// Whether its second word is a value: a number where it reads as one.
static inline bool ear_verb_sets(ear_verb verb) {
    return verb == EAR_VERB_SET || verb == EAR_VERB_PARAM;
}

// The sound that a play or a crossfade starts.
static inline const char *ear_command_sound(const ear_command *command) {
    return command->to ? command->to : command->subject;
}

// The name of no level, for taking them all away.
#define EAR_NO_LEVEL "-"

bool ear_command_loads_level(const ear_command *command);

// The argument of that name among the verb's, or -1.
int ear_verb_argument(ear_verb verb, const char *name);

// Whether every number that it gives is in range, and they fit together; if not, it says why.
bool ear_command_check(const ear_command *command, ear_report *report);

#endif
