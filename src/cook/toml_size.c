#include "cook/toml_size.h"

#include <string.h>

// Where a string ends: at its closing quotes, or where the parser will find that it has none.
static const char *string_end(const char *c) {
    char quote = *c;
    bool is_long = c[1] == quote && c[2] == quote;
    for (c += is_long ? 3 : 1; *c && (is_long || *c != '\n'); c++) {
        if (*c == '\\' && quote == '"' && c[1]) {
            c++;
        } else if (*c == quote && (!is_long || (c[1] == quote && c[2] == quote))) {
            while (is_long && c[1] == quote)
                c++;
            return c;
        }
    }
    return c - 1;
}

static ear_place place_of(const char *path, const char *text, const char *at) {
    int line = 1;
    for (; text < at; text++)
        line += *text == '\n';
    return EAR_AT_LINE(path, line);
}

// Each value follows an equals sign, a comma or a bracket, and each dot of a key makes a table. A
// number has a dot too, but never two.
bool ear_toml_fits(const char *path, const char *text, ear_report *report) {
    size_t values = 0, dots = 0;
    for (const char *c = text; *(c += strcspn(c, "\"'#.=,[]\n")); c++) {
        if (*c == '"' || *c == '\'') {
            c = string_end(c);
        } else if (*c == '#') {
            c += strcspn(c, "\n") - 1;
        } else if (*c == '.') {
            dots++;
        } else {
            values += (*c != ']' && *c != '\n') + (*c == '=' || dots > 1 ? dots : 0);
            dots = 0;
        }
        if (dots == EAR_TOML_KEY_PARTS_MAX)
            return EAR_FAIL(report, EAR_ERROR_FORMAT, place_of(path, text, c),
                            "a key may have at most %d parts", EAR_TOML_KEY_PARTS_MAX);
        if (values > EAR_TOML_VALUES_MAX)
            return EAR_FAIL(report, EAR_ERROR_FORMAT, place_of(path, text, c),
                            "a document may have at most %d values", EAR_TOML_VALUES_MAX);
    }
    return true;
}
