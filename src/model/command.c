#include "model/command.h"

#include "base/maths.h"
#include "model/level.h"
#include "model/movement.h"
#include "model/placement.h"
#include "model/settings.h"
#include "model/sound.h"

#include <string.h>

#define KEY(field, type, low, high)                                                                \
    { #field, type, offsetof(ear_command, field), low, high, NULL }

#define VECTOR(name, field)                                                                        \
    {                                                                                              \
        name, EAR_KEY_VECTOR, offsetof(ear_command, field), -EAR_COORDINATE_MAX,                   \
            EAR_COORDINATE_MAX, NULL                                                               \
    }

#define CHOICE(field, words)                                                                       \
    { #field, EAR_KEY_CHOICE, offsetof(ear_command, field), 0, 0, words }

static const char *const syncs[] = {"none", "beat", "bar", "exit", NULL};

static const ear_key keys[EAR_ARG_COUNT] = {
    [EAR_ARG_TO] = KEY(to, EAR_KEY_TEXT, 0, 0),
    [EAR_ARG_ON] = KEY(on, EAR_KEY_TEXT, 0, 0),
    [EAR_ARG_SYNC] = CHOICE(sync, syncs),
    [EAR_ARG_SYNC_TO] = KEY(sync_to, EAR_KEY_TEXT, 0, 0),
    [EAR_ARG_KEEP_PLACE] = KEY(keep_place, EAR_KEY_FLAG, 0, 0),
    [EAR_ARG_WEIGHT] = KEY(weight, EAR_KEY_FLOAT, 0, 1),
    [EAR_ARG_ADD] = KEY(add, EAR_KEY_FLAG, 0, 0),
    [EAR_ARG_REMOVE] = KEY(remove, EAR_KEY_FLAG, 0, 0),
    [EAR_ARG_AS] = KEY(as, EAR_KEY_TEXT, 0, 0),
    [EAR_ARG_FROM] = KEY(from, EAR_KEY_TEXT, 0, 0),
    [EAR_ARG_AT] = VECTOR("at", at),
    [EAR_ARG_DESTINATION] = VECTOR("to", at),
    [EAR_ARG_FACING] = VECTOR("facing", facing),
    [EAR_ARG_UP] = VECTOR("up", up),
    [EAR_ARG_ROTATION] =
        KEY(rotation, EAR_KEY_VECTOR, -EAR_LEVEL_DEGREES_MAX, EAR_LEVEL_DEGREES_MAX),
    [EAR_ARG_VELOCITY] = VECTOR("velocity", velocity),
    [EAR_ARG_HOLD] = KEY(hold, EAR_KEY_FLOAT, 0, EAR_SECONDS_MAX),
    [EAR_ARG_BLOCKED] = KEY(blocked, EAR_KEY_FLOAT, 0, 1),
    [EAR_ARG_MIN_DISTANCE] = KEY(min_distance, EAR_KEY_FLOAT, EAR_DISTANCE_MIN, EAR_DISTANCE_MAX),
    [EAR_ARG_MAX_DISTANCE] = KEY(max_distance, EAR_KEY_FLOAT, EAR_DISTANCE_MIN, EAR_DISTANCE_MAX),
    [EAR_ARG_LAYOUT] = CHOICE(layout, ear_layout_names),
    [EAR_ARG_STATE] = CHOICE(state, ear_mover_state_names),
    [EAR_ARG_SPEED] = KEY(speed, EAR_KEY_FLOAT, 0, EAR_COORDINATE_MAX),
    [EAR_ARG_SURFACE] = CHOICE(surface, ear_surface_names),
    [EAR_ARG_AGAINST] = CHOICE(against, ear_surface_names),
    [EAR_ARG_HARDNESS] = KEY(hardness, EAR_KEY_FLOAT, 0, 1),
    [EAR_ARG_MASS] = KEY(mass, EAR_KEY_FLOAT, 0, 1e9),
    [EAR_ARG_GAIN_DB] = KEY(gain_db, EAR_KEY_FLOAT, EAR_SILENT_DB, EAR_GAIN_DB_MAX),
    [EAR_ARG_PITCH] = KEY(pitch, EAR_KEY_FLOAT, EAR_PITCH_MIN, EAR_PITCH_MAX),
    [EAR_ARG_PAN] = KEY(pan, EAR_KEY_FLOAT, -1, 1),
    [EAR_ARG_BUS] = KEY(bus, EAR_KEY_TEXT, 0, 0),
    [EAR_ARG_LOOP] = KEY(loop, EAR_KEY_FLAG, 0, 0),
    [EAR_ARG_PRIORITY] = KEY(priority, EAR_KEY_WHOLE, 0, 100),
    [EAR_ARG_PAUSED] = KEY(paused, EAR_KEY_FLAG, 0, 0),
    [EAR_ARG_OFFSET] = KEY(offset, EAR_KEY_DOUBLE, 0, EAR_SECONDS_MAX),
    [EAR_ARG_SEEK] = KEY(seek, EAR_KEY_DOUBLE, 0, EAR_SECONDS_MAX),
    [EAR_ARG_FADE] = KEY(fade, EAR_KEY_FLOAT, 0, EAR_SECONDS_MAX),
    [EAR_ARG_MIN] = KEY(min, EAR_KEY_FLOAT, -1000, 1000),
    [EAR_ARG_MAX] = KEY(max, EAR_KEY_FLOAT, -1000, 1000),
    [EAR_ARG_OVER] = KEY(over, EAR_KEY_FLOAT, 0, EAR_SECONDS_MAX),
    [EAR_ARG_SEED] = KEY(seed, EAR_KEY_TEXT, 0, 0),
    [EAR_ARG_VOICES] = KEY(voices, EAR_KEY_WHOLE, 1, 8192),
    [EAR_ARG_VIRTUAL_VOICES] = KEY(virtual_voices, EAR_KEY_WHOLE, 0, 65536),
};

const ear_key_table ear_command_keys = {keys, EAR_ARG_COUNT};

#define ARG EAR_ARG
#define STEERING (ARG(GAIN_DB) | ARG(PITCH) | ARG(PAN) | ARG(BUS))

#define PLACING                                                                                    \
    (ARG(FROM) | ARG(AT) | ARG(FACING) | ARG(BLOCKED) | ARG(MIN_DISTANCE) | ARG(MAX_DISTANCE))
#define FOOTING (ARG(FROM) | ARG(SURFACE) | ARG(HARDNESS))
#define TURNING (ARG(FACING) | ARG(UP))

#define STARTING                                                                                   \
    (STEERING | ARG(AS) | ARG(LOOP) | ARG(PRIORITY) | ARG(PAUSED) | ARG(OFFSET) | ARG(SYNC) |      \
     ARG(SYNC_TO) | ARG(KEEP_PLACE) | PLACING)

const ear_verb_info ear_verbs[EAR_VERB_COUNT] = {
    [EAR_VERB_PLAY] = {"play", "SOUND", 1, 1, STARTING | ARG(FADE)},
    [EAR_VERB_STOP] = {"stop", "NAME", 1, 1, ARG(FADE)},
    [EAR_VERB_PAUSE] = {"pause", "NAME", 1, 1, ARG(FADE)},
    [EAR_VERB_RESUME] = {"resume", "NAME", 1, 1, ARG(FADE)},
    [EAR_VERB_ADJUST] = {"adjust", "NAME", 1, 1, STEERING | ARG(SEEK) | ARG(BLOCKED) | ARG(OVER)},
    [EAR_VERB_SET] = {"set", "KEY VALUE", 2, 2, 0},
    [EAR_VERB_CROSSFADE] = {"crossfade", "NAME to=SOUND", 1, 1, STARTING | ARG(TO) | ARG(OVER)},
    [EAR_VERB_PARAM] = {"param", "KEY VALUE", 2, 2, ARG(ON) | ARG(OVER)},
    [EAR_VERB_SNAPSHOT] = {"snapshot", "NAME", 1, 1, ARG(WEIGHT) | ARG(OVER)},
    [EAR_VERB_MOVE] = {"move", "NAME", 1, 1,
                       ARG(DESTINATION) | TURNING | ARG(ROTATION) | ARG(VELOCITY) | ARG(HOLD) |
                           ARG(BLOCKED) | ARG(OVER)},
    [EAR_VERB_EMITTER] = {"emitter", "NAME", 1, 1, ARG(AT) | TURNING},
    [EAR_VERB_REMOVE] = {"remove", "NAME", 1, 1, 0},
    [EAR_VERB_LEVEL] = {"level", "NAME", 1, 1, ARG(ADD) | ARG(REMOVE)},
    [EAR_VERB_MOTION] = {"motion", "", 0, 0, FOOTING | ARG(VELOCITY) | ARG(STATE) | ARG(OVER)},
    [EAR_VERB_JUMP] = {"jump", "", 0, 0, FOOTING},
    [EAR_VERB_LAND] = {"land", "", 0, 0, FOOTING | ARG(SPEED)},
    [EAR_VERB_IMPACT] = {"impact", "speed=N", 0, 0,
                         ARG(FROM) | ARG(AT) | ARG(SPEED) | ARG(SURFACE) | ARG(AGAINST) |
                             ARG(MASS)},
    [EAR_VERB_EXPLAIN] = {"explain", "NAME", 1, 1, 0},
    [EAR_VERB_ENGINE] = {"engine", "", 0, 0,
                         ARG(SEED) | ARG(VOICES) | ARG(VIRTUAL_VOICES) | ARG(LAYOUT)},
    [EAR_VERB_EXPECT] = {"expect", "playing NAME | stopped NAME | peak_db | rms_db", 1, 2,
                         ARG(MIN) | ARG(MAX) | ARG(OVER)},
    [EAR_VERB_END] = {"end", "", 0, 0, 0},
};

bool ear_command_loads_level(const ear_command *command) {
    return command->verb == EAR_VERB_LEVEL && !command->remove &&
           strcmp(command->subject, EAR_NO_LEVEL) != 0;
}

int ear_verb_argument(ear_verb verb, const char *name) {
    for (int i = 0; i < EAR_ARG_COUNT; i++)
        if (ear_verbs[verb].arguments & ear_argument_bit((size_t)i) &&
            strcmp(keys[i].name, name) == 0)
            return i;
    return -1;
}

static const char *fault_in_placing(const ear_command *command) {
    bool has_emitter = command->emitter || command->from;
    if (has_emitter && command->given & (ARG(AT) | ARG(FACING) | ARG(BLOCKED)))
        return "a sound that plays from an emitter has that one's position, facing and blocking";
    if (!ear_command_has(command, EAR_ARG_AT) && command->given & (ARG(FACING) | ARG(BLOCKED)))
        return "'facing' and 'blocked' need a position to go with them";
    if (ear_command_has(command, EAR_ARG_MAX_DISTANCE) &&
        command->max_distance <= command->min_distance)
        return "'max_distance' must be above 'min_distance'";
    return NULL;
}

// A line break could not be written to a take or a profile.
static bool check_name(const char *name, ear_report *report) {
    size_t length = name ? strcspn(name, "\r\n") : 0;
    if (length >= EAR_NAME_MAX)
        return EAR_FAIL(report, EAR_ERROR_ARGUMENT, EAR_NOWHERE,
                        "'%.20s...' is longer than %d bytes", name, EAR_NAME_MAX - 1);
    return !name || !name[length] ||
           EAR_FAIL(report, EAR_ERROR_ARGUMENT, EAR_NOWHERE, "'%.*s' is followed by a line break",
                    (int)length, name);
}

// The engine keeps each for its life.
static bool check_names(const ear_command *command, ear_report *report) {
    bool good = check_name(command->subject, report) && check_name(command->object, report) &&
                check_name(command->as, report);
    for (size_t i = 0; good && i < command->parameter_count; i++)
        good = check_name(command->parameters[i].name, report) &&
               check_name(command->parameters[i].text, report);
    return good;
}

bool ear_command_check(const ear_command *command, ear_report *report) {
    if (!check_names(command, report))
        return false;
    for (size_t i = 0; command->given >> i; i++)
        for (size_t n = 0; command->given >> i & 1 && n < ear_key_numbers(&keys[i]); n++)
            if (!ear_key_check(&keys[i], ear_key_get(&keys[i], command, n), EAR_NOWHERE, report))
                return false;
    bool is_impact = command->verb == EAR_VERB_IMPACT;
    const char *fault =
        ear_verb_plays(command->verb) || is_impact ? fault_in_placing(command) : NULL;
    if (is_impact && !ear_command_has(command, EAR_ARG_SPEED))
        fault = "an impact needs a 'speed'";
    if (ear_command_has(command, EAR_ARG_HOLD) && !ear_command_has(command, EAR_ARG_VELOCITY))
        fault = "'hold' needs a 'velocity' to hold";
    return !fault || EAR_FAIL(report, EAR_ERROR_ARGUMENT, EAR_NOWHERE, "%s", fault);
}
