// Reading a file's container ahead of libsndfile, which does not report truncation, most loop
// points or labels, and trips over some layouts that are common in the wild.
#ifndef EAR_COOK_AUDIO_SCAN_H
#define EAR_COOK_AUDIO_SCAN_H

#include "base/bytes.h"
#include "cook/audio/source.h"

#include <string.h>

typedef struct ear_span {
    const uint8_t *data;
    size_t size;
} ear_span;

// Up to `size` bytes from `offset`: as many as there are.
static inline ear_span ear_span_part(ear_span span, uint64_t offset, uint64_t size) {
    size_t first = offset < span.size ? (size_t)offset : span.size;
    size_t left = span.size - first;
    return (ear_span){first ? span.data + first : span.data, size < left ? (size_t)size : left};
}

static inline ear_span ear_span_from(ear_span span, uint64_t offset) {
    return ear_span_part(span, offset, UINT64_MAX);
}

static inline bool ear_span_has(ear_span span, uint64_t offset, const char *text) {
    ear_span part = ear_span_part(span, offset, strlen(text));
    return part.size == strlen(text) && memcmp(part.data, text, part.size) == 0;
}

// An unsigned number of `width` bytes, or 0 where the span ends first.
static inline uint64_t ear_span_number(ear_span span, uint64_t offset, size_t width,
                                       bool big_endian) {
    ear_span part = ear_span_part(span, offset, width);
    uint64_t value = 0;
    for (size_t i = 0; part.size == width && i < width; i++)
        value = value << 8 | part.data[big_endian ? i : width - 1 - i];
    return value;
}

static inline uint64_t ear_span_le(ear_span span, uint64_t offset, size_t width) {
    return ear_span_number(span, offset, width, false);
}

static inline uint64_t ear_span_be(ear_span span, uint64_t offset, size_t width) {
    return ear_span_number(span, offset, width, true);
}

typedef enum ear_container {
    EAR_CONTAINER_NONE,
    EAR_CONTAINER_WAV,
    EAR_CONTAINER_AIFF,
    EAR_CONTAINER_FLAC,
    EAR_CONTAINER_OGG,
    EAR_CONTAINER_MP3,
} ear_container;

// A loop as the file states it, before it is checked against the audio.
typedef struct ear_stated_loop {
    bool present;
    bool unreadable;
    bool not_forward;
    bool has_end;
    uint64_t start, end; // in frames, the end excluded
} ear_stated_loop;

typedef struct ear_scan {
    ear_audio *source; // receives the format, rate, channels, speakers and cue points
    const char *path;
    ear_report *report;

    // The decoder reads `head`, `body` and `tail` as one file. Only `body` lies in the real one.
    ear_buffer head;
    ear_span body;
    ear_buffer tail;
    int raw_format;   // libsndfile's code where that is bare samples, else 0
    bool low_24_bits; // each 32-bit sample has its value in the low three bytes
    bool is_opus;

    uint64_t stated_frames; // what the file says that it holds; 0 where it does not say
    uint32_t block_frames;  // a codec's block, whose padding past `stated_frames` is dropped
    uint32_t filler_frames; // decoded from `tail` only to complete a block, and dropped
    bool truncated;
    bool damaged; // a part in the middle is unreadable
    bool chained; // another stream follows the one that is read
    ear_stated_loop loop;
} ear_scan;

#define EAR_SCAN_FAIL(scan, ...)                                                                   \
    EAR_FAIL((scan)->report, EAR_ERROR_FORMAT, EAR_IN_FILE((scan)->path), __VA_ARGS__)

// Tells the format from the content, and scans it.
bool ear_scan_file(ear_scan *scan, ear_span file, ear_container *container);

bool ear_scan_wav(ear_scan *scan, ear_span file);
bool ear_scan_aiff(ear_scan *scan, ear_span file);
bool ear_scan_flac(ear_scan *scan, ear_span file);
bool ear_scan_ogg(ear_scan *scan, ear_span file);
bool ear_scan_mp3(ear_scan *scan, ear_span file);

// Whether MPEG audio frames start at or near the beginning.
bool ear_looks_like_mp3(ear_span file);

// The length of the ID3v2 tag that the bytes start with, or 0.
size_t ear_id3_size(ear_span bytes);

// The tags of FLAC, Vorbis and Opus, from the vendor string on. The layout must be set.
void ear_scan_comments(ear_scan *scan, ear_span comments);

// Checks and records the rate and channel count, with the usual speakers for that count.
bool ear_scan_set_layout(ear_scan *scan, uint64_t rate, uint64_t channels);

// Takes the speakers from a WAV channel mask, unless it leaves a channel without one.
void ear_scan_set_channel_mask(ear_scan *scan, uint64_t mask);

bool ear_scan_add_cue(ear_scan *scan, uint32_t id, uint64_t frame);
bool ear_scan_label_cue(ear_scan *scan, ear_cue_point *cue, ear_span text);

// Reports a file that ends before its first sample.
bool ear_scan_fail_cut_short(ear_scan *scan);

// Decodes what was scanned into the source's signal, which may come out with no frames.
bool ear_decode_samples(ear_scan *scan);

#endif
