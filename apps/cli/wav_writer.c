#include "cli/wav_writer.h"

#include "base/bytes.h"
#include "base/maths.h"

#include <math.h>
#include <string.h>

enum {
    TAG_PCM = 1,
    TAG_FLOAT = 3,
    TAG_EXTENSIBLE = 0xFFFE,
    HEADER_BYTES_MAX = 80,
    BATCH_SAMPLES = 2048,
};

// In place of a size, readers take this to mean "up to the end".
#define SIZE_UNKNOWN UINT32_MAX

static uint32_t sample_bytes(const cli_wav_writer *wav) {
    return wav->type == CLI_WAV_FLOAT ? 4 : 2;
}

static uint32_t frame_bytes(const cli_wav_writer *wav) {
    return sample_bytes(wav) * wav->channels;
}

// Other counts, such as the 16 of ambisonics, are not speakers.
static uint32_t speaker_mask(uint32_t channels) {
    enum {
        FRONT = 0x3,
        CENTRE = 0x4,
        LFE = 0x8,
        BACK = 0x30,
        BACK_CENTRE = 0x100,
        SIDE = 0x600
    };
    static const uint32_t masks[] = {
        [3] = FRONT | CENTRE,
        [4] = FRONT | BACK,
        [5] = FRONT | CENTRE | BACK,
        [6] = FRONT | CENTRE | LFE | BACK,
        [7] = FRONT | CENTRE | LFE | BACK_CENTRE | SIDE,
        [8] = FRONT | CENTRE | LFE | BACK | SIDE,
    };
    return channels <= 8 ? masks[channels] : 0;
}

static void put_format(ear_buffer *out, const cli_wav_writer *wav) {
    uint16_t tag = wav->type == CLI_WAV_FLOAT ? TAG_FLOAT : TAG_PCM;
    uint16_t bits = (uint16_t)(8 * sample_bytes(wav));
    bool extensible = wav->channels > 2;
    uint32_t plain_size = tag == TAG_PCM ? 16 : 18;
    ear_put_text(out, "fmt ");
    ear_put_u32(out, extensible ? 40 : plain_size);
    ear_put_u16(out, extensible ? TAG_EXTENSIBLE : tag);
    ear_put_u16(out, (uint16_t)wav->channels);
    ear_put_u32(out, wav->rate);
    ear_put_u32(out, wav->rate * frame_bytes(wav));
    ear_put_u16(out, (uint16_t)frame_bytes(wav));
    ear_put_u16(out, bits);
    if (extensible) {
        ear_put_u16(out, 22); // the bytes that follow
        ear_put_u16(out, bits);
        ear_put_u32(out, speaker_mask(wav->channels));
        ear_put_u32(out, tag); // as the GUID 0000000T-0000-0010-8000-00AA00389B71
        ear_put_bytes(out, "\x00\x00\x10\x00\x80\x00\x00\xAA\x00\x38\x9B\x71", 12);
    } else if (tag != TAG_PCM) {
        ear_put_u16(out, 0);
    }
}

static bool write_header(cli_wav_writer *wav, bool complete, ear_report *report) {
    ear_buffer chunks = {0};
    uint32_t data_bytes = (uint32_t)(wav->frames * frame_bytes(wav));
    put_format(&chunks, wav);
    if (wav->type != CLI_WAV_INT16) {
        ear_put_text(&chunks, "fact");
        ear_put_u32(&chunks, 4);
        ear_put_u32(&chunks, complete ? (uint32_t)wav->frames : SIZE_UNKNOWN);
    }
    ear_put_text(&chunks, "data");
    ear_put_u32(&chunks, complete ? data_bytes : SIZE_UNKNOWN);

    ear_buffer header = {0};
    ear_put_text(&header, "RIFF");
    ear_put_u32(&header, complete ? 4 + (uint32_t)chunks.size + data_bytes : SIZE_UNKNOWN);
    ear_put_text(&header, "WAVE");
    ear_put_bytes(&header, chunks.data, chunks.size);

    bool written;
    if (chunks.failed || header.failed)
        written = EAR_FAIL_MEMORY(report);
    else if (complete)
        written = ear_writer_write_at(wav->file, 0, header.data, header.size, report);
    else
        written = ear_writer_write(wav->file, header.data, header.size, report);
    ear_buffer_free(&chunks);
    ear_buffer_free(&header);
    return written;
}

bool cli_wav_open(cli_wav_writer *wav, const char *path, cli_wav_type type, uint32_t channels,
                  uint32_t rate, ear_report *report) {
    *wav = (cli_wav_writer){.path = path, .type = type, .channels = channels, .rate = rate};
    wav->streamed = ear_file_stat(path).kind == EAR_FILE_OTHER;
    wav->file = ear_writer_open(NULL, path, report);
    if (wav->file && write_header(wav, false, report))
        return true;
    ear_writer_abandon(wav->file);
    wav->file = NULL;
    return false;
}

static uint32_t encode(cli_wav_type type, float sample) {
    if (type == CLI_WAV_INT16)
        return isnan(sample) ? 0 : (uint32_t)ear_round(EAR_CLAMP(sample * 32768.0, -32768, 32767));
    uint32_t bits;
    memcpy(&bits, &sample, sizeof bits);
    return bits;
}

bool cli_wav_write(cli_wav_writer *wav, const float *samples, size_t frames, ear_report *report) {
    uint64_t frames_max = (UINT32_MAX - HEADER_BYTES_MAX) / frame_bytes(wav);
    if (!wav->streamed && wav->frames + frames > frames_max)
        return EAR_FAIL(report, EAR_ERROR_FULL, EAR_IN_FILE(wav->path),
                        "too long: a WAV file holds 4 GB, which is %llu seconds in this format",
                        (unsigned long long)(frames_max / wav->rate));
    size_t width = sample_bytes(wav);
    for (size_t left = frames * wav->channels; left > 0;) {
        // Four bytes are stored for each sample, and the next overwrites any that are too many.
        uint8_t bytes[BATCH_SAMPLES * 4];
        size_t count = EAR_MIN(left, BATCH_SAMPLES);
        for (size_t i = 0; i < count; i++) {
            uint32_t bits = encode(wav->type, *samples++);
            uint8_t little[4] = {(uint8_t)bits, (uint8_t)(bits >> 8), (uint8_t)(bits >> 16),
                                 (uint8_t)(bits >> 24)};
            memcpy(bytes + i * width, little, sizeof little);
        }
        if (!ear_writer_write(wav->file, bytes, count * width, report))
            return false;
        left -= count;
    }
    wav->frames += frames;
    return true;
}

bool cli_wav_finish(cli_wav_writer *wav, ear_report *report) {
    return wav->streamed ? ear_writer_flush(wav->file, report) : write_header(wav, true, report);
}
