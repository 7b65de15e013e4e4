#include "support/audio.h"

#include "base/random.h"

static size_t sample_count(test_audio audio) {
    return audio.frames * (size_t)audio.channels;
}

test_audio audio_silence(size_t frames, int channels, int rate) {
    return (test_audio){test_keep(frames * (size_t)channels, sizeof(float)), frames, channels,
                        rate};
}

test_audio audio_constant(size_t frames, float value) {
    test_audio audio = audio_silence(frames, 1, EAR_SAMPLE_RATE);
    for (size_t i = 0; i < frames; i++)
        audio.samples[i] = value;
    return audio;
}

test_audio audio_sine(size_t frames, double hertz, double peak, int rate) {
    test_audio audio = audio_silence(frames, 1, rate);
    for (size_t i = 0; i < frames; i++)
        audio.samples[i] = (float)(peak * sin(2 * EAR_PI * hertz * (double)i / rate));
    return audio;
}

test_audio audio_noise(size_t frames, int channels, double peak, uint64_t seed) {
    test_audio audio = audio_silence(frames, channels, EAR_SAMPLE_RATE);
    ear_random random = {seed};
    for (size_t i = 0; i < sample_count(audio); i++)
        audio.samples[i] = (float)(round(ear_random_between(&random, -peak, peak) * 32768) / 32768);
    return audio;
}

test_audio audio_slice(test_audio audio, size_t first, size_t frames) {
    assert_true(first + frames <= audio.frames);
    audio.samples += first * (size_t)audio.channels;
    audio.frames = frames;
    return audio;
}

test_audio audio_channel(test_audio audio, int channel) {
    test_audio mono = audio_silence(audio.frames, 1, audio.rate);
    for (size_t i = 0; i < audio.frames; i++)
        mono.samples[i] = audio.samples[i * (size_t)audio.channels + (size_t)channel];
    return mono;
}

double to_db(double gain) {
    return 20 * log10(gain);
}

double from_db(double db) {
    return pow(10, db / 20);
}

double audio_peak(test_audio audio) {
    double peak = 0;
    for (size_t i = 0; i < sample_count(audio); i++) {
        assert_true(isfinite(audio.samples[i]));
        peak = fmax(peak, fabsf(audio.samples[i]));
    }
    return peak;
}

double audio_rms(test_audio audio) {
    double sum = 0;
    for (size_t i = 0; i < sample_count(audio); i++)
        sum += (double)audio.samples[i] * audio.samples[i];
    return sqrt(sum / (double)sample_count(audio));
}

size_t audio_onset(test_audio audio) {
    size_t i = 0;
    while (i < sample_count(audio) && audio.samples[i] == 0)
        i++;
    return i / (size_t)audio.channels;
}

size_t audio_end(test_audio audio) {
    size_t i = sample_count(audio);
    while (i > 0 && audio.samples[i - 1] == 0)
        i--;
    return i > 0 ? (i - 1) / (size_t)audio.channels + 1 : audio.frames;
}

tone_fit audio_fit_tone(test_audio audio, double hertz) {
    double w = 2 * EAR_PI * hertz / audio.rate;
    double ss = 0, cc = 0, sc = 0, xs = 0, xc = 0, xx = 0;
    for (size_t i = 0; i < audio.frames; i++) {
        double x = audio.samples[i * (size_t)audio.channels];
        double s = sin(w * (double)i);
        double c = cos(w * (double)i);
        ss += s * s, cc += c * c, sc += s * c, xs += x * s, xc += x * c, xx += x * x;
    }
    double a = (xs * cc - xc * sc) / (ss * cc - sc * sc);
    double b = (xc * ss - xs * sc) / (ss * cc - sc * sc);
    return (tone_fit){hypot(a, b), sqrt(fabs(xx - a * xs - b * xc) / (double)audio.frames)};
}

double audio_roughness(test_audio audio) {
    size_t stride = (size_t)audio.channels;
    double worst = 0;
    for (size_t i = 2; i < audio.frames; i++) {
        const float *x = audio.samples + (i - 2) * stride;
        assert_true(isfinite(x[0]));
        worst = fmax(worst, fabs((double)x[0] - 2.0 * x[stride] + x[2 * stride]));
    }
    return worst;
}
