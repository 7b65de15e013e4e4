// The binary formats of sfxr and its kin, and jsfxr's share strings. `path` is for messages.
#ifndef EAR_SYNTH_SIBLINGS_H
#define EAR_SYNTH_SIBLINGS_H

#include "base/bytes.h"
#include "model/sfx.h"

// Only sfxr-qt's files, which end in .sfxr, have a triangle.
bool ear_sfs_read(ear_sfx *sfx, const char *path, ear_cursor in, bool has_triangle,
                  ear_report *report);
bool ear_rfx_read(ear_sfx *sfx, const char *path, ear_cursor in, ear_report *report);

// The string alone, or a link that ends in it, with any blanks around.
bool ear_share_read(ear_sfx *sfx, const char *path, const char *text, ear_report *report);

// Whether text is meant as one, and not as a file's name or as directives.
bool ear_looks_shared(const char *text);

// jsfxr's volume is exponential.
double ear_volume_from_jsfxr(double volume);

#endif
