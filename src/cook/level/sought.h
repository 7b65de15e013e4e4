// The files that a level's cook looked for, by which a change to the level is noticed.
#ifndef EAR_COOK_LEVEL_SOUGHT_H
#define EAR_COOK_LEVEL_SOUGHT_H

#include "cook/level/level_cook.h"

// Whether the file exists. Call it before reading, so that a save in between is not missed.
bool ear_level_seek(ear_level_job *job, const char *file);

// Notes that it depends on all the .dh-material files, and on there being no others.
void ear_level_seek_library(ear_level_job *job);

// What a job's `sought_stamp` would be now.
uint64_t ear_sought_stamp(ear_tree *tree, const ear_buffer *sought);

#endif
