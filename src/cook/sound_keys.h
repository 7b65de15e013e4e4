// The keys of a sound, as a document or a [[defaults]] table gives them.
#ifndef EAR_COOK_SOUND_KEYS_H
#define EAR_COOK_SOUND_KEYS_H

#include "cook/project_file.h"
#include "model/sound.h"

// `other` is the one further key that the table may have. It reports every fault.
bool ear_read_sound_keys(const ear_project_file *project, const ear_toml *table, const char *other,
                         ear_sound *sound, ear_report *report);

#endif
