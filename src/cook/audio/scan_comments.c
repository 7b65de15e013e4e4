// The NAME=VALUE tags that FLAC, Vorbis and Opus share.
#include "base/maths.h"
#include "base/text.h"
#include "cook/audio/scan.h"

#include <stdlib.h>

enum {
    WORD_MAX = 48
};

typedef struct loop_tags {
    bool has_start, has_end, has_length, unreadable;
    uint64_t start, end, length;
} loop_tags;

// Lower case and without separators, so that LOOP_START and LoopStart are one name. It is empty
// where it would not fit.
static void simplify(char word[WORD_MAX], ear_span text, const char *dropped) {
    size_t length = 0;
    for (size_t i = 0; i < text.size && length < WORD_MAX; i++)
        if (!strchr(dropped, text.data[i]))
            word[length++] = ear_lower((char)text.data[i]);
    word[length < WORD_MAX ? length : 0] = '\0';
}

// A whole number of frames, or a time as SECONDS.FRACTION or [HOURS:]MINUTES:SECONDS.
static bool parse_position(char *text, uint32_t rate, uint64_t *frames) {
    bool is_time = strpbrk(text, ":.") != NULL;
    double total = 0;
    for (char *part = text; part;) {
        char *colon = strchr(part, ':');
        if (colon)
            *colon = '\0';
        double value;
        if (!ear_parse_number(part, &value) || value < 0)
            return false;
        total = total * 60 + value;
        part = colon ? colon + 1 : NULL;
    }
    *frames = (uint64_t)ear_round(EAR_MIN(is_time ? total * rate : total, 1e15));
    return true;
}

static void read_comment(ear_scan *scan, loop_tags *tags, ear_span comment) {
    const uint8_t *equals = memchr(comment.data, '=', comment.size);
    if (!equals)
        return;
    size_t name_length = (size_t)(equals - comment.data);
    char name[WORD_MAX], value[WORD_MAX];
    simplify(name, ear_span_part(comment, 0, name_length), "_- ");
    simplify(value, ear_span_from(comment, name_length + 1), " \t\r\n");
    uint32_t rate = scan->source->signal.rate;
    if (strcmp(name, "loopstart") == 0) {
        tags->has_start = true;
        tags->unreadable |= !parse_position(value, rate, &tags->start);
    } else if (strcmp(name, "loopend") == 0) {
        tags->has_end = true;
        tags->unreadable |= !parse_position(value, rate, &tags->end);
    } else if (strcmp(name, "looplength") == 0) {
        tags->has_length = true;
        tags->unreadable |= !parse_position(value, rate, &tags->length);
    } else if (strcmp(name, "waveformatextensiblechannelmask") == 0) {
        ear_scan_set_channel_mask(scan, strtoull(value, NULL, 16));
    }
}

void ear_scan_comments(ear_scan *scan, ear_span comments) {
    loop_tags tags = {0};
    ear_span rest = ear_span_from(comments, 4 + ear_span_le(comments, 0, 4));
    uint64_t count = ear_span_le(rest, 0, 4);
    for (rest = ear_span_from(rest, 4); count > 0 && rest.size > 4; count--) {
        uint64_t length = ear_span_le(rest, 0, 4);
        read_comment(scan, &tags, ear_span_part(rest, 4, length));
        rest = ear_span_from(rest, 4 + length);
    }
    // A length or an end of zero is how tools write "to the end of the file".
    uint64_t end = tags.length > 0 ? tags.start + tags.length : tags.end;
    scan->loop = (ear_stated_loop){
        .present = tags.has_start || tags.has_end || tags.has_length,
        .unreadable = tags.unreadable,
        .has_end = end > 0,
        .start = tags.start,
        .end = end,
    };
}
