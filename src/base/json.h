// Writing JSON.
#ifndef EAR_BASE_JSON_H
#define EAR_BASE_JSON_H

#include "base/bytes.h"

// In quotes. A byte that is not UTF-8, as a file's name may have, becomes U+FFFD.
void ear_put_json_string(ear_buffer *out, const char *text);

// These put in the commas themselves. `key` is null inside a list, and for the outermost value.
void ear_json_open(ear_buffer *out, const char *key, char bracket);
void ear_json_close(ear_buffer *out, char bracket);
void ear_json_text(ear_buffer *out, const char *key, const char *text); // which may be null
void ear_json_flag(ear_buffer *out, const char *key, bool flag);
void ear_json_number(ear_buffer *out, const char *key, double number); // null unless it is finite
void ear_json_rounded(ear_buffer *out, const char *key, double number, int decimals); // up to 6
void ear_json_point(ear_buffer *out, const char *key, ear_vector point); // to the millimetre

#endif
