#include "pack/project_format.h"

void ear_project_encode(ear_buffer *out, const ear_project *project) {
    ear_put_u32(out, (uint32_t)project->locales.count);
    for (size_t i = 0; i < project->locales.count; i++)
        ear_put_string(out, project->locales.items[i]);
}

ear_result ear_project_decode(const ear_allocator *allocator, ear_project *project,
                              const void *bytes, size_t size) {
    ear_cursor in = {.data = bytes, .size = size};
    *project = (ear_project){0};
    for (uint32_t left = ear_get_count(&in, 1); left > 0; left--)
        if (!EAR_ARRAY_PUSH(allocator, project->locales, ear_get_string(&in)))
            return EAR_ERROR_MEMORY;
    return !in.failed && in.offset == size ? EAR_OK : EAR_ERROR_FORMAT;
}
