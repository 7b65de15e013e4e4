// From a sound's document, or a bare audio file, to a cooked sound.
#ifndef EAR_COOK_SOUND_COOK_H
#define EAR_COOK_SOUND_COOK_H

#include "base/bytes.h"
#include "cook/project_file.h"
#include "cook/tree.h"
#include "model/sound.h"

typedef struct ear_sound_job {
    ear_tree *tree;
    const ear_project_file *project;
    const ear_mix_spec *mix; // null where the buses are not known
    const char *name;
    const char *file; // from the root
    // The cook notes each search that it makes for waves, and what they found, even when it fails:
    // a new file that one of them would find is a change to the sound.
    ear_buffer searches;
    uint64_t searches_stamp;
} ear_sound_job;

// Appends the cooked sound to `out`, whose allocator it works with. It reports every fault.
bool ear_cook_sound(ear_buffer *out, ear_sound_job *job, ear_report *report);

bool ear_cook_alias(ear_buffer *out, const ear_alias *alias, ear_report *report);

// The node that gives the sound a key: in its document's `top` (which may be null), else in the
// last of the [[defaults]] that match and have it. Null if none does. The key may be a path, as
// for ear_field_at.
const ear_toml *ear_sound_key_node(const ear_project_file *project, const char *name,
                                   const ear_toml *top, const char *key);

// A sound as it is being read.
typedef struct ear_sound_draft {
    ear_sound_job *job; // null where a [[defaults]] table is only being checked
    const ear_project *project;
    ear_report *report;
    ear_sound sound;
    ear_names strings;
} ear_sound_draft;

#endif
