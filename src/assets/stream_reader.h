// Any frames of a cooked stream, as interleaved floats: range reads, checksums, seeking and damage.
#ifndef EAR_ASSETS_STREAM_READER_H
#define EAR_ASSETS_STREAM_READER_H

#include "assets/opus_decoder.h"
#include "assets/stream.h"
#include "pack/stream_format.h"

struct ear_stream_asset {
    const ear_allocator *allocator;
    ear_blob *blob;
    char *place, *name;
    ear_stream_header header;
    uint8_t *cues; // what the header's wave points to
};

typedef struct ear_stream_reader {
    const ear_stream_asset *asset;
    ear_opus_decoder *decoder;
    ear_stream_chunk chunk; // the one in `chunk_bytes`; it has no packets when there is none
    uint8_t *chunk_bytes;
    bool chunk_is_intact;
    uint32_t next_packet;
    float *decoded; // the packet before that
    bool has_decoded;
    uint32_t muted_packets; // still to come, after damage
    bool has_reported;
} ear_stream_reader;

// False when out of memory. Close it either way.
bool ear_stream_reader_open(ear_stream_reader *reader, const ear_stream_asset *asset);
void ear_stream_reader_close(ear_stream_reader *reader);

// Frames that lie within the wave. It gives fewer than `count` only when a read fails.
uint32_t ear_stream_read_body(ear_stream_reader *reader, uint32_t first, uint32_t count, float *out,
                              ear_report *report);

// EAR_BRIDGE_FRAMES of them, or false when the read fails.
bool ear_stream_read_bridge(ear_stream_reader *reader, float *out, ear_report *report);

#endif
