// From a sound's document, or a bare audio file, to a cooked sound.
#ifndef EAR_COOK_SOUND_COOK_H
#define EAR_COOK_SOUND_COOK_H

#include "base/bytes.h"
#include "cook/tree.h"

typedef struct ear_sound_job {
    ear_tree *tree;
    const char *root;
    const char *file; // from the root
    ear_report *report;
} ear_sound_job;

// Appends the cooked sound to `out`, whose allocator it works with. It reports every fault.
bool ear_cook_sound(ear_buffer *out, const ear_sound_job *job);

#endif
