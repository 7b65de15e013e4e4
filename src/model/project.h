// What the runtime needs to know of a project as a whole.
#ifndef EAR_MODEL_PROJECT_H
#define EAR_MODEL_PROJECT_H

#include "model/mix.h"
#include "model/parameter.h"

// It does not own its strings.
typedef struct ear_project {
    EAR_ARRAY(const char *) locales;
    EAR_ARRAY(ear_parameter_spec) parameters; // where there are none, any name is one
    ear_mix_spec mix;
} ear_project;

void ear_project_free(const ear_allocator *allocator, ear_project *project);

#endif
