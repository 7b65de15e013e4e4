#include "pack/stream_format.h"

#include "base/checksum.h"
#include "base/maths.h"
#include "base/memory.h"
#include "pack/wave_format.h"

enum {
    CHECKSUM_BYTES = 4,
    CHUNK_BYTES_WANTED = 8192,
    CHUNK_PACKETS_MAX = 25,         // so that damage costs half a second
    CHANNEL_PACKET_BYTES_MAX = 640, // a little over the highest bitrate
};

void ear_stream_encode_header(ear_buffer *out, ear_stream_header *header) {
    size_t start = out->size;
    ear_wave wave = header->wave;
    wave.cue_bytes = header->cue_bytes;
    ear_wave_encode_header(out, &wave);
    ear_put_u32(out, header->packet_bytes);
    ear_put_u32(out, header->pre_skip);
    if (!out->failed)
        header->checksum = ear_crc32(0, out->data + start, out->size - start);
    ear_put_u32(out, header->checksum);
}

bool ear_stream_decode_header(ear_stream_header *header,
                              const uint8_t bytes[EAR_STREAM_HEADER_BYTES]) {
    ear_cursor in = {.data = bytes, .size = EAR_STREAM_HEADER_BYTES};
    if (!ear_wave_decode_header(&header->wave, &in))
        return false;
    header->cue_bytes = header->wave.cue_bytes;
    header->wave.cue_bytes = 0;
    header->packet_bytes = ear_get_u32(&in);
    header->pre_skip = ear_get_u32(&in);
    header->checksum = ear_get_u32(&in);
    return header->checksum == ear_crc32(0, bytes, EAR_STREAM_HEADER_BYTES - CHECKSUM_BYTES) &&
           header->wave.seam_frames == 0 && header->pre_skip <= EAR_PRE_SKIP_MAX &&
           header->packet_bytes >= 1 &&
           header->packet_bytes <= CHANNEL_PACKET_BYTES_MAX * header->wave.channels;
}

uint32_t ear_stream_packet_count(const ear_stream_header *header) {
    uint32_t decoded_frames = header->pre_skip + header->wave.frames;
    return EAR_BRIDGE_PACKETS + (decoded_frames + EAR_PACKET_FRAMES - 1) / EAR_PACKET_FRAMES;
}

uint64_t ear_stream_body_end(const ear_stream_header *header) {
    ear_stream_chunk last = ear_stream_chunk_of(header, ear_stream_packet_count(header) - 1);
    return last.offset + last.bytes;
}

uint64_t ear_stream_size(const ear_stream_header *header) {
    return ear_stream_body_end(header) +
           (header->cue_bytes ? header->cue_bytes + CHECKSUM_BYTES : 0);
}

void ear_stream_encode_cues(ear_buffer *out, const ear_stream_header *header) {
    if (header->cue_bytes == 0)
        return;
    ear_put_bytes(out, header->wave.cues, header->cue_bytes);
    ear_put_u32(out, ear_crc32(header->checksum, header->wave.cues, header->cue_bytes));
}

ear_result ear_stream_read_cues(const ear_allocator *allocator, ear_stream_header *header,
                                ear_blob *blob, uint8_t **kept) {
    *kept = NULL;
    if (header->cue_bytes == 0)
        return EAR_OK;
    size_t size = (size_t)header->cue_bytes + CHECKSUM_BYTES;
    *kept = ear_alloc(allocator, size, 1);
    if (!*kept)
        return EAR_ERROR_MEMORY;
    if (!blob->read(blob, ear_stream_body_end(header), *kept, size))
        return EAR_ERROR_IO;
    ear_cursor stored = {.data = *kept, .size = size, .offset = header->cue_bytes};
    ear_wave wave = header->wave;
    wave.cues = *kept;
    wave.cue_bytes = header->cue_bytes;
    if (ear_get_u32(&stored) != ear_crc32(header->checksum, wave.cues, wave.cue_bytes) ||
        !ear_wave_cues_are_valid(&wave))
        return EAR_ERROR_FORMAT;
    header->wave = wave;
    return EAR_OK;
}

static uint32_t packets_per_chunk(const ear_stream_header *header) {
    uint32_t fitting = CHUNK_BYTES_WANTED / header->packet_bytes;
    return EAR_CLAMP(fitting, EAR_BRIDGE_PACKETS, CHUNK_PACKETS_MAX);
}

ear_stream_chunk ear_stream_chunk_of(const ear_stream_header *header, uint32_t packet) {
    ear_stream_chunk chunk = {.packets = EAR_BRIDGE_PACKETS};
    uint64_t chunks_before = 0;
    if (packet >= EAR_BRIDGE_PACKETS) {
        uint32_t full = packets_per_chunk(header);
        uint32_t in_body = (packet - EAR_BRIDGE_PACKETS) / full;
        chunk.first_packet = EAR_BRIDGE_PACKETS + in_body * full;
        chunk.packets = EAR_MIN(full, ear_stream_packet_count(header) - chunk.first_packet);
        chunks_before = 1 + (uint64_t)in_body;
    }
    chunk.offset = EAR_STREAM_HEADER_BYTES + (uint64_t)chunk.first_packet * header->packet_bytes +
                   chunks_before * CHECKSUM_BYTES;
    chunk.bytes = (size_t)chunk.packets * header->packet_bytes + CHECKSUM_BYTES;
    return chunk;
}

size_t ear_stream_chunk_bytes_max(const ear_stream_header *header) {
    return (size_t)packets_per_chunk(header) * header->packet_bytes + CHECKSUM_BYTES;
}

// The seed makes a whole chunk from another place, or another stream, count as damage.
static uint32_t checksum_of(const ear_stream_header *header, ear_stream_chunk chunk,
                            const uint8_t *bytes) {
    return ear_crc32(header->checksum ^ chunk.first_packet, bytes, chunk.bytes - CHECKSUM_BYTES);
}

void ear_stream_seal_chunk(const ear_stream_header *header, ear_stream_chunk chunk,
                           uint8_t *bytes) {
    uint32_t checksum = checksum_of(header, chunk, bytes);
    for (size_t i = 0; i < CHECKSUM_BYTES; i++)
        bytes[chunk.bytes - CHECKSUM_BYTES + i] = (uint8_t)(checksum >> 8 * i);
}

bool ear_stream_chunk_is_intact(const ear_stream_header *header, ear_stream_chunk chunk,
                                const uint8_t *bytes) {
    ear_cursor stored = {.data = bytes + chunk.bytes - CHECKSUM_BYTES, .size = CHECKSUM_BYTES};
    return ear_get_u32(&stored) == checksum_of(header, chunk, bytes);
}

// The first channel for that speaker, or the count of channels.
static uint32_t channel_for(const ear_wave *wave, ear_speaker speaker) {
    uint32_t channel = 0;
    while (channel < wave->channels && wave->speakers[channel] != speaker)
        channel++;
    return channel;
}

ear_stream_coupling ear_stream_coupling_of(const ear_wave *wave) {
    static const ear_speaker pairs[][2] = {
        {EAR_SPEAKER_LEFT, EAR_SPEAKER_RIGHT},
        {EAR_SPEAKER_BACK_LEFT, EAR_SPEAKER_BACK_RIGHT},
        {EAR_SPEAKER_SIDE_LEFT, EAR_SPEAKER_SIDE_RIGHT},
    };
    ear_stream_coupling coupling = {0};
    bool is_paired[EAR_CHANNELS_MAX] = {0};
    uint8_t next = 0;
    // Four channels may be AmbiX, which only a sound's document knows. Stereo coding keeps the
    // levels of a pair's treble but not its signs, and would turn directions round.
    bool may_pair = wave->channels != 4;
    for (size_t i = 0; may_pair && i < EAR_COUNT(pairs); i++) {
        uint32_t left = channel_for(wave, pairs[i][0]), right = channel_for(wave, pairs[i][1]);
        if (left == wave->channels || right == wave->channels)
            continue;
        coupling.mapping[left] = next++;
        coupling.mapping[right] = next++;
        is_paired[left] = is_paired[right] = true;
        coupling.pairs++;
    }
    for (uint32_t channel = 0; channel < wave->channels; channel++)
        if (!is_paired[channel])
            coupling.mapping[channel] = next++;
    coupling.streams = (int)wave->channels - coupling.pairs;
    return coupling;
}
