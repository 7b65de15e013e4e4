#include "cook/mesh/obj_survey.h"

#include "base/path.h"
#include "base/text.h"
#include "model/level.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    WORD_MAX = 128,
    CORNERS_MAX = 4096
};

typedef struct obj_reader {
    ear_mesh_source *source;
    const char *at;
    int line;
    EAR_ARRAY(bool) is_sound; // by vertex: it is a number, and within range
    size_t vertices_so_far;
    char material[EAR_PATH_MAX], layer[EAR_PATH_MAX];
    bool has_label; // for those two
    uint32_t label;
} obj_reader;

#define FAIL_AT_LINE(self, ...)                                                                    \
    EAR_FAIL((self)->source->report, EAR_ERROR_FORMAT,                                             \
             EAR_AT_LINE((self)->source->path, (self)->line), __VA_ARGS__)

// A backslash at the end of a line joins the next to it.
static void skip_blanks(obj_reader *self) {
    for (self->at += strspn(self->at, " \t"); strncmp(self->at, "\\\n", 2) == 0; self->line++)
        self->at += 2 + strspn(self->at + 2, " \t");
}

// Into WORD_MAX bytes. False at the end of the line, or at a comment.
static bool next_word(obj_reader *self, char *word) {
    skip_blanks(self);
    size_t length = strcspn(self->at, " \t\n#");
    length -= length > 0 && strncmp(self->at + length - 1, "\\\n", 2) == 0;
    size_t kept = length < WORD_MAX ? length : WORD_MAX - 1;
    memcpy(word, self->at, kept);
    word[kept] = '\0';
    self->at += length;
    return length > 0;
}

// Into EAR_PATH_MAX bytes. A name may hold spaces and #, as in "Material #25".
static void rest_of_line(obj_reader *self, char *text) {
    skip_blanks(self);
    size_t length = strcspn(self->at, "\n");
    while (length > 0 && strchr(" \t", self->at[length - 1]))
        length--;
    snprintf(text, EAR_PATH_MAX, "%.*s", (int)length, self->at);
}

// As the C libraries spell them: nan, -inf, -nan(ind), and 1.#QNAN, of which a word holds "1.".
static bool is_not_finite(const obj_reader *self, const char *word) {
    word += *word == '-' || *word == '+';
    char start[4] = "";
    for (size_t i = 0; i < 3 && word[i]; i++)
        start[i] = ear_lower(word[i]);
    return strcmp(start, "nan") == 0 || strcmp(start, "inf") == 0 ||
           (strcmp(word, "1.") == 0 && *self->at == '#');
}

static bool read_vertex(obj_reader *self) {
    char words[3][WORD_MAX];
    bool is_sound = true;
    for (size_t i = 0; i < 3 && is_sound; i++) {
        double value = 0;
        if (!next_word(self, words[i]))
            return FAIL_AT_LINE(self, "a vertex needs three numbers, as in: v 1.5 0 -2");
        is_sound = !is_not_finite(self, words[i]);
        if (is_sound && !ear_parse_number(words[i], &value))
            return FAIL_AT_LINE(self, "'%s' is not a number%s", words[i],
                                strchr(words[i], ',') ? "; write decimals with a point" : "");
        is_sound &= fabs(value) <= EAR_LEVEL_VERTEX_MAX;
    }
    ear_buffer *out = &self->source->plain_obj;
    ear_put_u8(out, 'v');
    for (size_t i = 0; i < 3; i++) {
        const char *word = is_sound ? words[i] : "0";
        ear_put_bytes(out, " 0", word[0] == '.' ? 2 : 1);
        ear_put_bytes(out, word, strlen(word));
    }
    ear_put_u8(out, '\n');
    return ear_check_triangle_count(self->source, self->is_sound.count / 3) &&
           (EAR_ARRAY_PUSH(self->source->allocator, self->is_sound, is_sound) ||
            EAR_FAIL_MEMORY(self->source->report));
}

// From 1, or 0 where there is no such vertex. A negative one counts back from the latest.
static bool read_corner(obj_reader *self, const char *word, uint32_t *corner) {
    char *end;
    long long number = strtoll(word, &end, 10);
    if (end == word || (*end && *end != '/'))
        return FAIL_AT_LINE(self, "'%s' is not the number of a vertex, as in: f 1 2 3", word);
    number += number < 0 ? (long long)self->vertices_so_far + 1 : 0;
    *corner = number > 0 && number <= (long long)self->is_sound.count ? (uint32_t)number : 0;
    return true;
}

static bool put_face(obj_reader *self, const uint32_t *corners, uint32_t count) {
    ear_mesh_source *source = self->source;
    if (!self->has_label) {
        size_t known = source->imported.labels.texts.count;
        self->label = ear_add_label(source, self->material, self->layer);
        if (self->label == EAR_NO_NAME)
            return false;
        if (self->label >= known)
            ear_put_text(&source->plain_obj, "vt %u 0\n", self->label);
        self->has_label = true;
    }
    uint32_t point = self->label + 1;
    ear_put_text(&source->plain_obj, "f %u/%u %u/%u %u/%u", corners[0], point, corners[1], point,
                 corners[2], point);
    for (uint32_t i = 3; i < count; i++)
        ear_put_text(&source->plain_obj, " %u/%u", corners[i], point);
    ear_put_u8(&source->plain_obj, '\n');
    source->triangles += count - 2;
    return ear_check_triangle_count(source, source->triangles);
}

static bool read_face(obj_reader *self) {
    uint32_t corners[CORNERS_MAX], count = 0;
    bool exists = true, is_sound = true;
    for (char word[WORD_MAX]; next_word(self, word); count++) {
        if (count == CORNERS_MAX)
            return FAIL_AT_LINE(self, "a face has more than %d corners; export it as triangles",
                                CORNERS_MAX);
        if (!read_corner(self, word, &corners[count]))
            return false;
        exists &= corners[count] > 0;
        is_sound &= !exists || self->is_sound.items[corners[count] - 1];
    }
    ear_dropped *dropped = &self->source->imported.dropped;
    if (count < 3)
        dropped->no_area++;
    else if (!exists)
        dropped->bad_indices += count - 2;
    else if (!is_sound)
        dropped->not_numbers += count - 2;
    else
        return put_face(self, corners, count);
    return true;
}

static bool read_vertex_line(obj_reader *self, const char *keyword) {
    return strcmp(keyword, "v") != 0 || read_vertex(self);
}

static bool read_other_line(obj_reader *self, const char *keyword) {
    self->vertices_so_far += strcmp(keyword, "v") == 0;
    if (strcmp(keyword, "f") == 0)
        return read_face(self);
    bool is_material = strcmp(keyword, "usemtl") == 0;
    if (is_material || strcmp(keyword, "o") == 0 || strcmp(keyword, "g") == 0) {
        rest_of_line(self, is_material ? self->material : self->layer);
        self->has_label = false;
    }
    if (strcmp(keyword, "mtllib") != 0)
        return true;
    char path[EAR_PATH_MAX];
    rest_of_line(self, path);
    return !path[0] || ear_add_companion(self->source, path, path, 0);
}

static bool read_lines(obj_reader *self, const char *text,
                       bool (*read_line)(obj_reader *, const char *keyword)) {
    for (self->at = text, self->line = 1; *self->at; self->line++) {
        char keyword[WORD_MAX];
        if (next_word(self, keyword) && !read_line(self, keyword))
            return false;
        self->at += strcspn(self->at, "\n");
        self->at += *self->at == '\n';
    }
    return true;
}

// Exporters write names and comments in whatever code page they have, which must not stop a mesh.
static char *decode(const ear_mesh_source *source) {
    const ear_allocator *allocator = source->allocator;
    char *text =
        ear_text_decode(allocator, source->path, source->bytes, source->size, &(ear_report){0});
    if (text)
        return text;
    char *mended = ear_copy_bytes(allocator, source->bytes, source->size);
    if (!mended) {
        (void)EAR_FAIL_MEMORY(source->report);
        return NULL;
    }
    for (size_t i = 0; i < source->size; i += ear_utf8_length(mended + i))
        if (ear_utf8_length(mended + i) == 0)
            mended[i] = '_';
    text = ear_text_decode(allocator, source->path, mended, source->size, source->report);
    ear_free(allocator, mended);
    return text;
}

// A line that began with an unknown word would be passed over in silence.
static void plain_spaces(char *text) {
    char *out = text;
    for (const char *in = text; *in; in++) {
        bool is_no_break = in[0] == '\xC2' && in[1] == '\xA0';
        in += is_no_break;
        *out++ = (char)(is_no_break ? ' ' : *in);
    }
    *out = '\0';
}

// A glance at the bytes, so that a mesh that is far too large is refused before it is parsed.
static uint64_t count_triangles(const char *bytes, size_t size) {
    uint64_t triangles = 0;
    for (const char *line = bytes, *end = bytes + size, *next; line < end; line = next + 1) {
        if ((next = memchr(line, '\n', (size_t)(end - line))) == NULL)
            break;
        if (line[0] != 'f' || line[1] != ' ')
            continue;
        uint64_t corners = 0;
        for (const char *c = line + 2; c < next && *c != '#' && *c != '\r'; c++)
            corners += c[-1] == ' ' && *c != ' ';
        triangles += corners > 2 ? corners - 2 : 0;
    }
    return triangles;
}

bool ear_survey_obj(ear_mesh_source *source) {
    source->stand_in = "mesh.obj";
    source->is_obj = true;
    if (!ear_check_triangle_count(source, count_triangles(source->bytes, source->size)))
        return false;
    obj_reader self = {.source = source};
    char *text = decode(source);
    if (text)
        plain_spaces(text);
    // Vertices first, since a face may come before its own.
    bool good = text && read_lines(&self, text, read_vertex_line) &&
                read_lines(&self, text, read_other_line) &&
                (!source->plain_obj.failed || EAR_FAIL_MEMORY(source->report));
    ear_free(source->allocator, text);
    ear_free(source->allocator, self.is_sound.items);
    return good;
}
