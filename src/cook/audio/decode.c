// From scanned bytes to floats, with libsndfile.
#include "base/maths.h"
#include "cook/audio/scan.h"

#include <sndfile.h>
#include <stdio.h>

enum {
    READ_FRAMES = 4096,
    // Room for this many samples per byte of the file is taken on trust. More must first decode.
    TRUSTED_SAMPLES_PER_BYTE = 16,
};

typedef struct memory_file {
    ear_span parts[3];
    sf_count_t size, position;
} memory_file;

static sf_count_t memory_size(void *user) {
    return ((memory_file *)user)->size;
}

static sf_count_t memory_tell(void *user) {
    return ((memory_file *)user)->position;
}

static sf_count_t memory_seek(sf_count_t offset, int whence, void *user) {
    memory_file *file = user;
    sf_count_t base = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? file->position : file->size;
    if (offset < -base || offset > SF_COUNT_MAX - base)
        return -1;
    return file->position = base + offset;
}

static sf_count_t memory_read(void *out, sf_count_t count, void *user) {
    memory_file *file = user;
    uint64_t skip = (uint64_t)file->position;
    sf_count_t done = 0;
    for (size_t i = 0; i < EAR_COUNT(file->parts) && done < count; i++) {
        ear_span part = ear_span_part(file->parts[i], skip, (uint64_t)(count - done));
        if (part.size > 0)
            memcpy((uint8_t *)out + done, part.data, part.size);
        done += (sf_count_t)part.size;
        skip -= EAR_MIN(skip, file->parts[i].size);
    }
    file->position += done;
    return done;
}

// Why an open failed is kept in a global that all threads share, so it is never asked for.
static SNDFILE *open_decoder(const ear_scan *scan, memory_file *file, SF_INFO *info) {
    const ear_signal *signal = &scan->source->signal;
    SF_VIRTUAL_IO io = {memory_size, memory_seek, memory_read, NULL, memory_tell};
    if (scan->raw_format)
        *info = (SF_INFO){.samplerate = (int)signal->rate,
                          .channels = (int)signal->channels,
                          .format = scan->raw_format};
    SNDFILE *decoder = sf_open_virtual(&io, SFM_READ, info, file);
    if (decoder && scan->is_opus && info->samplerate != (int)signal->rate) {
        int rate = (int)signal->rate;
        sf_command(decoder, SFC_SET_ORIGINAL_SAMPLERATE, &rate, sizeof rate);
        sf_command(decoder, SFC_GET_CURRENT_SF_INFO, info, sizeof *info);
    }
    if (decoder && (info->channels != (int)signal->channels ||
                    info->samplerate != (int)signal->rate || info->frames < 0)) {
        sf_close(decoder);
        return NULL;
    }
    return decoder;
}

static bool make_room(ear_audio *source, size_t frames) {
    ear_signal *signal = &source->signal;
    size_t frame_bytes = signal->channels * sizeof(float);
    float *grown = ear_alloc(source->allocator, frames, frame_bytes);
    if (!grown)
        return false;
    if (signal->frames > 0)
        memcpy(grown, signal->samples, signal->frames * frame_bytes);
    ear_free(source->allocator, signal->samples);
    signal->samples = grown;
    return true;
}

static bool read_frames(ear_scan *scan, SNDFILE *decoder, uint64_t claimed, uint64_t file_bytes) {
    ear_signal *signal = &scan->source->signal;
    // Neither the source nor the cooked wave may have more frames than a wave can.
    uint64_t most =
        (uint64_t)EAR_WAVE_FRAMES_MAX * EAR_MIN(signal->rate, EAR_SAMPLE_RATE) / EAR_SAMPLE_RATE;
    // Some files do not say how long they are, and must be decoded to find out.
    bool is_too_long = claimed > most && claimed == scan->stated_frames;
    uint64_t wanted = is_too_long ? 0 : EAR_MIN(claimed, most + 1);
    uint64_t trusted = file_bytes * TRUSTED_SAMPLES_PER_BYTE / signal->channels + READ_FRAMES;
    size_t capacity = 0;
    while (signal->frames < wanted) {
        if (signal->frames == capacity) {
            capacity = (size_t)EAR_MIN(wanted, EAR_MAX(trusted, (uint64_t)capacity * 4));
            if (!make_room(scan->source, capacity))
                return EAR_FAIL_MEMORY(scan->report);
        }
        size_t count = EAR_MIN(capacity - signal->frames, READ_FRAMES);
        sf_count_t read = sf_readf_float(
            decoder, signal->samples + signal->frames * signal->channels, (sf_count_t)count);
        scan->damaged |= sf_error(decoder) != SF_ERR_NO_ERROR;
        if (read <= 0)
            break;
        signal->frames += (size_t)read;
    }
    if (is_too_long || signal->frames > most)
        return EAR_SCAN_FAIL(scan, "it is too long: at %u Hz a wave may last %llu seconds",
                             signal->rate, (unsigned long long)(most / signal->rate));
    return true;
}

// Read as 32 bits, such a sample is 256 times too small, and positive unless its sign was extended.
static void raise_low_24_bits(ear_signal *signal) {
    for (size_t i = 0; i < signal->frames * signal->channels; i++) {
        float value = signal->samples[i] * 256;
        signal->samples[i] = value >= 1 ? value - 2 : value;
    }
}

static void settle_length(ear_scan *scan) {
    ear_signal *signal = &scan->source->signal;
    signal->frames -= EAR_MIN(signal->frames, scan->filler_frames);
    if (scan->stated_frames == 0)
        return;
    // With a block size the stated length is only a hint, as many programs get it wrong.
    if (scan->block_frames == 0)
        scan->truncated |= signal->frames < scan->stated_frames;
    else if (signal->frames > scan->stated_frames &&
             signal->frames - scan->stated_frames < scan->block_frames)
        signal->frames = (size_t)scan->stated_frames;
}

bool ear_decode_samples(ear_scan *scan) {
    if (scan->head.failed || scan->tail.failed)
        return EAR_FAIL_MEMORY(scan->report);
    if (scan->body.size + scan->tail.size == 0)
        return true;
    memory_file file = {
        .parts = {{scan->head.data, scan->head.size},
                  scan->body,
                  {scan->tail.data, scan->tail.size}},
        .size = (sf_count_t)(scan->head.size + scan->body.size + scan->tail.size),
    };
    SF_INFO info = {0};
    SNDFILE *decoder = open_decoder(scan, &file, &info);
    if (!decoder && scan->truncated)
        return ear_scan_fail_cut_short(scan);
    if (!decoder)
        return EAR_SCAN_FAIL(scan, "the %s file is damaged, or its encoding is not supported",
                             scan->source->format);
    bool ok = read_frames(scan, decoder, (uint64_t)info.frames, (uint64_t)file.size);
    sf_close(decoder);
    if (scan->low_24_bits)
        raise_low_24_bits(&scan->source->signal);
    settle_length(scan);
    return ok;
}
