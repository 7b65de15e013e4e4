// Procedural sounds as text: a directive and its value on each line.
#ifndef EAR_SYNTH_OSFX_H
#define EAR_SYNTH_OSFX_H

#include "base/bytes.h"
#include "model/sfx.h"

// Reports every line that is wrong. `path` is for messages.
bool ear_osfx_read(ear_sfx *sfx, const char *path, const char *text, ear_report *report);

// The canonical form: only what differs from the defaults, with the digits that it takes to read
// back the same.
void ear_osfx_write(ear_buffer *out, const ear_sfx *sfx);

// Every weight, with its range and meaning. `family` may be null.
void ear_osfx_write_template(ear_buffer *out, const ear_sfx *sfx, const char *family);

// Whether it takes what Earshot adds to the format, which other readers refuse.
bool ear_osfx_is_extended(const ear_sfx *sfx);

#endif
