// WAV, with its big-endian (RIFX) and 64-bit (RF64, BW64) forms.
#include "base/maths.h"
#include "cook/audio/chunks.h"

#include <sndfile.h>
#include <stdlib.h>

enum {
    TAG_PCM = 1,
    TAG_MS_ADPCM = 2,
    TAG_FLOAT = 3,
    TAG_ALAW = 6,
    TAG_ULAW = 7,
    TAG_IMA_ADPCM = 0x11,
    TAG_GSM = 0x31,
    TAG_MPEG = 0x50,
    TAG_MP3 = 0x55,
    TAG_EXTENSIBLE = 0xFFFE,
};

// The contents of the chunks that matter. One that is absent has a null pointer.
typedef struct wav_file {
    bool big_endian;
    ear_span format, data, fact, sizes64, sampler, cues, labels;
} wav_file;

static uint32_t field(const wav_file *wav, ear_span chunk, uint64_t offset, size_t width) {
    return (uint32_t)ear_span_number(chunk, offset, width, wav->big_endian);
}

// The size of the data chunk that `chunks` is at. It exceeds the file where that is truncated.
static uint64_t data_size(const wav_file *wav, ear_chunks chunks, uint64_t stated) {
    if (stated == UINT32_MAX && wav->sizes64.data)
        stated = ear_span_le(wav->sizes64, 8, 8);
    ear_chunks_skip(&chunks, 0);
    size_t left = chunks.rest.size;
    if (stated > left && (ear_is_streaming_size(stated) || stated >= INT64_MAX))
        return left;
    // A recorder that was never stopped leaves a size of zero in front of its samples.
    ear_chunk next;
    if (stated == 0 && !(ear_chunks_peek(&chunks, &next) && next.content.size == next.stated_size))
        return left;
    return stated;
}

static ear_span *place_for(wav_file *wav, const ear_chunk *chunk) {
    if (ear_chunk_is(chunk, "fmt "))
        return &wav->format;
    if (ear_chunk_is(chunk, "data"))
        return &wav->data;
    if (ear_chunk_is(chunk, "fact"))
        return &wav->fact;
    if (ear_chunk_is(chunk, "ds64"))
        return &wav->sizes64;
    if (ear_chunk_is(chunk, "smpl"))
        return &wav->sampler;
    if (ear_chunk_is(chunk, "cue "))
        return &wav->cues;
    if (ear_chunk_is(chunk, "LIST") && ear_span_has(chunk->content, 0, "adtl"))
        return &wav->labels;
    return NULL;
}

static void find_chunks(ear_scan *scan, wav_file *wav, ear_span file) {
    ear_chunks chunks = {ear_span_from(file, 12), wav->big_endian};
    for (ear_chunk chunk; ear_chunks_peek(&chunks, &chunk);) {
        if (ear_chunk_is(&chunk, "data")) {
            chunk.stated_size = data_size(wav, chunks, chunk.stated_size);
            chunk.content = ear_span_part(chunks.rest, 8, chunk.stated_size);
        }
        ear_span *place = place_for(wav, &chunk);
        if (place && !place->data) {
            *place = chunk.content;
            scan->truncated |= chunk.content.size < chunk.stated_size;
        }
        ear_chunks_skip(&chunks, chunk.stated_size);
    }
}

// 24 bits in four bytes belong in the high three, but some programs use the low three. Then the
// low byte is in use, and the high one is only ever zero or the sign.
static bool uses_low_24_bits(const wav_file *wav) {
    bool low_byte_used = false;
    for (size_t at = 0; at + 4 <= wav->data.size; at += 4) {
        uint32_t sample = field(wav, wav->data, at, 4);
        if (sample >> 24 != 0 && sample >> 23 != 0x1FF)
            return false;
        low_byte_used |= (sample & 0xFF) != 0;
    }
    return low_byte_used;
}

static int raw_encoding(uint32_t tag, uint32_t sample_bytes) {
    static const int integers[] = {SF_FORMAT_PCM_U8, SF_FORMAT_PCM_16, SF_FORMAT_PCM_24,
                                   SF_FORMAT_PCM_32};
    if (tag == TAG_PCM && sample_bytes >= 1 && sample_bytes <= EAR_COUNT(integers))
        return integers[sample_bytes - 1];
    if (tag == TAG_FLOAT && (sample_bytes == 4 || sample_bytes == 8))
        return sample_bytes == 4 ? SF_FORMAT_FLOAT : SF_FORMAT_DOUBLE;
    if ((tag == TAG_ALAW || tag == TAG_ULAW) && sample_bytes == 1)
        return tag == TAG_ALAW ? SF_FORMAT_ALAW : SF_FORMAT_ULAW;
    return 0;
}

static bool present_samples(ear_scan *scan, const wav_file *wav, uint32_t tag,
                            uint32_t valid_bits) {
    uint32_t channels = scan->source->signal.channels;
    uint32_t frame_bytes = field(wav, wav->format, 12, 2), bits = field(wav, wav->format, 14, 2);
    uint32_t sample_bytes = (bits + 7) / 8;
    // The frame size is often wrong, so it is believed only for three bytes kept in four.
    if (tag == TAG_PCM && sample_bytes == 3 && frame_bytes == 4 * channels)
        sample_bytes = 4;
    int encoding = raw_encoding(tag, sample_bytes);
    if (!encoding)
        return EAR_SCAN_FAIL(scan, "WAV encoding 0x%x with %u bits a sample is not supported", tag,
                             bits);
    scan->raw_format =
        SF_FORMAT_RAW | encoding | (wav->big_endian ? SF_ENDIAN_BIG : SF_ENDIAN_LITTLE);
    scan->low_24_bits = encoding == SF_FORMAT_PCM_32 && valid_bits == 24 && uses_low_24_bits(wav);
    scan->body = wav->data;
    return true;
}

static void put_header(ear_buffer *out, const wav_file *wav, const char *name, size_t size) {
    ear_put_bytes(out, name, 4);
    for (int i = 0; i < 4; i++)
        ear_put_u8(out, (uint8_t)(size >> 8 * (wav->big_endian ? 3 - i : i)));
}

// A codec needs its format chunk, so the decoder gets a tidy file of that and the data.
static void present_blocks(ear_scan *scan, const wav_file *wav, uint32_t tag) {
    size_t block_bytes = field(wav, wav->format, 12, 2);
    size_t format_bytes = wav->format.size + wav->format.size % 2;
    size_t data_bytes = wav->data.size;
    scan->body = wav->data;
    if (tag == TAG_MS_ADPCM || tag == TAG_IMA_ADPCM || tag == TAG_GSM) {
        scan->block_frames = field(wav, wav->format, 18, 2);
        scan->stated_frames = field(wav, wav->fact, 0, 4);
    }
    if ((tag == TAG_MS_ADPCM || tag == TAG_IMA_ADPCM) && block_bytes > 0) {
        // The decoder takes only whole blocks, so a short last one is filled and then trimmed.
        size_t channels = scan->source->signal.channels, spare = data_bytes % block_bytes;
        size_t missing = spare ? block_bytes - spare : 0;
        size_t group_bytes = tag == TAG_IMA_ADPCM && channels > 1 ? 4 * channels : channels;
        size_t missing_frames =
            (missing + group_bytes - 1) / group_bytes * group_bytes * 2 / channels;
        ear_put_zeros(&scan->tail, missing);
        data_bytes += missing;
        scan->filler_frames = (uint32_t)EAR_MIN(missing_frames, scan->block_frames);
    }
    put_header(&scan->head, wav, wav->big_endian ? "RIFX" : "RIFF", 20 + format_bytes + data_bytes);
    ear_put_bytes(&scan->head, "WAVE", 4);
    put_header(&scan->head, wav, "fmt ", format_bytes);
    ear_put_bytes(&scan->head, wav->format.data, wav->format.size);
    ear_put_zeros(&scan->head, wav->format.size % 2);
    put_header(&scan->head, wav, "data", data_bytes);
}

// An .amb file has the same channel counts as AmbiX, in another order and at other levels. Only
// the middle of its subformat's GUID tells it from plain PCM.
static bool is_furse_malham(const wav_file *wav) {
    return field(wav, wav->format, 28, 2) == 0x0721 && field(wav, wav->format, 30, 2) == 0x11D3;
}

static bool read_format(ear_scan *scan, const wav_file *wav) {
    uint32_t tag = field(wav, wav->format, 0, 2), valid_bits = field(wav, wav->format, 14, 2);
    if (!ear_scan_set_layout(scan, field(wav, wav->format, 4, 4), field(wav, wav->format, 2, 2)))
        return false;
    if (tag == TAG_EXTENSIBLE) {
        if (is_furse_malham(wav))
            return EAR_SCAN_FAIL(scan,
                                 "it is Furse-Malham B-format; convert it to AmbiX (ACN, SN3D)");
        valid_bits = field(wav, wav->format, 18, 2);
        ear_scan_set_channel_mask(scan, field(wav, wav->format, 20, 4));
        tag = field(wav, wav->format, 24, 4);
    }
    if (tag == TAG_PCM || tag == TAG_FLOAT || tag == TAG_ALAW || tag == TAG_ULAW)
        return present_samples(scan, wav, tag, valid_bits);
    if (tag == TAG_MP3 || tag == TAG_MPEG)
        return ear_scan_mp3(scan, wav->data);
    present_blocks(scan, wav, tag);
    return true;
}

static void read_loop(ear_scan *scan, const wav_file *wav) {
    enum {
        LOOP_PING_PONG = 1,
        LOOP_BACKWARD = 2
    };
    ear_span first = ear_span_from(wav->sampler, 36);
    uint32_t type = field(wav, first, 4, 4);
    if (field(wav, wav->sampler, 28, 4) == 0 || first.size < 16)
        return;
    scan->loop = (ear_stated_loop){
        .present = true,
        .not_forward = type == LOOP_PING_PONG || type == LOOP_BACKWARD,
        .has_end = true,
        .start = field(wav, first, 8, 4),
        .end = (uint64_t)field(wav, first, 12, 4) + 1, // the file names the last frame played
    };
}

static int compare_ids(const void *a, const void *b) {
    uint32_t first = ((const ear_cue_point *)a)->id, second = ((const ear_cue_point *)b)->id;
    return (first > second) - (first < second);
}

static bool read_cues(ear_scan *scan, const wav_file *wav) {
    enum {
        CUE_BYTES = 24
    };
    size_t count = field(wav, wav->cues, 0, 4);
    if (count == 0)
        return true;
    for (size_t at = 4; count > 0 && at + CUE_BYTES <= wav->cues.size; count--, at += CUE_BYTES)
        if (!ear_scan_add_cue(scan, field(wav, wav->cues, at, 4),
                              field(wav, wav->cues, at + 20, 4)))
            return false;
    ear_audio *source = scan->source;
    if (source->cues.count == 0 || !wav->labels.data)
        return true;
    qsort(source->cues.items, source->cues.count, sizeof(ear_cue_point), compare_ids);
    ear_chunks labels = {ear_span_from(wav->labels, 4), wav->big_endian};
    for (ear_chunk label; ear_chunks_next(&labels, &label);) {
        ear_cue_point key = {.id = field(wav, label.content, 0, 4)};
        ear_cue_point *cue =
            bsearch(&key, source->cues.items, source->cues.count, sizeof key, compare_ids);
        if (cue && ear_chunk_is(&label, "labl") &&
            !ear_scan_label_cue(scan, cue, ear_span_from(label.content, 4)))
            return false;
    }
    return true;
}

bool ear_scan_wav(ear_scan *scan, ear_span file) {
    scan->source->format = "WAV";
    wav_file wav = {.big_endian = ear_span_has(file, 0, "RIFX")};
    find_chunks(scan, &wav, file);
    if (!wav.data.data || wav.format.size < 16) {
        if (file.size < 12 || file.size - 8 < field(&wav, file, 4, 4))
            return ear_scan_fail_cut_short(scan);
        return EAR_SCAN_FAIL(scan, "the WAV file has no usable '%s' chunk",
                             wav.format.size < 16 ? "fmt" : "data");
    }
    read_loop(scan, &wav);
    return read_format(scan, &wav) && read_cues(scan, &wav);
}
