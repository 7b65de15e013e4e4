// Input of each kind that has a limit, at any size.
#ifndef EAR_TESTS_LIMIT_CASES_H
#define EAR_TESTS_LIMIT_CASES_H

#include "support/audio.h"

typedef struct limit_case {
    const char *name;
    // The file is `head`, `count` times `item`, and `tail`. In an item, % is its number from 0 and
    // ^ the next. With % in the path, each item is a file of its own.
    const char *path, *head, *item, *tail;
    size_t usual;        // a count that a large game might have; 0 if ten times that is too many
    size_t limit;        // the most that is taken
    const char *refusal; // part of the message for one more
    const char *command; // of the command line; default "check ."
    void (*make)(const char *path, size_t count); // in place of the three texts
    bool is_slow_at_limit;                        // so the tests try only one more
} limit_case;

extern const limit_case limit_cases[]; // until one has no name

// Makes the folder, with a project in it, and goes there.
void limit_case_write(const limit_case *one, size_t count, const char *folder);
const char *limit_case_command(const limit_case *one);

#endif
