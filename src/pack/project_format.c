#include "pack/project_format.h"

#include "model/sound.h"
#include "pack/key_format.h"
#include "pack/mix_format.h"

static void encode_parameter(ear_buffer *out, const ear_parameter_spec *spec) {
    ear_put_string(out, spec->initial.name);
    ear_put_u8(out, spec->initial.text != NULL);
    if (!spec->initial.text) {
        ear_key_encode(out, &ear_parameter_default_key, spec);
        ear_keys_encode(out, ear_parameter_keys, spec, ear_keys_all(ear_parameter_keys));
        return;
    }
    ear_put_string(out, spec->initial.text);
    ear_put_u32(out, (uint32_t)spec->values.count);
    for (size_t i = 0; i < spec->values.count; i++)
        ear_put_string(out, spec->values.items[i]);
}

void ear_project_encode(ear_buffer *out, const ear_project *project) {
    ear_put_u32(out, (uint32_t)project->locales.count);
    for (size_t i = 0; i < project->locales.count; i++)
        ear_put_string(out, project->locales.items[i]);
    ear_put_u32(out, (uint32_t)project->parameters.count);
    for (size_t i = 0; i < project->parameters.count; i++)
        encode_parameter(out, &project->parameters.items[i]);
    ear_put_u8(out, project->head != NULL);
    if (project->head)
        ear_put_string(out, project->head);
    ear_mix_encode(out, &project->mix);
}

static bool decode_parameter(const ear_allocator *allocator, ear_parameter_spec *spec,
                             ear_cursor *in) {
    uint8_t is_word = ear_get_u8(in);
    if (!is_word) {
        ear_key_decode(in, &ear_parameter_default_key, spec);
        ear_keys_decode(in, ear_parameter_keys, spec);
        in->failed |=
            spec->initial.number < spec->range[0] || spec->initial.number > spec->range[1];
        return true;
    }
    spec->initial.text = ear_get_name(in);
    for (uint32_t left = ear_get_count_to(in, 2, EAR_LIST_MAX); left > 0; left--)
        if (!EAR_ARRAY_PUSH(allocator, spec->values, ear_get_name(in)))
            return false;
    in->failed |= is_word != 1 || ear_parameter_is_built_in(spec->initial.name) ||
                  !ear_parameter_spec_allows(spec, spec->initial.text);
    return true;
}

static bool decode_parameters(const ear_allocator *allocator, ear_project *project,
                              ear_cursor *in) {
    uint32_t count = ear_get_count_to(in, 9, EAR_PROJECT_PARAMETERS_MAX);
    for (uint32_t i = 0; i < count && !in->failed; i++) {
        const char *name = ear_get_name(in);
        in->failed |= ear_project_parameter(project, name) != NULL;
        if (!EAR_ARRAY_PUSH(allocator, project->parameters, ear_parameter_spec_defaults(name)) ||
            !decode_parameter(allocator, &project->parameters.items[i], in))
            return false;
    }
    return true;
}

ear_result ear_project_decode(const ear_allocator *allocator, ear_project *project,
                              const void *bytes, size_t size) {
    ear_cursor in = {.data = bytes, .size = size};
    *project = (ear_project){0};
    for (uint32_t left = ear_get_count_to(&in, 1, EAR_LOCALES_MAX); left > 0; left--)
        if (!EAR_ARRAY_PUSH(allocator, project->locales, ear_get_string(&in)))
            return EAR_ERROR_MEMORY;
    if (!decode_parameters(allocator, project, &in))
        return EAR_ERROR_MEMORY;
    uint8_t has_head = ear_get_u8(&in);
    in.failed |= has_head > 1;
    project->head = has_head ? ear_get_name(&in) : NULL;
    if (!ear_mix_decode(allocator, &project->mix, &in))
        return EAR_ERROR_MEMORY;
    return !in.failed && in.offset == size ? EAR_OK : EAR_ERROR_FORMAT;
}
