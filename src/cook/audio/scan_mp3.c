// MPEG audio. The decoder prints to standard error when it meets a tag, junk, half a frame or a
// wrong size, and stops at a guessed length where none is stated. So it is given only whole frames,
// behind an info frame that describes them truly.
#include "base/maths.h"
#include "cook/audio/scan.h"

enum {
    HEADER_BYTES = 4,
    STREAM_BITS = 0x001E0C00, // version, layer and rate: the same in each frame of a stream
    BITRATE_BITS = 0xF000,
    PADDING_BIT = 0x200,
    NO_CHECKSUM_BIT = 0x10000,
    LEADING_JUNK_MAX = 1 << 16,
    INFO_HAS_FRAMES = 1,
    INFO_HAS_BYTES = 2,
};

typedef struct mpeg_frame {
    uint32_t header;
    uint32_t layer, rate, channels;
    size_t bytes;
    size_t info_offset; // where an info frame has its signature
} mpeg_frame;

static uint32_t kilobits_per_second(bool version_1, uint32_t layer, uint32_t index) {
    static const uint16_t rates[4][14] = {
        {32, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 384}, // MPEG-1, layer 2
        {32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320},  // MPEG-1, layer 3
        {32, 48, 56, 64, 80, 96, 112, 128, 144, 160, 176, 192, 224, 256}, // MPEG-2, layer 1
        {8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160},      // MPEG-2, layers 2 and 3
    };
    if (version_1)
        return layer == 1 ? 32 * index : rates[layer - 2][index - 1];
    return rates[layer == 1 ? 2 : 3][index - 1];
}

static bool parse_header(uint32_t header, mpeg_frame *frame) {
    static const uint32_t rates[] = {44100, 48000, 32000};
    uint32_t version = header >> 19 & 3, layer = 4 - (header >> 17 & 3);
    uint32_t bitrate_index = header >> 12 & 15, rate_index = header >> 10 & 3;
    if (header >> 21 != 0x7FF || version == 1 || layer == 4 || bitrate_index == 0 ||
        bitrate_index == 15 || rate_index == 3)
        return false;
    bool version_1 = version == 3, mono = (header >> 6 & 3) == 3;
    uint32_t rate = rates[rate_index] / (version_1 ? 1 : version == 2 ? 2 : 4);
    uint32_t samples = layer == 1 ? 384 : layer == 3 && !version_1 ? 576 : 1152;
    uint32_t slot_bytes = layer == 1 ? 4 : 1;
    uint32_t slots = samples / 8 / slot_bytes *
                     kilobits_per_second(version_1, layer, bitrate_index) * 1000 / rate;
    size_t side_bytes = version_1 ? (mono ? 17 : 32) : (mono ? 9 : 17);
    *frame = (mpeg_frame){
        .header = header,
        .layer = layer,
        .rate = rate,
        .channels = mono ? 1 : 2,
        .bytes = (size_t)(slots + (header & PADDING_BIT ? 1 : 0)) * slot_bytes,
        .info_offset = HEADER_BYTES + side_bytes,
    };
    return true;
}

// Whether a frame starts there, of the same stream as `like` if that is given.
static bool frame_at(ear_span file, size_t at, const mpeg_frame *like, mpeg_frame *frame) {
    return parse_header((uint32_t)ear_span_be(file, at, HEADER_BYTES), frame) &&
           (!like ||
            (!((frame->header ^ like->header) & STREAM_BITS) && frame->channels == like->channels));
}

// Any bytes may look like one header, so a stream is several in a row, or some that end the file.
static bool stream_at(ear_span file, size_t at, const mpeg_frame *like, mpeg_frame *first) {
    if (!frame_at(file, at, like, first))
        return false;
    size_t next = at + first->bytes;
    for (int found = 1; found < 4; found++) {
        mpeg_frame frame;
        if (next + HEADER_BYTES > file.size || ear_span_has(file, next, "TAG"))
            return at == 0 || found > 1;
        if (!frame_at(file, next, first, &frame))
            return false;
        next += frame.bytes;
    }
    return true;
}

// Moves `at` to the next stream that starts before `limit`.
static bool find_stream(ear_span file, size_t *at, size_t limit, const mpeg_frame *like,
                        mpeg_frame *first) {
    for (; *at < EAR_MIN(limit, file.size);
         *at += EAR_MAX(ear_id3_size(ear_span_from(file, *at)), 1))
        if (stream_at(file, *at, like, first))
            return true;
    return false;
}

bool ear_looks_like_mp3(ear_span file) {
    size_t at = 0;
    mpeg_frame first;
    return find_stream(file, &at, LEADING_JUNK_MAX, NULL, &first);
}

static void set_number(uint8_t *bytes, uint64_t value) {
    for (int i = 0; i < 4; i++)
        bytes[i] = (uint8_t)(value >> (24 - 8 * i));
}

// Gathers the whole frames from `at` on, and counts them. The first unbroken run needs no copy.
static uint64_t gather_frames(ear_scan *scan, ear_span file, size_t at, const mpeg_frame *like) {
    uint64_t count = 0;
    mpeg_frame frame;
    do {
        size_t start = at;
        for (; frame_at(file, at, like, &frame); at += frame.bytes, count++) {
            if (frame.bytes > file.size - at) {
                scan->truncated = true;
                break;
            }
        }
        ear_span run = ear_span_part(file, start, at - start);
        if (scan->body.data)
            ear_put_bytes(&scan->tail, run.data, run.size);
        else
            scan->body = run;
        bool is_tag = ear_span_has(file, at, "TAG") || ear_span_has(file, at, "ID3") ||
                      ear_span_has(file, at, "APETAGEX");
        size_t gap = at;
        if (scan->truncated || !find_stream(file, &at, SIZE_MAX, like, &frame)) {
            scan->chained = !scan->truncated && find_stream(file, &gap, SIZE_MAX, NULL, &frame);
            return count;
        }
        scan->damaged |= !is_tag;
    } while (true);
}

// Copies the file's own info frame, for the encoder's delay and padding, or else makes one.
static void put_info_frame(ear_scan *scan, mpeg_frame first, ear_span own, uint64_t count) {
    uint64_t flags = ear_span_be(own, first.info_offset + 4, 4);
    if (flags & INFO_HAS_FRAMES && own.size >= first.info_offset + 16) {
        ear_put_bytes(&scan->head, own.data, own.size);
    } else {
        uint32_t middling_bitrate = 9 << 12;
        parse_header((first.header & ~(uint32_t)BITRATE_BITS) | middling_bitrate | NO_CHECKSUM_BIT,
                     &first);
        flags = INFO_HAS_FRAMES;
        if (ear_put_zeros(&scan->head, first.bytes)) {
            set_number(scan->head.data, first.header);
            memcpy(scan->head.data + first.info_offset, "Xing\0\0\0\1", 8);
        }
    }
    if (scan->head.failed)
        return;
    uint8_t *fields = scan->head.data + first.info_offset + 8;
    // Where frames are missing, the end is not the encoder's padding, and none of it is trimmed.
    uint64_t stated = ear_span_be((ear_span){fields, 4}, 0, 4);
    set_number(fields, EAR_MAX(count, stated));
    if (flags & INFO_HAS_BYTES)
        set_number(fields + 4, scan->head.size + scan->body.size + scan->tail.size);
    // Some encoders count the info frame itself, so one short is not proof.
    uint64_t stated_bytes =
        flags & INFO_HAS_BYTES ? ear_span_be(own, first.info_offset + 12, 4) : 0;
    bool bytes_missing = stated_bytes > scan->head.size + scan->body.size + scan->tail.size;
    scan->truncated |= !scan->damaged && count + (bytes_missing ? 0 : 1) < stated;
}

bool ear_scan_mp3(ear_scan *scan, ear_span file) {
    if (!scan->source->format)
        scan->source->format = "MP3";
    size_t at = 0;
    mpeg_frame first;
    if (!find_stream(file, &at, LEADING_JUNK_MAX, NULL, &first))
        return EAR_SCAN_FAIL(scan, "it has no MPEG audio frames");
    if (!ear_scan_set_layout(scan, first.rate, first.channels))
        return false;
    ear_span info = ear_span_part(file, at, first.bytes);
    bool has_info = first.layer == 3 && (ear_span_has(info, first.info_offset, "Xing") ||
                                         ear_span_has(info, first.info_offset, "Info"));
    bool is_silent_header = has_info || ear_span_has(info, HEADER_BYTES + 32, "VBRI");
    uint64_t count = gather_frames(scan, file, is_silent_header ? at + info.size : at, &first);
    // The decoder will not start on a frame that no other follows.
    if (count < (first.layer == 3 ? 1U : 2U))
        return ear_scan_fail_cut_short(scan);
    if (first.layer == 3)
        put_info_frame(scan, first, has_info ? info : (ear_span){0}, count);
    return true;
}
