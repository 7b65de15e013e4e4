#include "model/project.h"

#include <string.h>

static const ear_key keys[] = {
    {"range", EAR_KEY_RANGE, offsetof(ear_parameter_spec, range), -EAR_PARAMETER_LIMIT,
     EAR_PARAMETER_LIMIT, NULL},
    {"smooth", EAR_KEY_FLOAT, offsetof(ear_parameter_spec, smooth), 0, EAR_SECONDS_MAX, NULL},
};

const ear_key_table ear_parameter_keys = {keys, EAR_COUNT(keys)};

const ear_key ear_parameter_default_key = {.name = "default",
                                           .type = EAR_KEY_FLOAT,
                                           .offset = offsetof(ear_parameter_spec, initial.number),
                                           .low = -EAR_PARAMETER_LIMIT,
                                           .high = EAR_PARAMETER_LIMIT};

ear_parameter_spec ear_parameter_spec_defaults(const char *name) {
    return (ear_parameter_spec){.initial.name = name,
                                .range = {(float)-EAR_PARAMETER_LIMIT, (float)EAR_PARAMETER_LIMIT}};
}

bool ear_parameter_spec_allows(const ear_parameter_spec *spec, const char *word) {
    for (size_t i = 0; i < spec->values.count; i++)
        if (strcmp(spec->values.items[i], word) == 0)
            return true;
    return spec->values.count == 0;
}

const ear_parameter_spec *ear_project_parameter(const ear_project *project, const char *name) {
    for (size_t i = 0; i < project->parameters.count; i++)
        if (strcmp(project->parameters.items[i].initial.name, name) == 0)
            return &project->parameters.items[i];
    return NULL;
}

void ear_project_free(const ear_allocator *allocator, ear_project *project) {
    for (size_t i = 0; i < project->parameters.count; i++)
        ear_free(allocator, project->parameters.items[i].values.items);
    ear_free(allocator, project->parameters.items);
    ear_free(allocator, project->locales.items);
    ear_mix_spec_free(allocator, &project->mix);
    *project = (ear_project){0};
}
