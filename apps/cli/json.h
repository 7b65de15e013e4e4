// Writing JSON.
#ifndef EAR_CLI_JSON_H
#define EAR_CLI_JSON_H

#include "base/bytes.h"

// Appends UTF-8 text in quotes, escaped as needed.
void cli_put_json_string(ear_buffer *out, const char *text);

#endif
