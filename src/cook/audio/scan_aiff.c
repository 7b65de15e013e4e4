// AIFF and AIFF-C.
#include "cook/audio/chunks.h"

#include <math.h>

// The contents of the chunks that matter. One that is absent has a null pointer.
typedef struct aiff_file {
    ear_span common, sound, markers, instrument;
} aiff_file;

static ear_span *place_for(aiff_file *aiff, const ear_chunk *chunk) {
    if (ear_chunk_is(chunk, "COMM"))
        return &aiff->common;
    if (ear_chunk_is(chunk, "SSND"))
        return &aiff->sound;
    if (ear_chunk_is(chunk, "MARK"))
        return &aiff->markers;
    if (ear_chunk_is(chunk, "INST"))
        return &aiff->instrument;
    return NULL;
}

static void find_chunks(ear_scan *scan, aiff_file *aiff, ear_span file) {
    enum {
        SOX_STREAMING_SIZE = 0x7F000000 // give or take a frame and the chunk's own fields
    };
    ear_chunks chunks = {ear_span_from(file, 12), true};
    for (ear_chunk chunk; ear_chunks_peek(&chunks, &chunk);) {
        uint64_t size = chunk.stated_size;
        bool streamed = size == 0 || ear_is_streaming_size(size) ||
                        (size > SOX_STREAMING_SIZE - 64 && size < SOX_STREAMING_SIZE + 64);
        if (ear_chunk_is(&chunk, "SSND") && streamed) {
            chunk.content = ear_span_from(chunks.rest, 8);
            size = chunk.content.size;
        }
        ear_span *place = place_for(aiff, &chunk);
        if (place && !place->data) {
            *place = chunk.content;
            scan->truncated |= chunk.content.size < size;
        }
        ear_chunks_skip(&chunks, size);
    }
}

// The rate is an 80-bit float: a sign and 15 bits of exponent, then 64 of mantissa.
static uint64_t read_rate(ear_span common) {
    int exponent = (int)ear_span_be(common, 8, 2) - 16383;
    if (exponent < 0 || exponent > 40)
        return 0;
    return (uint64_t)ldexp((double)ear_span_be(common, 10, 8), exponent - 63);
}

static bool read_markers(ear_scan *scan, ear_span markers) {
    ear_audio *source = scan->source;
    size_t at = 2;
    for (uint64_t left = ear_span_be(markers, 0, 2); left > 0 && at + 7 <= markers.size; left--) {
        size_t length = markers.data[at + 6];
        if (!ear_scan_add_cue(scan, (uint32_t)ear_span_be(markers, at, 2),
                              ear_span_be(markers, at + 2, 4)) ||
            !ear_scan_label_cue(scan, &source->cues.items[source->cues.count - 1],
                                ear_span_part(markers, at + 7, length)))
            return false;
        at += 7 + (length | 1); // the name and its length byte are padded to an even size
    }
    return true;
}

static bool find_marker(const ear_audio *source, uint64_t id, uint64_t *frame) {
    for (size_t i = 0; i < source->cues.count; i++) {
        if (source->cues.items[i].id == id) {
            *frame = source->cues.items[i].frame;
            return true;
        }
    }
    return false;
}

// The sustain loop, or else the release loop. Markers lie between frames, so the end is excluded.
static void read_loop(ear_scan *scan, ear_span instrument) {
    ear_span loop = ear_span_from(instrument, ear_span_be(instrument, 8, 2) ? 8 : 14);
    uint64_t mode = ear_span_be(loop, 0, 2);
    if (mode == 0)
        return;
    scan->loop = (ear_stated_loop){.present = true, .not_forward = mode != 1, .has_end = true};
    scan->loop.unreadable =
        !find_marker(scan->source, ear_span_be(loop, 2, 2), &scan->loop.start) ||
        !find_marker(scan->source, ear_span_be(loop, 4, 2), &scan->loop.end);
}

static void put_header(ear_buffer *out, const char *name, size_t size) {
    ear_put_bytes(out, name, 4);
    for (int shift = 24; shift >= 0; shift -= 8)
        ear_put_u8(out, (uint8_t)(size >> shift));
}

// The decoder gets a tidy file of the two chunks that it needs.
static void present(ear_scan *scan, const aiff_file *aiff, ear_span file) {
    size_t common_bytes = aiff->common.size + aiff->common.size % 2;
    scan->body = ear_span_from(aiff->sound, 8 + ear_span_be(aiff->sound, 0, 4));
    put_header(&scan->head, "FORM", 28 + common_bytes + scan->body.size);
    ear_put_bytes(&scan->head, file.data + 8, 4);
    put_header(&scan->head, "COMM", common_bytes);
    ear_put_bytes(&scan->head, aiff->common.data, aiff->common.size);
    ear_put_zeros(&scan->head, aiff->common.size % 2);
    put_header(&scan->head, "SSND", 8 + scan->body.size);
    ear_put_zeros(&scan->head, 8);
    // Some programs count the byte that pads an odd chunk, which would read as one more frame.
    scan->stated_frames = ear_span_be(aiff->common, 2, 4);
    scan->block_frames = 2;
}

bool ear_scan_aiff(ear_scan *scan, ear_span file) {
    scan->source->format = "AIFF";
    aiff_file aiff = {0};
    find_chunks(scan, &aiff, file);
    if (aiff.common.size < 18 || !aiff.sound.data) {
        if (file.size < 12 || file.size - 8 < ear_span_be(file, 4, 4))
            return ear_scan_fail_cut_short(scan);
        return EAR_SCAN_FAIL(scan, "the AIFF file has no usable '%s' chunk",
                             aiff.common.size < 18 ? "COMM" : "SSND");
    }
    if (!ear_scan_set_layout(scan, read_rate(aiff.common), ear_span_be(aiff.common, 0, 2)) ||
        !read_markers(scan, aiff.markers))
        return false;
    read_loop(scan, aiff.instrument);
    present(scan, &aiff, file);
    return true;
}
