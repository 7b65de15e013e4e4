#include "base/json.h"

#include "base/maths.h"
#include "base/text.h"

#include <math.h>

void ear_put_json_string(ear_buffer *out, const char *text) {
    ear_put_u8(out, '"');
    while (*text) {
        size_t length = ear_utf8_length(text);
        if (*text == '"' || *text == '\\')
            ear_put_text(out, "\\%c", *text);
        else if ((uint8_t)*text < ' ')
            ear_put_text(out, "\\u%04x", (unsigned)*text);
        else if (length == 0)
            ear_put_text(out, "\\ufffd");
        else
            ear_put_bytes(out, text, length);
        text += EAR_MAX(length, 1);
    }
    ear_put_u8(out, '"');
}

static void begin_value(ear_buffer *out, const char *key) {
    uint8_t last = out->size > 0 ? out->data[out->size - 1] : '[';
    if (last != '[' && last != '{')
        ear_put_u8(out, ',');
    if (!key)
        return;
    ear_put_json_string(out, key);
    ear_put_u8(out, ':');
}

void ear_json_open(ear_buffer *out, const char *key, char bracket) {
    begin_value(out, key);
    ear_put_u8(out, (uint8_t)bracket);
}

void ear_json_close(ear_buffer *out, char bracket) {
    ear_put_u8(out, (uint8_t)bracket);
}

void ear_json_text(ear_buffer *out, const char *key, const char *text) {
    begin_value(out, key);
    if (text)
        ear_put_json_string(out, text);
    else
        ear_put_text(out, "null");
}

void ear_json_flag(ear_buffer *out, const char *key, bool flag) {
    begin_value(out, key);
    ear_put_text(out, flag ? "true" : "false");
}

void ear_json_number(ear_buffer *out, const char *key, double number) {
    begin_value(out, key);
    ear_put_text(out, "%s", isfinite(number) ? ear_format_double(number).text : "null");
}

// As whole numbers, which is quick and the same in every locale.
void ear_json_rounded(ear_buffer *out, const char *key, double number, int decimals) {
    static const long long scales[] = {1, 10, 100, 1000, 10000, 100000, 1000000};
    if (!(fabs(number) < 1e12)) {
        ear_json_number(out, key, number);
        return;
    }
    long long steps = ear_round(fabs(number) * (double)scales[decimals]);
    begin_value(out, key);
    ear_put_text(out, "%s%lld", number < 0 && steps > 0 ? "-" : "", steps / scales[decimals]);
    if (steps % scales[decimals] != 0)
        ear_put_text(out, ".%0*lld", decimals, steps % scales[decimals]);
}

void ear_json_point(ear_buffer *out, const char *key, ear_vector point) {
    ear_json_open(out, key, '[');
    ear_json_rounded(out, NULL, point.x, 3);
    ear_json_rounded(out, NULL, point.y, 3);
    ear_json_rounded(out, NULL, point.z, 3);
    ear_json_close(out, ']');
}
