// A cooked stream's bytes: a header, the bridge, the body, then any cues (see docs/streams.md).
// Every packet has one size, so the place of any is a sum and there is no index to hold or trust.
#ifndef EAR_PACK_STREAM_FORMAT_H
#define EAR_PACK_STREAM_FORMAT_H

#include "base/bytes.h"
#include "model/wave.h"
#include "pack/mount.h"

enum {
    EAR_STREAM_HEADER_BYTES = 76,
    EAR_PACKET_FRAMES = 960,
    EAR_PRE_SKIP_MAX = 480,
    EAR_STREAM_KBITS_MIN = 6, // a second, for each channel
    EAR_STREAM_KBITS_MAX = 255,

    // Two places in a lossy coding do not meet without a click. The bridge is a short coding of
    // its own of the loop going round, which a looping voice fades to and from.
    EAR_BRIDGE_PACKETS = 6,
    EAR_BRIDGE_BEFORE = 1440, // frames of it that are played before the loop's end
    EAR_BRIDGE_AFTER = 2400,  // and after its start, which clears the body's rough first packets
    EAR_BRIDGE_FADE = 480,
    // What is kept, from the end of what its packets decode to. With the extra fade it holds a
    // whole lap of any loop too short for the body to be reached.
    EAR_BRIDGE_FRAMES = EAR_BRIDGE_BEFORE + EAR_BRIDGE_AFTER + EAR_BRIDGE_FADE,
};

typedef struct ear_stream_header {
    ear_wave wave;      // without samples or seam; a decoded 1 is a sample of 32768
    uint32_t cue_bytes; // as stored; a decoded `wave` has none until ear_stream_read_cues
    uint32_t packet_bytes;
    uint32_t pre_skip; // frames that the body decodes to before the wave's first
    uint32_t checksum; // set by encoding and decoding
} ear_stream_header;

void ear_stream_encode_header(ear_buffer *out, ear_stream_header *header);

// False if the bytes are damaged or inconsistent.
bool ear_stream_decode_header(ear_stream_header *header,
                              const uint8_t bytes[EAR_STREAM_HEADER_BYTES]);

// The packets are numbered through the bridge and on through the body.
uint32_t ear_stream_packet_count(const ear_stream_header *header);
uint64_t ear_stream_body_end(const ear_stream_header *header);
uint64_t ear_stream_size(const ear_stream_header *header);

// What follows the body: the cues of the header's wave and their checksum, or nothing.
void ear_stream_encode_cues(ear_buffer *out, const ear_stream_header *header);

// Gives the header's wave its cues, from a blob of the right size. They lie in `*kept`, which may
// be null; free that with ear_free, whatever the result.
ear_result ear_stream_read_cues(const ear_allocator *allocator, ear_stream_header *header,
                                ear_blob *blob, uint8_t **kept);

// Packets that are read and checked together. Their checksum follows them.
typedef struct ear_stream_chunk {
    uint32_t first_packet, packets;
    uint64_t offset;
    size_t bytes; // with the checksum
} ear_stream_chunk;

ear_stream_chunk ear_stream_chunk_of(const ear_stream_header *header, uint32_t packet);
size_t ear_stream_chunk_bytes_max(const ear_stream_header *header);
void ear_stream_seal_chunk(const ear_stream_header *header, ear_stream_chunk chunk, uint8_t *bytes);
bool ear_stream_chunk_is_intact(const ear_stream_header *header, ear_stream_chunk chunk,
                                const uint8_t *bytes);

// How the channels are shared among Opus streams, in the terms of its multistream interface.
typedef struct ear_stream_coupling {
    int streams, pairs;
    uint8_t mapping[EAR_CHANNELS_MAX];
} ear_stream_coupling;

ear_stream_coupling ear_stream_coupling_of(const ear_wave *wave);

#endif
