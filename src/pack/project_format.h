// A cooked project's bytes. docs/formats.md has the layout.
#ifndef EAR_PACK_PROJECT_FORMAT_H
#define EAR_PACK_PROJECT_FORMAT_H

#include "base/bytes.h"
#include "model/project.h"

void ear_project_encode(ear_buffer *out, const ear_project *project);

// Its strings stay in `bytes`. Free it with ear_project_free, whatever the result.
ear_result ear_project_decode(const ear_allocator *allocator, ear_project *project,
                              const void *bytes, size_t size);

#endif
