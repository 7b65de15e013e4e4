// A small project with a file of each text format that is read, every one of which is heard in
// `a.take` when that is rendered with the profile `me.profile`.
#ifndef EAR_TESTS_SAMPLER_H
#define EAR_TESTS_SAMPLER_H

#include "support/test.h"

typedef struct sampler_file {
    const char *name, *text;
} sampler_file;

extern const sampler_file sampler_files[]; // the last has no name

// Those, and the waves step-1.wav and step-2.wav.
void sampler_write(const char *folder);

#endif
