#include "base/wav_header.h"

enum {
    TAG_PCM = 1,
    TAG_FLOAT = 3,
    TAG_EXTENSIBLE = 0xFFFE,
};

static uint32_t sample_bytes(const ear_wav_format *wav) {
    return wav->is_float ? 4 : 2;
}

static uint32_t frame_bytes(const ear_wav_format *wav) {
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

static void put_format(ear_buffer *out, const ear_wav_format *wav) {
    uint16_t tag = wav->is_float ? TAG_FLOAT : TAG_PCM;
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

void ear_put_wav_header(ear_buffer *out, const ear_wav_format *wav, uint32_t frames) {
    bool is_known = frames != EAR_WAV_UNKNOWN;
    uint32_t data_bytes = is_known ? frames * frame_bytes(wav) : EAR_WAV_UNKNOWN;
    ear_buffer chunks = {.allocator = out->allocator};
    put_format(&chunks, wav);
    if (wav->is_float) {
        ear_put_text(&chunks, "fact");
        ear_put_u32(&chunks, 4);
        ear_put_u32(&chunks, frames);
    }
    ear_put_text(&chunks, "data");
    ear_put_u32(&chunks, data_bytes);

    ear_put_text(out, "RIFF");
    ear_put_u32(out, is_known ? 4 + (uint32_t)chunks.size + data_bytes : EAR_WAV_UNKNOWN);
    ear_put_text(out, "WAVE");
    ear_put_bytes(out, chunks.data, chunks.size);
    out->failed |= chunks.failed;
    ear_buffer_free(&chunks);
}
