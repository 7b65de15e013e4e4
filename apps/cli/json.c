#include "cli/json.h"

void cli_put_json_string(ear_buffer *out, const char *text) {
    ear_put_u8(out, '"');
    for (const uint8_t *c = (const uint8_t *)text; *c; c++) {
        if (*c == '"' || *c == '\\')
            ear_put_text(out, "\\%c", *c);
        else if (*c < ' ')
            ear_put_text(out, "\\u%04x", *c);
        else
            ear_put_u8(out, *c);
    }
    ear_put_u8(out, '"');
}
