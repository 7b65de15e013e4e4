// Vorbis and Opus in Ogg.
#include "base/maths.h"
#include "cook/audio/scan.h"

enum {
    HEADER_BYTES = 27,
    FIRST_PAGE = 2,
    LAST_PAGE = 4,
    FULL_SEGMENT = 255 // a shorter one ends a packet
};

typedef struct ogg_page {
    ear_span whole, lacing, content; // as much of each as is there
    uint32_t flags, serial, sequence;
    bool complete;
} ogg_page;

// Reads the next page, past any bytes that are not one. False where there is none.
static bool next_page(ear_span *rest, ogg_page *page) {
    while (rest->size > 0 && !ear_span_has(*rest, 0, "OggS"))
        *rest = ear_span_from(*rest, 1);
    if (rest->size < HEADER_BYTES)
        return false;
    size_t segments = rest->data[HEADER_BYTES - 1], content_bytes = 0;
    page->lacing = ear_span_part(*rest, HEADER_BYTES, segments);
    for (size_t i = 0; i < page->lacing.size; i++)
        content_bytes += page->lacing.data[i];
    size_t size = HEADER_BYTES + segments + content_bytes;
    page->whole = ear_span_part(*rest, 0, size);
    page->content = ear_span_from(page->whole, HEADER_BYTES + segments);
    page->flags = rest->data[5];
    page->serial = (uint32_t)ear_span_le(*rest, 14, 4);
    page->sequence = (uint32_t)ear_span_le(*rest, 18, 4);
    page->complete = page->whole.size == size;
    *rest = ear_span_from(*rest, size);
    return true;
}

// Vorbis puts the centre between left and right and the LFE last, and Opus follows it.
static void set_vorbis_speakers(ear_audio *source) {
    enum {
        L = EAR_SPEAKER_LEFT,
        R = EAR_SPEAKER_RIGHT,
        C = EAR_SPEAKER_CENTRE,
        LFE = EAR_SPEAKER_LFE,
        BL = EAR_SPEAKER_BACK_LEFT,
        BR = EAR_SPEAKER_BACK_RIGHT,
        SL = EAR_SPEAKER_SIDE_LEFT,
        SR = EAR_SPEAKER_SIDE_RIGHT,
        BC = EAR_SPEAKER_BACK_CENTRE,
    };
    static const uint8_t orders[EAR_SPEAKER_CHANNELS_MAX][EAR_SPEAKER_CHANNELS_MAX] = {
        {C},
        {L, R},
        {L, C, R},
        {L, R, BL, BR},
        {L, C, R, BL, BR},
        {L, C, R, BL, BR, LFE},
        {L, C, R, SL, SR, BC, LFE},
        {L, C, R, SL, SR, BL, BR, LFE},
    };
    uint32_t channels = source->signal.channels;
    if (channels <= EAR_SPEAKER_CHANNELS_MAX)
        memcpy(source->speakers, orders[channels - 1], channels);
}

static bool read_identity(ear_scan *scan, ear_span packet) {
    enum {
        OPUS_VORBIS_ORDER = 1,
        OPUS_PROJECTED = 3 // its channels come out of a matrix, which libsndfile does not apply
    };
    scan->is_opus = ear_span_has(packet, 0, "OpusHead");
    if (!scan->is_opus && !ear_span_has(packet, 0, "\1vorbis"))
        return EAR_SCAN_FAIL(scan, "the Ogg file holds neither Vorbis nor Opus audio");
    scan->source->format = scan->is_opus ? "Opus" : "Ogg Vorbis";
    // Opus is always 48 kHz. The rate in its header is only a note of what was encoded.
    if (!ear_scan_set_layout(scan, scan->is_opus ? 48000 : ear_span_le(packet, 12, 4),
                             ear_span_le(packet, scan->is_opus ? 9 : 11, 1)))
        return false;
    if (scan->is_opus && ear_span_le(packet, 18, 1) == OPUS_PROJECTED)
        return EAR_SCAN_FAIL(
            scan,
            "Opus with channel mapping family 3 is not supported; encode it with family 2 or 255");
    if (!scan->is_opus || ear_span_le(packet, 18, 1) == OPUS_VORBIS_ORDER)
        set_vorbis_speakers(scan->source);
    return true;
}

// The tags are the second packet, which starts the second page and may span many.
static bool read_tags(ear_scan *scan, ear_span rest, uint32_t serial) {
    ear_buffer packet = {.allocator = scan->source->allocator};
    bool ended = false;
    for (ogg_page page; !ended && next_page(&rest, &page) && page.complete;) {
        size_t size = 0;
        for (size_t i = 0; page.serial == serial && i < page.lacing.size && !ended; i++) {
            size += page.lacing.data[i];
            ended = page.lacing.data[i] < FULL_SEGMENT;
        }
        ear_put_bytes(&packet, page.content.data, size);
    }
    bool ok = !packet.failed || EAR_FAIL_MEMORY(scan->report);
    size_t signature_bytes = scan->is_opus ? 8 : 7;
    if (ok && ended)
        ear_scan_comments(scan,
                          ear_span_from((ear_span){packet.data, packet.size}, signature_bytes));
    ear_buffer_free(&packet);
    return ok;
}

// The checksum of a page, whose own field for it counts as zero.
static uint32_t checksum(const uint32_t table[256], ear_span page) {
    uint32_t sum = 0;
    for (size_t i = 0; i < page.size; i++)
        sum = sum << 8 ^ table[sum >> 24 ^ (i >= 22 && i < 26 ? 0 : page.data[i])];
    return sum;
}

static void make_checksum_table(uint32_t table[256]) {
    for (uint32_t byte = 0; byte < 256; byte++) {
        table[byte] = byte << 24;
        for (int bit = 0; bit < 8; bit++)
            table[byte] = table[byte] << 1 ^ (table[byte] >> 31 ? 0x04C11DB7 : 0);
    }
}

static size_t packets_ended(const ogg_page *page) {
    size_t count = 0;
    for (size_t i = 0; i < page->lacing.size; i++)
        count += page->lacing.data[i] < FULL_SEGMENT;
    return count;
}

// From the packet's first two bytes, by RFC 6716 section 3.1.
static uint64_t opus_packet_frames(ear_span packet) {
    uint64_t first = ear_span_le(packet, 0, 1), mode = first >> 3, code = first & 3;
    uint64_t each = mode < 12   ? EAR_MAX(480, 960 * (mode & 3))
                    : mode < 16 ? (uint64_t)480 << (mode & 1)
                                : (uint64_t)120 << (mode & 3);
    return each * (code == 0 ? 1 : code < 3 ? 2 : ear_span_le(packet, 1, 1) & 0x3F);
}

// Decoders drop a page that is cut, as its checksum cannot be verified. But the first may hold all
// of a short sound, so its whole packets become a page of their own. The position is exact for
// Opus. For Vorbis, whose decoder does not mind, it is the most that those packets could reach.
static void salvage_first_page(ear_scan *scan, const uint32_t table[256], const ogg_page *cut) {
    enum {
        VORBIS_PACKET_FRAMES_MAX = 4096
    };
    uint64_t position = 0;
    size_t segments = 0, size = 0;
    for (size_t i = 0, end = 0; i < cut->lacing.size; i++) {
        end += cut->lacing.data[i];
        if (end > cut->content.size || cut->lacing.data[i] == FULL_SEGMENT)
            continue;
        position += scan->is_opus ? opus_packet_frames(ear_span_from(cut->content, size))
                                  : VORBIS_PACKET_FRAMES_MAX;
        segments = i + 1;
        size = end;
    }
    if (segments == 0)
        return;
    ear_buffer *out = &scan->tail;
    ear_put_bytes(out, cut->whole.data, 5);
    ear_put_u8(out, 0);
    ear_put_u64(out, position);
    ear_put_bytes(out, cut->whole.data + 14, 12);
    ear_put_u8(out, (uint8_t)segments);
    ear_put_bytes(out, cut->lacing.data, segments);
    ear_put_bytes(out, cut->content.data, size);
    uint32_t sum = checksum(table, (ear_span){out->data, out->size});
    for (size_t i = 0; !out->failed && i < 4; i++)
        out->data[22 + i] = (uint8_t)(sum >> 8 * i);
}

// Follows the stream to its last page, noting what is missing on the way.
static bool read_pages(ear_scan *scan, ear_span file, ogg_page last) {
    uint32_t table[256];
    make_checksum_table(table);
    ear_span rest = file;
    ogg_page page = {0};
    size_t intact_packets = 0, header_packets = scan->is_opus ? 2 : 3;
    for (uint32_t due = last.sequence; next_page(&rest, &page) && page.complete;) {
        if (page.serial != last.serial)
            continue;
        scan->damaged |=
            page.sequence != due++ || checksum(table, page.whole) != ear_span_le(page.whole, 22, 4);
        intact_packets += scan->damaged ? 0 : packets_ended(&page);
        last = page;
        if (page.flags & LAST_PAGE)
            break;
    }
    // libsndfile leaks memory when it fails on a header, so it never sees a broken one.
    if (intact_packets < header_packets)
        return scan->damaged
                   ? EAR_SCAN_FAIL(scan, "the %s file's headers are damaged", scan->source->format)
                   : ear_scan_fail_cut_short(scan);
    scan->truncated = !(last.flags & LAST_PAGE);
    if (intact_packets == header_packets && !page.complete && page.serial == last.serial)
        salvage_first_page(scan, table, &page);
    scan->chained = !scan->truncated && next_page(&rest, &page) && page.flags & FIRST_PAGE;
    scan->body = ear_span_part(file, 0, (size_t)(last.whole.data - file.data) + last.whole.size);
    return true;
}

bool ear_scan_ogg(ear_scan *scan, ear_span file) {
    scan->source->format = "Ogg";
    ear_span rest = file;
    ogg_page first;
    if (!next_page(&rest, &first) || !first.complete)
        return ear_scan_fail_cut_short(scan);
    return read_identity(scan, first.content) && read_tags(scan, rest, first.serial) &&
           read_pages(scan, file, first);
}
