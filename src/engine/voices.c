// The calls of voice.h. Each that changes something builds a command.
#include "engine/state.h"

void ear_play_defaults(ear_play_options *options, size_t size) {
    ear_play_options defaults = {.pitch = 1, .priority = -1};
    ear_export_struct(options, size, &defaults, sizeof defaults);
}

static ear_arguments bit_if(bool given, ear_argument argument) {
    return given ? ear_argument_bit(argument) : 0;
}

static void add_place(const ear_engine *engine, ear_command *command,
                      const ear_play_options *chosen) {
    command->emitter = chosen->emitter == EAR_PLAYER ? 0 : chosen->emitter;
    if (chosen->position)
        command->at = ear_position_from_game(engine, *chosen->position);
    if (chosen->facing)
        command->facing = ear_direction_from_game(engine, *chosen->facing);
    command->blocked = chosen->blocked;
    command->min_distance = (float)(chosen->min_distance * engine->metres_per_unit);
    command->max_distance = (float)(chosen->max_distance * engine->metres_per_unit);
    command->given |= bit_if(chosen->position != NULL, EAR_ARG_AT) |
                      bit_if(chosen->facing != NULL, EAR_ARG_FACING) |
                      bit_if(chosen->blocked != 0, EAR_ARG_BLOCKED) |
                      bit_if(chosen->min_distance != 0, EAR_ARG_MIN_DISTANCE) |
                      bit_if(chosen->max_distance != 0, EAR_ARG_MAX_DISTANCE);
}

bool ear_play_command_from(const ear_engine *engine, ear_command *command, const char *sound,
                           const ear_play_options *options, ear_report *report) {
    ear_play_options chosen;
    ear_play_defaults(&chosen, sizeof chosen);
    if (!ear_import_struct(&chosen, sizeof chosen, options) ||
        (unsigned)chosen.loop > EAR_LOOP_OFF || (chosen.parameter_count > 0 && !chosen.parameters))
        return EAR_FAIL(report, EAR_ERROR_ARGUMENT, EAR_NOWHERE,
                        "the play options must come from ear_play_defaults");
    *command = (ear_command){
        .verb = EAR_VERB_PLAY,
        .frame = EAR_MAX(chosen.start_frame, 0),
        .subject = sound,
        .bus = chosen.bus,
        .offset = chosen.offset_seconds,
        .gain_db = chosen.gain_db,
        .pitch = chosen.pitch,
        .pan = chosen.pan,
        .fade = chosen.fade_seconds,
        .priority = chosen.priority,
        .loop = chosen.loop == EAR_LOOP_ON,
        .paused = chosen.paused,
        .sync = (int32_t)chosen.sync,
        .leader = chosen.sync_to,
        .keep_place = chosen.keep_place,
        .parameter_count = chosen.parameter_count,
        .given = bit_if(chosen.gain_db != 0, EAR_ARG_GAIN_DB) |
                 bit_if(chosen.pitch != 1, EAR_ARG_PITCH) | bit_if(chosen.pan != 0, EAR_ARG_PAN) |
                 bit_if(chosen.bus != NULL, EAR_ARG_BUS) |
                 bit_if(chosen.loop != EAR_LOOP_AS_AUTHORED, EAR_ARG_LOOP) |
                 bit_if(chosen.priority != -1, EAR_ARG_PRIORITY) |
                 bit_if(chosen.paused, EAR_ARG_PAUSED) |
                 bit_if(chosen.keep_place, EAR_ARG_KEEP_PLACE) |
                 bit_if(chosen.sync != EAR_SYNC_NONE, EAR_ARG_SYNC) |
                 bit_if(chosen.offset_seconds != 0, EAR_ARG_OFFSET) |
                 bit_if(chosen.fade_seconds != 0, EAR_ARG_FADE),
    };
    add_place(engine, command, &chosen);
    if (chosen.parameter_count > EAR_VOICE_PARAMETERS_MAX)
        return EAR_FAIL(report, EAR_ERROR_ARGUMENT, EAR_NOWHERE,
                        "a voice may have at most %d parameters of its own",
                        EAR_VOICE_PARAMETERS_MAX);
    for (size_t i = 0; i < chosen.parameter_count; i++)
        command->parameters[i] = (ear_parameter_value){
            chosen.parameters[i].name, chosen.parameters[i].text, chosen.parameters[i].value};
    return true;
}

ear_voice ear_play(ear_engine *engine, const char *sound, const ear_play_options *options) {
    ear_report report = ear_engine_report(engine);
    ear_command command;
    if (!engine || !ear_play_command_from(engine, &command, sound, options, &report))
        return 0;
    return ear_engine_submit(engine, &command, &report) ? command.voice : 0;
}

ear_voice ear_crossfade(ear_engine *engine, ear_voice from, const char *sound, float over_seconds,
                        const ear_play_options *options) {
    ear_report report = ear_engine_report(engine);
    ear_command command;
    if (!engine || !ear_play_command_from(engine, &command, sound, options, &report))
        return 0;
    command.verb = EAR_VERB_CROSSFADE;
    command.replaces = from;
    command.over = over_seconds;
    command.fade = 0;
    command.given = (command.given & ~EAR_ARG(FADE)) | ear_ramp_bit(over_seconds, EAR_ARG_OVER);
    return ear_engine_submit(engine, &command, &report) ? command.voice : 0;
}

static ear_result call_on(ear_engine *engine, ear_voice voice, ear_command command) {
    command.voice = voice ? voice : EAR_ANY_VOICE;
    return ear_engine_call(engine, &command);
}

static ear_command fading(ear_verb verb, int64_t frame, float fade) {
    return (ear_command){
        .verb = verb, .frame = frame, .fade = fade, .given = ear_ramp_bit(fade, EAR_ARG_FADE)};
}

ear_result ear_stop(ear_engine *engine, ear_voice voice, float fade_seconds) {
    return ear_stop_at(engine, voice, 0, fade_seconds);
}

ear_result ear_stop_at(ear_engine *engine, ear_voice voice, int64_t frame, float fade_seconds) {
    return call_on(engine, voice, fading(EAR_VERB_STOP, EAR_MAX(frame, 0), fade_seconds));
}

ear_result ear_pause(ear_engine *engine, ear_voice voice, float fade_seconds) {
    return call_on(engine, voice, fading(EAR_VERB_PAUSE, 0, fade_seconds));
}

ear_result ear_resume(ear_engine *engine, ear_voice voice, float fade_seconds) {
    return call_on(engine, voice, fading(EAR_VERB_RESUME, 0, fade_seconds));
}

static ear_result adjust(ear_engine *engine, ear_voice voice, ear_argument argument, double value,
                         float over) {
    ear_command command = {.verb = EAR_VERB_ADJUST, .over = over};
    command.given = ear_argument_bit(argument) | ear_ramp_bit(over, EAR_ARG_OVER);
    ear_key_set(&ear_command_keys.keys[argument], &command, 0, value);
    return call_on(engine, voice, command);
}

ear_result ear_set_gain_db(ear_engine *engine, ear_voice voice, float gain_db, float over_seconds) {
    return adjust(engine, voice, EAR_ARG_GAIN_DB, gain_db, over_seconds);
}

ear_result ear_set_pitch(ear_engine *engine, ear_voice voice, float pitch, float over_seconds) {
    return adjust(engine, voice, EAR_ARG_PITCH, pitch, over_seconds);
}

ear_result ear_set_pan(ear_engine *engine, ear_voice voice, float pan, float over_seconds) {
    return adjust(engine, voice, EAR_ARG_PAN, pan, over_seconds);
}

ear_result ear_seek(ear_engine *engine, ear_voice voice, double seconds) {
    return adjust(engine, voice, EAR_ARG_SEEK, seconds, EAR_DEFAULT_RAMP);
}

ear_result ear_move_to_bus(ear_engine *engine, ear_voice voice, const char *bus) {
    return call_on(engine, voice,
                   (ear_command){.verb = EAR_VERB_ADJUST, .given = EAR_ARG(BUS), .bus = bus});
}

ear_voice_state ear_get_voice_state(ear_engine *engine, ear_voice voice) {
    if (!engine)
        return EAR_VOICE_STOPPED;
    ear_lock(engine->mutex);
    ear_voice_state state = ear_play_state(engine, ear_play_find(engine, voice));
    ear_unlock(engine->mutex);
    return state;
}

double ear_get_voice_seconds(ear_engine *engine, ear_voice voice) {
    if (!engine)
        return 0;
    ear_lock(engine->mutex);
    const ear_play_record *play = ear_play_find(engine, voice);
    const ear_part *part = play ? ear_first_part(engine, play) : NULL;
    // Of a tree, the newest segment that has begun.
    while (part && !(part->leads && part->begun) && ear_next_part(engine, part))
        part = ear_next_part(engine, part);
    double seconds = part ? (double)ear_part_wave_frame(engine, part) / part->source.wave->rate : 0;
    ear_unlock(engine->mutex);
    return seconds;
}
