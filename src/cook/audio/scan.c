#include "cook/audio/scan.h"

size_t ear_id3_size(ear_span bytes) {
    enum {
        HEADER = 10,
        HAS_FOOTER = 0x10
    };
    if (bytes.size < HEADER || !ear_span_has(bytes, 0, "ID3") || bytes.data[3] > 4)
        return 0;
    size_t size = 0;
    for (size_t i = 6; i < HEADER; i++)
        size = size << 7 | (bytes.data[i] & 0x7F);
    return size + (bytes.data[5] & HAS_FOOTER ? 2 * HEADER : HEADER);
}

// What a file that cannot be played really is, for the mistakes that people make.
static const char *describe_stranger(ear_span file) {
    static const struct {
        size_t offset;
        const char *signature, *description;
    } kinds[] = {
        {0, "version https://git-lfs", "a Git LFS pointer (run 'git lfs pull')"},
        {4, "ftyp", "an MP4 or M4A file"},
        {0, "\x1A\x45\xDF\xA3", "a WebM or Matroska file"},
        {0, "\x30\x26\xB2\x75", "a Windows Media file"},
        {0, "caff", "a Core Audio file"},
        {0, "riff", "a Wave64 file"},
        {0, "MThd", "a MIDI file"},
        {0, "\x89PNG", "a PNG image"},
        {0, "\xFF\xD8\xFF", "a JPEG image"},
        {0, "PK\x03\x04", "a ZIP archive"},
    };
    for (size_t i = 0; i < EAR_COUNT(kinds); i++)
        if (ear_span_has(file, kinds[i].offset, kinds[i].signature))
            return kinds[i].description;
    return NULL;
}

static ear_container identify(ear_span file) {
    bool is_riff = ear_span_has(file, 0, "RIFF") || ear_span_has(file, 0, "RIFX") ||
                   ear_span_has(file, 0, "RF64") || ear_span_has(file, 0, "BW64");
    if (is_riff)
        return file.size < 12 || ear_span_has(file, 8, "WAVE") ? EAR_CONTAINER_WAV
                                                               : EAR_CONTAINER_NONE;
    if (ear_span_has(file, 0, "FORM"))
        return file.size < 12 || ear_span_has(file, 8, "AIF") ? EAR_CONTAINER_AIFF
                                                              : EAR_CONTAINER_NONE;
    if (ear_span_has(file, 0, "fLaC"))
        return EAR_CONTAINER_FLAC;
    if (ear_span_has(file, 0, "OggS"))
        return EAR_CONTAINER_OGG;
    return !describe_stranger(file) && ear_looks_like_mp3(file) ? EAR_CONTAINER_MP3
                                                                : EAR_CONTAINER_NONE;
}

bool ear_scan_file(ear_scan *scan, ear_span file, ear_container *container) {
    if (file.size == 0)
        return EAR_SCAN_FAIL(scan, "the file is empty");
    // Taggers put ID3 in front of any format.
    while (ear_id3_size(file) > 0)
        file = ear_span_from(file, ear_id3_size(file));
    if (file.size == 0)
        return EAR_SCAN_FAIL(scan, "the file has an ID3 tag but no audio");
    *container = identify(file);
    switch (*container) {
    case EAR_CONTAINER_WAV:
        return ear_scan_wav(scan, file);
    case EAR_CONTAINER_AIFF:
        return ear_scan_aiff(scan, file);
    case EAR_CONTAINER_FLAC:
        return ear_scan_flac(scan, file);
    case EAR_CONTAINER_OGG:
        return ear_scan_ogg(scan, file);
    case EAR_CONTAINER_MP3:
        return ear_scan_mp3(scan, file);
    case EAR_CONTAINER_NONE:
        break;
    }
    const char *stranger = describe_stranger(file);
    return EAR_SCAN_FAIL(scan, "not WAV, AIFF, FLAC, Ogg Vorbis, Opus or MP3 audio%s%s",
                         stranger ? ": it is " : "", stranger ? stranger : "");
}

bool ear_scan_fail_cut_short(ear_scan *scan) {
    return EAR_SCAN_FAIL(scan, "the %s file is truncated before any audio that can be played",
                         scan->source->format);
}

bool ear_scan_set_layout(ear_scan *scan, uint64_t rate, uint64_t channels) {
    if (!ear_is_channel_count(channels))
        return EAR_SCAN_FAIL(scan, "it has %llu channels, and a wave may have %s",
                             (unsigned long long)channels, EAR_CHANNEL_COUNTS_TEXT);
    if (rate < EAR_SOURCE_RATE_MIN || rate > EAR_SOURCE_RATE_MAX)
        return EAR_SCAN_FAIL(scan, "its sample rate is %llu Hz, and must be from %d to %d",
                             (unsigned long long)rate, EAR_SOURCE_RATE_MIN, EAR_SOURCE_RATE_MAX);
    scan->source->signal.rate = (uint32_t)rate;
    scan->source->signal.channels = (uint32_t)channels;
    ear_default_speakers((uint32_t)channels, scan->source->speakers);
    return true;
}

void ear_scan_set_channel_mask(ear_scan *scan, uint64_t mask) {
    // By bit. A position that Earshot has no speaker for takes the nearest that it has.
    static const uint8_t by_bit[] = {
        EAR_SPEAKER_LEFT,        EAR_SPEAKER_RIGHT,       EAR_SPEAKER_CENTRE,
        EAR_SPEAKER_LFE,         EAR_SPEAKER_BACK_LEFT,   EAR_SPEAKER_BACK_RIGHT,
        EAR_SPEAKER_LEFT,        EAR_SPEAKER_RIGHT, // either side of the centre
        EAR_SPEAKER_BACK_CENTRE, EAR_SPEAKER_SIDE_LEFT,   EAR_SPEAKER_SIDE_RIGHT,
        EAR_SPEAKER_CENTRE, // overhead, as are the rest
        EAR_SPEAKER_LEFT,        EAR_SPEAKER_CENTRE,      EAR_SPEAKER_RIGHT,
        EAR_SPEAKER_BACK_LEFT,   EAR_SPEAKER_BACK_CENTRE, EAR_SPEAKER_BACK_RIGHT,
    };
    uint32_t channels = scan->source->signal.channels, found = 0;
    uint8_t speakers[EAR_CHANNELS_MAX] = {0};
    for (size_t bit = 0; bit < EAR_COUNT(by_bit) && found < channels; bit++)
        if (mask >> bit & 1)
            speakers[found++] = by_bit[bit];
    // Many programs mark mono as front left, and fill in a mask for AmbiX, and mean neither.
    if (found == channels && channels > 1 && channels <= EAR_SPEAKER_CHANNELS_MAX)
        memcpy(scan->source->speakers, speakers, sizeof speakers);
}

bool ear_scan_add_cue(ear_scan *scan, uint32_t id, uint64_t frame) {
    ear_cue_point cue = {.id = id, .frame = (size_t)frame};
    return EAR_ARRAY_PUSH(scan->source->allocator, scan->source->cues, cue) ||
           EAR_FAIL_MEMORY(scan->report);
}

static bool is_utf8(ear_span text) {
    for (size_t at = 0; at < text.size;) {
        uint8_t lead = text.data[at++];
        if (lead < 0x80)
            continue;
        if (lead < 0xC2 || lead > 0xF4)
            return false;
        for (int more = 1 + (lead >= 0xE0) + (lead >= 0xF0); more > 0; more--)
            if (at == text.size || (text.data[at++] & 0xC0) != 0x80)
                return false;
    }
    return true;
}

bool ear_scan_label_cue(ear_scan *scan, ear_cue_point *cue, ear_span text) {
    const uint8_t *terminator = memchr(text.data, 0, text.size);
    if (terminator)
        text.size = (size_t)(terminator - text.data);
    if (text.size == 0 || cue->label)
        return true;
    char *out = cue->label = ear_alloc(scan->source->allocator, text.size + 1, 2);
    if (!out)
        return EAR_FAIL_MEMORY(scan->report);
    // Labels name no encoding. What is not UTF-8 is taken as Latin-1.
    bool convert = !is_utf8(text);
    for (size_t i = 0; i < text.size; i++) {
        uint8_t byte = text.data[i];
        if (convert && byte >= 0x80) {
            *out++ = (char)(0xC0 | byte >> 6);
            byte &= 0xBF;
        }
        *out++ = (char)byte;
    }
    return true;
}
