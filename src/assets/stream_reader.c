#include "assets/stream_reader.h"

#include "base/maths.h"
#include "base/memory.h"

#include <string.h>

enum {
    // Each packet halves the error in the band levels of a decoder that starts in mid-stream.
    PRE_ROLL_PACKETS = 12,
    RECOVERY_PACKETS = 6,
};

static bool read_header(ear_stream_header *header, ear_blob *blob, const char *place,
                        const char *name, ear_report *report) {
    uint8_t bytes[EAR_STREAM_HEADER_BYTES] = {0};
    if (!ear_has_opus())
        return EAR_FAIL(report, EAR_ERROR_UNSUPPORTED, EAR_IN_FILE(place),
                        "the stream '%s' cannot play: this build has no Opus (EARSHOT_OPUS is off)",
                        name);
    if (blob->size >= sizeof bytes && !blob->read(blob, 0, bytes, sizeof bytes))
        return EAR_FAIL(report, EAR_ERROR_IO, EAR_IN_FILE(place), "cannot read the stream '%s'",
                        name);
    return (ear_stream_decode_header(header, bytes) && ear_stream_size(header) == blob->size) ||
           EAR_FAIL(report, EAR_ERROR_FORMAT, EAR_IN_FILE(place), "the stream '%s' is damaged",
                    name);
}

ear_stream_asset *ear_stream_asset_open(const ear_allocator *allocator, ear_blob *blob,
                                        const char *place, const char *name, ear_wave *wave,
                                        ear_report *report) {
    ear_stream_header header;
    if (!read_header(&header, blob, place, name, report))
        return NULL;
    ear_stream_asset *asset = ear_alloc(allocator, 1, sizeof *asset);
    if (asset)
        *asset = (ear_stream_asset){.allocator = allocator,
                                    .blob = blob,
                                    .place = ear_copy_text(allocator, place),
                                    .name = ear_copy_text(allocator, name),
                                    .header = header};
    if (!asset || !asset->place || !asset->name) {
        ear_stream_asset_close(asset);
        (void)EAR_FAIL_MEMORY(report);
        return NULL;
    }
    ear_result result = ear_stream_read_cues(allocator, &asset->header, blob, &asset->cues);
    if (result != EAR_OK) {
        ear_stream_asset_close(asset);
        ear_report_error(report, result, EAR_IN_FILE(place),
                         "cannot read the cue points of the stream '%s': %s", name,
                         ear_result_name(result));
        return NULL;
    }
    *wave = asset->header.wave;
    return asset;
}

void ear_stream_asset_close(ear_stream_asset *asset) {
    if (!asset)
        return;
    ear_free(asset->allocator, asset->cues);
    ear_free(asset->allocator, asset->place);
    ear_free(asset->allocator, asset->name);
    ear_free(asset->allocator, asset);
}

bool ear_stream_reader_open(ear_stream_reader *reader, const ear_stream_asset *asset) {
    const ear_wave *wave = &asset->header.wave;
    *reader = (ear_stream_reader){
        .asset = asset,
        .decoder = ear_opus_decoder_create(asset->allocator, wave),
        .chunk_bytes = ear_alloc(asset->allocator, 1, ear_stream_chunk_bytes_max(&asset->header)),
        .decoded = ear_alloc(asset->allocator, EAR_PACKET_FRAMES, wave->channels * sizeof(float)),
    };
    return reader->decoder && reader->chunk_bytes && reader->decoded;
}

void ear_stream_reader_close(ear_stream_reader *reader) {
    ear_free(reader->asset->allocator, reader->decoder);
    ear_free(reader->asset->allocator, reader->chunk_bytes);
    ear_free(reader->asset->allocator, reader->decoded);
}

static void report_once(ear_stream_reader *reader, ear_result code, const char *fault,
                        ear_report *report) {
    if (reader->has_reported)
        return;
    reader->has_reported = true;
    uint32_t packets_in = EAR_MAX(reader->next_packet, EAR_BRIDGE_PACKETS) - EAR_BRIDGE_PACKETS;
    ear_report_error(report, code, EAR_IN_FILE(reader->asset->place), "the stream '%s' %s at %u s",
                     reader->asset->name, fault,
                     packets_in / (EAR_SAMPLE_RATE / EAR_PACKET_FRAMES));
}

static bool load_chunk(ear_stream_reader *reader, ear_report *report) {
    const ear_stream_asset *asset = reader->asset;
    if (reader->next_packet - reader->chunk.first_packet < reader->chunk.packets)
        return true;
    ear_stream_chunk chunk = ear_stream_chunk_of(&asset->header, reader->next_packet);
    reader->chunk.packets = 0;
    if (!asset->blob->read(asset->blob, chunk.offset, reader->chunk_bytes, chunk.bytes)) {
        report_once(reader, EAR_ERROR_IO, "cannot be read", report);
        return false;
    }
    reader->chunk = chunk;
    reader->chunk_is_intact =
        ear_stream_chunk_is_intact(&asset->header, chunk, reader->chunk_bytes);
    return true;
}

static void ramp_decoded(ear_stream_reader *reader, float from, float to) {
    size_t channels = reader->asset->header.wave.channels;
    for (size_t i = 0; i < EAR_PACKET_FRAMES; i++)
        for (size_t channel = 0; channel < channels; channel++)
            reader->decoded[i * channels + channel] *=
                from + (to - from) * (float)i / EAR_PACKET_FRAMES;
}

// Damage fades out on a made-up packet, and the sound fades back in once the decoder has settled.
static void conceal(ear_stream_reader *reader) {
    bool fades =
        reader->muted_packets == 0 && ear_opus_decode(reader->decoder, NULL, 0, reader->decoded);
    ramp_decoded(reader, fades ? 1 : 0, 0);
    ear_opus_decoder_reset(reader->decoder);
    reader->muted_packets = RECOVERY_PACKETS;
}

static bool decode_next(ear_stream_reader *reader, ear_report *report) {
    if (!load_chunk(reader, report))
        return false;
    uint32_t size = reader->asset->header.packet_bytes;
    const uint8_t *packet =
        reader->chunk_bytes + (size_t)(reader->next_packet - reader->chunk.first_packet) * size;
    if (!reader->chunk_is_intact ||
        !ear_opus_decode(reader->decoder, packet, size, reader->decoded)) {
        report_once(reader, EAR_ERROR_FORMAT, "is damaged", report);
        conceal(reader);
    } else if (reader->muted_packets > 0) {
        reader->muted_packets--;
        ramp_decoded(reader, 0, reader->muted_packets == 0 ? 1 : 0);
    }
    reader->next_packet++;
    reader->has_decoded = true;
    return true;
}

static void restart_at(ear_stream_reader *reader, uint32_t packet) {
    ear_opus_decoder_reset(reader->decoder);
    reader->next_packet = packet;
    reader->has_decoded = false;
    reader->muted_packets = 0;
}

// Frames counted in what the packets from `origin` on decode to.
static uint32_t read_frames(ear_stream_reader *reader, uint32_t origin, uint32_t first,
                            uint32_t count, float *out, ear_report *report) {
    size_t channels = reader->asset->header.wave.channels;
    uint32_t done = 0;
    while (done < count) {
        uint32_t packet = origin + (first + done) / EAR_PACKET_FRAMES;
        uint32_t within = (first + done) % EAR_PACKET_FRAMES;
        while (reader->next_packet <= packet)
            if (!decode_next(reader, report))
                return done;
        uint32_t frames = EAR_MIN(count - done, EAR_PACKET_FRAMES - within);
        memcpy(out + done * channels, reader->decoded + within * channels,
               frames * channels * sizeof *out);
        done += frames;
    }
    return done;
}

uint32_t ear_stream_read_body(ear_stream_reader *reader, uint32_t first, uint32_t count, float *out,
                              ear_report *report) {
    first += reader->asset->header.pre_skip;
    uint32_t packet = EAR_BRIDGE_PACKETS + first / EAR_PACKET_FRAMES;
    uint32_t run_up = packet - EAR_MIN(PRE_ROLL_PACKETS, packet - EAR_BRIDGE_PACKETS);
    bool has_passed = packet + (reader->has_decoded ? 1 : 0) < reader->next_packet;
    if (has_passed || reader->next_packet < run_up)
        restart_at(reader, run_up);
    return read_frames(reader, EAR_BRIDGE_PACKETS, first, count, out, report);
}

bool ear_stream_read_bridge(ear_stream_reader *reader, float *out, ear_report *report) {
    uint32_t lead = EAR_BRIDGE_PACKETS * EAR_PACKET_FRAMES - EAR_BRIDGE_FRAMES;
    restart_at(reader, 0);
    uint32_t frames = read_frames(reader, 0, lead, EAR_BRIDGE_FRAMES, out, report);
    restart_at(reader, EAR_BRIDGE_PACKETS); // the body does not follow on from it
    return frames == EAR_BRIDGE_FRAMES;
}
