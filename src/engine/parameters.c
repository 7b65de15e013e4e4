// Parameters: the global ones, and a voice's own, which hide them.
#include "engine/state.h"

#include <string.h>

static const ear_parameter_spec *spec_of(const ear_engine *engine, const char *name) {
    return ear_project_parameter(&engine->store.project.project, name);
}

static bool fail_undeclared(const ear_project *project, const char *name, ear_report *report) {
    ear_nearest nearest = ear_nearest_start(name, true);
    for (size_t i = 0; i < project->parameters.count; i++)
        ear_nearest_offer(&nearest, project->parameters.items[i].initial.name);
    return EAR_FAIL(report, EAR_ERROR_NOT_FOUND, EAR_NOWHERE,
                    "the parameter '%s' is not declared in earshot.toml%s", name, nearest.hint);
}

static bool check_word(const ear_parameter_spec *spec, const char *word, ear_report *report) {
    ear_nearest nearest = ear_nearest_start(word, true);
    for (size_t i = 0; i < spec->values.count; i++) {
        if (strcmp(spec->values.items[i], word) == 0)
            return true;
        ear_nearest_offer(&nearest, spec->values.items[i]);
    }
    return spec->values.count == 0 ||
           EAR_FAIL(report, EAR_ERROR_ARGUMENT, EAR_NOWHERE, "'%s' is not a value of '%s'%s", word,
                    spec->initial.name, nearest.hint);
}

static bool is_known(const ear_engine *engine, const char *name, ear_report *report) {
    const ear_project *project = &engine->store.project.project;
    if (!name || !name[0])
        return EAR_FAIL(report, EAR_ERROR_ARGUMENT, EAR_NOWHERE, "a parameter needs a name");
    return project->parameters.count == 0 || spec_of(engine, name) ||
           ear_parameter_is_built_in(name) || fail_undeclared(project, name, report);
}

bool ear_parameter_check(const ear_engine *engine, ear_parameter_value value, ear_report *report) {
    if (!is_known(engine, value.name, report))
        return false;
    ear_key key = {value.name, EAR_KEY_FLOAT, 0, -EAR_PARAMETER_LIMIT, EAR_PARAMETER_LIMIT, NULL};
    if (!value.text && !ear_key_check(&key, value.number, EAR_NOWHERE, report))
        return false;
    const ear_parameter_spec *spec = spec_of(engine, value.name);
    if (!spec)
        return true;
    // A bare [parameters.NAME] may be either.
    bool is_number = !spec->initial.text && (spec->smooth > 0 || spec->initial.number != 0 ||
                                             spec->range[1] < EAR_PARAMETER_LIMIT);
    if (value.text && is_number)
        return EAR_FAIL(report, EAR_ERROR_ARGUMENT, EAR_NOWHERE, "'%s' must be a number, not '%s'",
                        value.name, value.text);
    return check_word(spec, value.text ? value.text : ear_format_float(value.number).text, report);
}

static size_t place_in(const ear_command *wish, const char *name) {
    size_t place = 0;
    while (place < wish->parameter_count && strcmp(wish->parameters[place].name, name) != 0)
        place++;
    return place;
}

ear_parameter_value ear_parameter_at(const ear_engine *engine, const ear_play_record *play,
                                     const char *name, int64_t frame) {
    const ear_parameter_spec *spec = spec_of(engine, name);
    ear_parameter_value value = spec ? spec->initial : (ear_parameter_value){name, NULL, 0};
    size_t own = play ? place_in(&play->wish, name) : 0;
    uint32_t global = ear_names_find(&engine->parameter_names, name);
    if (play && own < play->wish.parameter_count)
        value = (ear_parameter_value){name, play->wish.parameters[own].text,
                                      ear_glide_value(&play->parameters[own], frame)};
    else if (global != EAR_NO_NAME)
        value =
            (ear_parameter_value){name, engine->parameters.items[global].text,
                                  ear_glide_value(&engine->parameters.items[global].number, frame)};
    if (spec)
        value.number = EAR_CLAMP(value.number, spec->range[0], spec->range[1]);
    return value;
}

ear_parameter_value ear_node_parameter(const ear_engine *engine, const ear_play_record *play,
                                       uint32_t node, const char *name, int64_t frame) {
    bool is_distance = strcmp(name, EAR_DISTANCE_PARAMETER) == 0;
    bool is_enclosure = engine->geometry.scene && strcmp(name, EAR_ENCLOSURE_PARAMETER) == 0;
    // A value that the game has set on the voice hides the real one.
    if (!(is_distance || is_enclosure) ||
        (play && place_in(&play->wish, name) < play->wish.parameter_count))
        return ear_parameter_at(engine, play, name, frame);
    ear_spot spot;
    ear_spot listener = {.emitter = EAR_LISTENER};
    bool is_placed = play && ear_node_place(play, node, &spot);
    if (is_enclosure)
        return (ear_parameter_value){
            name, NULL, ear_spot_enclosure(engine, is_placed ? &spot : &listener, frame)};
    if (!is_placed)
        return ear_parameter_at(engine, play, name, frame);
    return (ear_parameter_value){
        name, NULL,
        (float)ear_vector_distance(ear_spot_position(engine, &spot, frame),
                                   ear_spot_position(engine, &listener, frame))};
}

static ear_glide glide_for(const ear_engine *engine, const ear_play_record *play,
                           const ear_command *command) {
    const ear_parameter_spec *spec = spec_of(engine, command->subject);
    double seconds = ear_command_has(command, EAR_ARG_OVER) ? command->over
                     : spec                                 ? spec->smooth
                                                            : 0;
    float target = spec ? EAR_CLAMP((float)command->value, spec->range[0], spec->range[1])
                        : (float)command->value;
    // Before anything has been heard there is nothing to be smooth from.
    if (play ? play->phase != EAR_PLAY_ACTIVE
             : command->frame == 0 && !ear_command_has(command, EAR_ARG_OVER))
        seconds = 0;
    return (ear_glide){ear_parameter_at(engine, play, command->subject, command->frame).number,
                       target, command->frame, command->frame + ear_seconds_to_frames(seconds)};
}

static void set_on_voice(ear_engine *engine, ear_play_record *play, const ear_command *command) {
    size_t place = place_in(&play->wish, command->subject);
    if (place == EAR_VOICE_PARAMETERS_MAX) {
        ear_report report = ear_engine_report(engine);
        ear_report_error(&report, EAR_ERROR_FULL, EAR_NOWHERE,
                         "a voice may have at most %d parameters of its own",
                         EAR_VOICE_PARAMETERS_MAX);
        return;
    }
    ear_glide glide = play->parameters[place] = glide_for(engine, play, command);
    play->wish.parameters[place] =
        (ear_parameter_value){command->subject, command->object, glide.to};
    play->wish.parameter_count += place == play->wish.parameter_count;
    play->moving_until = EAR_MAX(play->moving_until, glide.end);
    ear_play_drive(engine, play, command->frame, glide.end);
}

static void set_globally(ear_engine *engine, const ear_command *command) {
    ear_global_parameter value = {command->object, glide_for(engine, NULL, command)};
    bool room = EAR_ARRAY_RESERVE(engine->allocator, engine->parameters,
                                  engine->parameter_names.texts.count + 1);
    uint32_t number =
        room ? ear_names_add(&engine->parameter_names, command->subject) : EAR_NO_NAME;
    if (number == EAR_NO_NAME) {
        ear_report report = ear_engine_report(engine);
        (void)EAR_FAIL_MEMORY(&report);
        return;
    }
    engine->parameters.items[number] = value;
    engine->parameters_moving_until = EAR_MAX(engine->parameters_moving_until, value.number.end);
    for (size_t i = 0; i < engine->attended.count; i++) {
        ear_play_record *play = ear_play_find(engine, engine->attended.items[i]);
        if (play)
            ear_play_drive(engine, play, command->frame, value.number.end);
    }
}

void ear_parameter_apply(ear_engine *engine, const ear_command *command) {
    ear_play_record *play = ear_play_find(engine, command->voice);
    engine->parameter_changes++;
    if (play)
        set_on_voice(engine, play, command);
    else if (!command->voice)
        set_globally(engine, command);
}

static ear_voice command_voice(ear_voice voice) {
    if (voice == EAR_GLOBAL)
        return 0;
    return voice ? voice : EAR_ANY_VOICE;
}

ear_result ear_set_parameter(ear_engine *engine, ear_voice voice, const char *name, float value) {
    return ear_engine_call(engine, &(ear_command){.verb = EAR_VERB_PARAM,
                                                  .subject = name,
                                                  .voice = command_voice(voice),
                                                  .value = value});
}

ear_result ear_set_parameter_text(ear_engine *engine, ear_voice voice, const char *name,
                                  const char *text) {
    return ear_engine_call(engine, &(ear_command){.verb = EAR_VERB_PARAM,
                                                  .subject = name,
                                                  .voice = command_voice(voice),
                                                  .object = text ? text : ""});
}

ear_result ear_get_parameter(ear_engine *engine, ear_voice voice, const char *name, float *value) {
    if (!engine || !value)
        return EAR_ERROR_ARGUMENT;
    ear_report report = ear_engine_report(engine);
    ear_lock(engine->mutex);
    if (is_known(engine, name, &report))
        *value = ear_node_parameter(engine, ear_play_find(engine, voice), EAR_NONE, name,
                                    ear_mixer_clock(engine->mixer))
                     .number;
    ear_unlock(engine->mutex);
    return report.code;
}
