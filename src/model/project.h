// What the runtime needs to know of a project as a whole.
#ifndef EAR_MODEL_PROJECT_H
#define EAR_MODEL_PROJECT_H

#include "model/mix.h"
#include "model/parameter.h"

enum {
    EAR_PROJECT_PARAMETERS_MAX = 4096
};

// It does not own its strings.
typedef struct ear_project {
    EAR_ARRAY(const char *) locales;
    EAR_ARRAY(ear_parameter_spec) parameters; // where there are none, any name is one
    ear_mix_spec mix;
    const char *head; // its file, from the root; null for the built-in one
} ear_project;

void ear_project_free(const ear_allocator *allocator, ear_project *project);

// Null unless it is declared.
const ear_parameter_spec *ear_project_parameter(const ear_project *project, const char *name);

// A parameter's `range` and `smooth`; and its `default`, where that is a number.
extern const ear_key_table ear_parameter_keys;
extern const ear_key ear_parameter_default_key;

ear_parameter_spec ear_parameter_spec_defaults(const char *name);

// Whether the word is among its `values`, or it has none.
bool ear_parameter_spec_allows(const ear_parameter_spec *spec, const char *word);

#endif
