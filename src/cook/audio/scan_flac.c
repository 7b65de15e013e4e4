#include "cook/audio/scan.h"

enum {
    STREAM_INFO_BYTES = 34,
    BLOCK_COMMENTS = 4,
    LAST_BLOCK = 0x80
};

bool ear_scan_flac(ear_scan *scan, ear_span file) {
    scan->source->format = "FLAC";
    ear_span info = ear_span_part(file, 8, STREAM_INFO_BYTES);
    if (info.size < STREAM_INFO_BYTES)
        return ear_scan_fail_cut_short(scan);
    // 20 bits of rate, 3 of channels less one, 5 of depth less one, and 36 of length.
    uint64_t packed = ear_span_be(info, 10, 8);
    if (!ear_scan_set_layout(scan, packed >> 44, (packed >> 41 & 7) + 1))
        return false;
    scan->stated_frames = packed & 0xFFFFFFFFF;

    ear_span rest = ear_span_from(file, 4);
    for (bool last = false; !last;) {
        uint64_t size = ear_span_be(rest, 1, 3);
        if (rest.size < 4 + size)
            return ear_scan_fail_cut_short(scan);
        last = rest.data[0] & LAST_BLOCK;
        if ((rest.data[0] & ~LAST_BLOCK) == BLOCK_COMMENTS)
            ear_scan_comments(scan, ear_span_part(rest, 4, size));
        rest = ear_span_from(rest, 4 + size);
    }

    // The decoder gets the stream info and the frames, so that no bad tag or picture stops it.
    ear_put_bytes(&scan->head, "fLaC\x80\0\0\x22", 8);
    ear_put_bytes(&scan->head, info.data, info.size);
    scan->body = rest;
    return true;
}
