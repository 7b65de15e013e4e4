#include "model/project.h"

void ear_project_free(const ear_allocator *allocator, ear_project *project) {
    ear_free(allocator, project->locales.items);
    *project = (ear_project){0};
}
