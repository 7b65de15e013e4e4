// A cooked level, read and made ready for rays. It needs no lock, so a worker can do it.
#ifndef EAR_ENGINE_LEVEL_BUILD_H
#define EAR_ENGINE_LEVEL_BUILD_H

#include "acoustics/scene.h"
#include "base/names.h"
#include "model/level.h"
#include "pack/mount.h"

typedef struct ear_built_part {
    const char *name;
    ear_body *body;
    ear_vector position, rotation, pivot;
} ear_built_part;

// It never changes. Its strings are its own.
typedef struct ear_built_level {
    const char *document; // as messages give it
    ear_body *fixed;      // all the parts that have no name
    EAR_ARRAY(ear_built_part) parts;
    EAR_ARRAY(ear_level_emitter) emitters;
    ear_names strings;
} ear_built_level;

// Null, with an error, if it cannot be read. It gives the stamp of what it read either way.
ear_built_level *ear_level_build(const ear_allocator *allocator, ear_source *source,
                                 const char *name, uint64_t *stamp, ear_report *report);
void ear_built_level_free(ear_built_level *level); // null is ignored

#endif
