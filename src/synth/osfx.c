#include "synth/osfx.h"

#include "base/text.h"
#include "synth/generators.h"

#include <stdio.h>
#include <string.h>

#define BLANKS " \t\r\v\f"

// The directives: the weights, and then these.
enum {
    VERSION = EAR_WEIGHTS,
    PRESET,
    SEED,
    WAVE,
    FILTER,
    DIALECT,
    DIRECTIVES
};

enum {
    WORD_MAX = 128
};

typedef struct reading {
    ear_place place;
    ear_report *report;
    int lines[DIRECTIVES]; // 0 for one that is not given
    double values[DIRECTIVES];
} reading;

#define FAIL(self, ...) EAR_FAIL((self)->report, EAR_ERROR_FORMAT, (self)->place, __VA_ARGS__)

static const char *name_of(size_t directive) {
    static const char *const others[] = {"version", "preset", "seed", "wave", "filter", "dialect"};
    return directive < EAR_WEIGHTS ? ear_weights[directive].name : others[directive - EAR_WEIGHTS];
}

static bool find_directive(const reading *self, const char *word, size_t *directive) {
    for (*directive = 0; *directive < DIRECTIVES; ++*directive)
        if (strcmp(word, name_of(*directive)) == 0)
            return true;
    ear_nearest nearest = ear_nearest_start(word, true);
    for (size_t known = 0; known < DIRECTIVES; known++)
        ear_nearest_offer(&nearest, name_of(known));
    return FAIL(self, "unknown directive '%s'%s", word, nearest.hint);
}

static bool read_choice(reading *self, size_t directive, const char *word,
                        const char *const *names) {
    int found = directive == PRESET ? ear_sfx_family_named(word) : -1;
    char known[WORD_MAX] = "";
    for (int i = 0; names[i]; i++) {
        found = ear_same_letters(word, names[i]) ? i : found;
        snprintf(known + strlen(known), sizeof known - strlen(known), "%s%s",
                 i ? names[i + 1] ? ", " : " or " : "", names[i]);
    }
    self->values[directive] = found;
    return found >= 0 ||
           FAIL(self, "unknown %s '%s'; it is one of %s", name_of(directive), word, known);
}

static bool read_whole(reading *self, size_t directive, const char *word, double low, double high,
                       const char *wanted) {
    double *value = &self->values[directive];
    const char *digits = word + (word[0] == '+');
    bool is_whole = !digits[strspn(digits, "0123456789")] && ear_parse_number(word, value);
    return (is_whole && *value >= low && *value <= high) ||
           FAIL(self, "'%s' must be %s, not '%s'", name_of(directive), wanted, word);
}

static bool read_value(reading *self, size_t directive, const char *word) {
    switch (directive) {
    case VERSION:
        return read_whole(self, directive, word, 1, 1, "1");
    case SEED:
        return read_whole(self, directive, word, 0, EAR_SFX_SEED_MAX,
                          "a whole number from 0 to 2147483647");
    case FILTER:
        return read_whole(self, directive, word, 0, 1, "0 or 1");
    case PRESET:
        return read_choice(self, directive, word, ear_sfx_family_names);
    case WAVE:
        return read_choice(self, directive, word, ear_sfx_wave_names);
    case DIALECT:
        return read_choice(self, directive, word, ear_sfx_dialect_names);
    default:
        return ear_parse_number(word, &self->values[directive]) ||
               FAIL(self, "'%s' must be a number, not '%s'%s", name_of(directive), word,
                    strchr(word, ',') ? " (write decimals with a point)"
                                      : ear_typing_advice(word, 1));
    }
}

// A no-break space is a blank too, as pasted from a web page.
static size_t blank_length(const char *text) {
    return strncmp(text, "\xC2\xA0", 2) == 0 ? 2 : *text && strchr(BLANKS, *text);
}

// Empty at the end of the line. False for one that is too long.
static bool next_word(const char **text, char word[WORD_MAX]) {
    while (blank_length(*text))
        *text += blank_length(*text);
    size_t length = 0;
    for (; **text && !strchr("#\n", **text) && !blank_length(*text); ++*text) {
        if (length == WORD_MAX - 1)
            return false;
        word[length++] = **text;
    }
    word[length] = '\0';
    return true;
}

static bool read_line(reading *self, const char *text) {
    char name[WORD_MAX], value[WORD_MAX], extra[WORD_MAX];
    if (!next_word(&text, name) || !next_word(&text, value) || !next_word(&text, extra))
        return FAIL(self, "a word is longer than %d bytes", WORD_MAX - 1);
    size_t directive;
    if (!name[0] || !find_directive(self, name, &directive))
        return !name[0];
    if (self->lines[directive])
        return FAIL(self, "'%s' is given twice; the first is on line %d", name,
                    self->lines[directive]);
    self->lines[directive] = self->place.line;
    if (!value[0] || extra[0])
        return FAIL(self, "'%s' takes one value, after a space, but has %s", name,
                    value[0] ? "more" : "none");
    return read_value(self, directive, value);
}

static double given_or(const reading *self, size_t directive, double otherwise) {
    return self->lines[directive] ? self->values[directive] : otherwise;
}

// In a fixed order, whatever that of the lines was.
static ear_sfx put_together(const reading *self) {
    ear_sfx sfx = ear_sfx_initial();
    sfx.seed = (uint32_t)given_or(self, SEED, sfx.seed);
    if (self->lines[PRESET])
        sfx = ear_sfx_of_family((ear_sfx_family)self->values[PRESET], sfx.seed);
    sfx.wave = (ear_sfx_wave)given_or(self, WAVE, sfx.wave);
    sfx.dialect = (ear_sfx_dialect)given_or(self, DIALECT, sfx.dialect);
    sfx.filter = given_or(self, FILTER, 0) != 0;
    for (size_t weight = 0; weight < EAR_WEIGHTS; weight++)
        if (self->lines[weight])
            ear_sfx_set(&sfx, weight, self->values[weight],
                        EAR_AT_LINE(self->place.file, self->lines[weight]), self->report);
    return sfx;
}

bool ear_osfx_read(ear_sfx *sfx, const char *path, const char *text, ear_report *report) {
    enum {
        ERRORS_MAX = 10 // after which it is plainly some other kind of file
    };
    reading self = {.place = EAR_IN_FILE(path), .report = report};
    unsigned errors = 0;
    for (const char *line = text; line && errors < ERRORS_MAX; line = strchr(line, '\n')) {
        line += self.place.line++ > 0;
        errors += !read_line(&self, line);
    }
    if (errors > 0)
        return false;
    self.place.line = 1;
    if (memcmp(self.lines, (int[DIRECTIVES]){0}, sizeof self.lines) == 0)
        return FAIL(&self, "it has no directives; begin with a line such as 'preset coin'");
    *sfx = put_together(&self);
    return true;
}

static void write_dialect(ear_buffer *out, const ear_sfx *sfx) {
    ear_put_text(out, "version 1\n");
    if (sfx->dialect != EAR_SFX_DIALECT_ORIGINAL)
        ear_put_text(out, "dialect %s\n", ear_sfx_dialect_names[sfx->dialect]);
}

void ear_osfx_write(ear_buffer *out, const ear_sfx *sfx) {
    ear_sfx initial = ear_sfx_initial();
    write_dialect(out, sfx);
    if (sfx->seed != initial.seed)
        ear_put_text(out, "seed %u\n", (unsigned)sfx->seed);
    if (sfx->wave != initial.wave)
        ear_put_text(out, "wave %s\n", ear_sfx_wave_names[sfx->wave]);
    if (sfx->filter)
        ear_put_text(out, "filter 1\n");
    for (size_t weight = 0; weight < EAR_WEIGHTS; weight++)
        if (ear_sfx_get(sfx, weight) != ear_weights[weight].initial)
            ear_put_text(out, "%s %s\n", ear_weights[weight].name,
                         ear_format_float(ear_sfx_get(sfx, weight)).text);
}

void ear_osfx_write_template(ear_buffer *out, const ear_sfx *sfx, const char *family) {
    write_dialect(out, sfx);
    if (family)
        ear_put_text(out, "%-15s %-9s # gives any weight that is left out below\n", "preset",
                     family);
    ear_put_text(out, "%-15s %-9u # of the preset, and of the noise\n", "seed",
                 (unsigned)sfx->seed);
    ear_put_text(out, "%-15s %-9s # square, saw, sine, noise or triangle\n\n", "wave",
                 ear_sfx_wave_names[sfx->wave]);
    for (size_t weight = 0; weight < EAR_WEIGHTS; weight++)
        ear_put_text(out, "%-15s %-9s # %2d to 1: %s\n", ear_weights[weight].name,
                     ear_format_float(ear_sfx_get(sfx, weight)).text, (int)ear_weights[weight].low,
                     ear_weights[weight].meaning);
}

bool ear_osfx_is_extended(const ear_sfx *sfx) {
    return sfx->dialect != EAR_SFX_DIALECT_ORIGINAL || sfx->wave == EAR_SFX_WAVE_TRIANGLE;
}
