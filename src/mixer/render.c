// Mixes one voice over part of a block, with its gains, pan and pitch moving.
#include "mixer/state.h"

#include "base/maths.h"

// Below this a gain is nothing, so that no product with it can be denormal.
#define LEAST_GAIN 1e-18F

// ITU-R BS.775: centre and surrounds join their side at -3 dB, and the LFE is left out.
static const float to_stereo[EAR_SPEAKER_COUNT][2] = {
    [EAR_SPEAKER_LEFT] = {1, 0},
    [EAR_SPEAKER_RIGHT] = {0, 1},
    [EAR_SPEAKER_CENTRE] = {(float)EAR_SQRT_HALF, (float)EAR_SQRT_HALF},
    [EAR_SPEAKER_BACK_LEFT] = {(float)EAR_SQRT_HALF, 0},
    [EAR_SPEAKER_BACK_RIGHT] = {0, (float)EAR_SQRT_HALF},
    [EAR_SPEAKER_SIDE_LEFT] = {(float)EAR_SQRT_HALF, 0},
    [EAR_SPEAKER_SIDE_RIGHT] = {0, (float)EAR_SQRT_HALF},
    [EAR_SPEAKER_BACK_CENTRE] = {0.5F, 0.5F},
};

// A mono wave moves between the speakers at constant power. Of any other, the far side moves over
// to the near one in that way, so that panning loses none of it.
static void pan_gains(const ear_wave *wave, float pan, float (*gains)[EAR_LANES]) {
    double across = wave->channels == 1 ? (pan + 1.0) / 2 : EAR_MAX(pan, -pan);
    float stays = across == 0 ? 1 : (float)ear_cos_turns(across / 4);
    float moves = across == 0 ? 0 : (float)ear_sin_turns(across / 4);
    if (wave->channels == 1) {
        gains[0][0] = stays;
        gains[0][1] = moves;
        return;
    }
    size_t far_side = pan < 0;
    for (size_t channel = 0; channel < wave->channels; channel++) {
        const float *sides = to_stereo[wave->speakers[channel]];
        gains[channel][far_side] = sides[far_side] * stays;
        gains[channel][!far_side] = sides[!far_side] + sides[far_side] * moves;
    }
}

static float level_after(const ear_mixer_voice *voice, uint32_t frames) {
    double level = voice->source.wave->scale / 32768;
    for (size_t i = 0; i < EAR_FACTOR_COUNT; i++) {
        float factor = ear_ramp_after(&voice->factors[i], frames);
        level *= i == EAR_FACTOR_CROSSFADE && factor < 1 ? ear_sin_turns(factor / 4) : factor;
    }
    return level < LEAST_GAIN ? 0 : (float)level;
}

void ear_voice_gains(const ear_mixer_voice *voice, uint32_t frames_on, float (*gains)[EAR_LANES]) {
    float level = level_after(voice, frames_on);
    pan_gains(voice->source.wave, ear_ramp_after(&voice->pan, frames_on), gains);
    for (size_t channel = 0; channel < voice->source.wave->channels; channel++)
        for (size_t lane = 0; lane < EAR_LANES; lane++)
            gains[channel][lane] *= level;
}

static void resample(ear_mixer *mixer, const ear_mixer_voice *voice, uint32_t channel, bool old,
                     float *out, uint32_t frames) {
    ear_resampling job = {.bank = &mixer->sinc.banks[old ? voice->old_bank : voice->bank],
                          .fraction = (uint32_t)voice->position,
                          .step = voice->step,
                          .glide = voice->glide};
    uint64_t last = (job.fraction + ear_travel(job.step, job.glide, frames - 1)) >> 32;
    int64_t first =
        (int64_t)(voice->position >> 32) - (job.bank->taps / 2 - 1) + (old ? voice->old_shift : 0);
    job.window =
        ear_voice_window(voice, channel, first, (uint32_t)last + job.bank->taps, mixer->window);
    job.ahead = (uintptr_t)job.window;
    mixer->kernels->resample(out, &job, frames);
}

// The next frames of one channel, at the voice's pitch.
static float *read_channel(ear_mixer *mixer, const ear_mixer_voice *voice, uint32_t channel,
                           uint32_t frames) {
    float *out = mixer->scratch[EAR_BATCH];
    if (voice->bank == EAR_SINC_COPY) {
        int64_t first = (int64_t)(voice->position >> 32);
        mixer->kernels->convert(out, ear_voice_window(voice, channel, first, frames, mixer->window),
                                frames);
    } else {
        resample(mixer, voice, channel, false, out, frames);
    }
    if (!voice->bank_fade)
        return out;
    float *old = mixer->scratch[EAR_BATCH + 1];
    resample(mixer, voice, channel, true, old, frames);
    for (uint32_t i = 0; i < frames; i++)
        out[i] += (old[i] - out[i]) * ((float)(voice->bank_fade - i) / EAR_BANK_FADE);
    return out;
}

static const float *filtered_channel(ear_mixer *mixer, ear_mixer_voice *voice, uint32_t channel,
                                     uint32_t frames) {
    float *samples = read_channel(mixer, voice, channel, frames);
    for (size_t i = 0; i < EAR_COUNT(voice->filters); i++)
        if (!ear_cutoff_is_open(&voice->filters[i]))
            ear_cutoff_run(&voice->filters[i], &voice->filter_states[i][channel], samples, frames);
    return samples;
}

void ear_voice_render(ear_mixer *mixer, ear_mixer_voice *voice, uint32_t frames) {
    float from[EAR_CHANNELS_MAX][EAR_LANES];
    float to[EAR_CHANNELS_MAX][EAR_LANES];
    ear_voice_gains(voice, 0, from);
    ear_voice_gains(voice, frames, to);
    ear_lanes *lanes = &mixer->buses[voice->bus].lanes;
    for (uint32_t channel = 0; channel < voice->source.wave->channels; channel++) {
        const float *samples = NULL;
        for (size_t lane = 0; lane < EAR_LANES; lane++) {
            float gain = from[channel][lane];
            if (gain == 0 && to[channel][lane] == 0)
                continue;
            if (!samples)
                samples = filtered_channel(mixer, voice, channel, frames);
            mixer->kernels->mix_ramp(ear_lane_open(lanes, (uint32_t)lane) + voice->cursor, samples,
                                     gain, (to[channel][lane] - gain) / (float)frames, frames);
        }
    }
}
