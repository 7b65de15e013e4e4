#include "cook/audio/resample.h"

#include "base/maths.h"

#include <soxr.h>

enum {
    BLOCK_FRAMES = 8192, // bounds soxr's own buffers
    SILENCE_FRAMES = 128
};

size_t ear_resampled_frames(size_t frames, uint32_t rate) {
    return (size_t)(((uint64_t)frames * EAR_SAMPLE_RATE + rate / 2) / rate);
}

static size_t resampled_length(size_t frames, uint32_t rate) {
    return EAR_MAX(ear_resampled_frames(frames, rate), 1);
}

ear_loop ear_resampled_loop(const ear_signal *in, ear_loop loop) {
    size_t length = resampled_length(loop.end - loop.start, in->rate);
    size_t latest = resampled_length(in->frames, in->rate) - length;
    size_t start = EAR_MIN(ear_resampled_frames(loop.start, in->rate), latest);
    return (ear_loop){start, start + length};
}

// Silence follows the input for as long as it takes, so the length is ours and not soxr's.
static soxr_error_t fill(soxr_t resampler, ear_signal *out, const ear_signal *in) {
    static const float silence[SILENCE_FRAMES * EAR_CHANNELS_MAX];
    soxr_error_t error = NULL;
    for (size_t taken = 0, made = 0; !error && made < out->frames;) {
        bool ended = taken >= in->frames;
        size_t used = 0, got = 0;
        error = soxr_process(resampler, ended ? silence : in->samples + taken * in->channels,
                             ended ? SILENCE_FRAMES : EAR_MIN(in->frames - taken, BLOCK_FRAMES),
                             &used, out->samples + made * out->channels,
                             EAR_MIN(out->frames - made, BLOCK_FRAMES), &got);
        taken += used;
        made += got;
    }
    return error;
}

bool ear_resample_signal(ear_signal *out, const ear_allocator *allocator, const ear_signal *in,
                         ear_report *report) {
    *out = (ear_signal){.frames = resampled_length(in->frames, in->rate),
                        .rate = EAR_SAMPLE_RATE,
                        .channels = in->channels};
    out->samples = ear_alloc(allocator, out->frames, out->channels * sizeof(float));
    if (!out->samples)
        return EAR_FAIL_MEMORY(report);
    // 20 bits with linear phase. The precise clock keeps an odd rate in time over hours.
    soxr_quality_spec_t quality = soxr_quality_spec(SOXR_HQ, SOXR_HI_PREC_CLOCK);
    soxr_runtime_spec_t one_thread = soxr_runtime_spec(1);
    soxr_error_t error = NULL;
    soxr_t resampler =
        soxr_create(in->rate, EAR_SAMPLE_RATE, in->channels, &error, NULL, &quality, &one_thread);
    if (!error)
        error = fill(resampler, out, in);
    soxr_delete(resampler);
    if (!error)
        return true;
    ear_free(allocator, out->samples);
    *out = (ear_signal){0};
    return EAR_FAIL(report, EAR_ERROR_SYSTEM, EAR_NOWHERE, "cannot resample from %u Hz: %s",
                    in->rate, error);
}
