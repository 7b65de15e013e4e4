// The reverb's impulse response, measured as a room's would be.
#include "support/effects.h"

static test_audio response(float decay, float damping) {
    ear_effect_spec spec = ear_effect_spec_defaults(EAR_EFFECT_REVERB);
    spec.decay = decay;
    spec.damping = damping;
    spec.predelay = 0;
    return effect_apply(spec, effect_click((size_t)((decay + 0.2) * SECOND), 2, 0));
}

// Two band-passes in series, together about an octave wide.
static test_audio octave(test_audio in, double hertz) {
    test_audio out = audio_silence(in.frames, 2, in.rate);
    memcpy(out.samples, in.samples, 2 * in.frames * sizeof(float));
    double w = 2 * EAR_PI * hertz / SECOND, alpha = sin(w) / 2, pull = 2 * cos(w);
    for (size_t pass = 0; pass < 4; pass++) {
        double last = 0, before = 0;
        for (size_t i = pass % 2; i < 2 * in.frames; i += 2) {
            double inner =
                (out.samples[i] + 1e-20 + pull * last - (1 - alpha) * before) / (1 + alpha);
            out.samples[i] = (float)(alpha * (inner - before));
            before = last;
            last = inner;
        }
    }
    return out;
}

static double energy(test_audio audio) {
    return pow(audio_rms(audio), 2) * (double)audio.frames * audio.channels;
}

// Schroeder's backward integral, and a least-squares line through it from -5 to -35 dB.
static double t30(test_audio audio) {
    double total = energy(audio), left = 0, n = 0, x = 0, y = 0, xx = 0, xy = 0;
    for (size_t i = 2 * audio.frames; i-- > 0;) {
        left += (double)audio.samples[i] * audio.samples[i];
        if (i % 32 || left < total * from_db(-70) || left > total * from_db(-10))
            continue;
        double seconds = (double)i / 2 / SECOND, db = 10 * log10(left / total);
        n += 1;
        x += seconds;
        y += db;
        xx += seconds * seconds;
        xy += seconds * db;
    }
    return -60 * (n * xx - x * x) / (n * xy - x * y);
}

static void decay_is_t60_and_energy_is_kept(void **state) {
    (void)state;
    static const float decays[] = {0.2F, 0.25F, 0.3F, 0.4F, 0.5F, 0.7F, 1, 1.5F, 4, 20};
    double worst = 0, worst_db = 0;
    for (size_t d = 0; d < EAR_COUNT(decays); d++)
        for (int damped = 0; damped < 2; damped++) {
            test_audio out = response(decays[d], damped ? 0.3F : 0);
            test_audio middle = octave(out, 1000);
            double times[] = {t30(out), t30(octave(out, 500)), t30(middle)};
            for (size_t i = 0; i < EAR_COUNT(times); i++)
                worst = fmax(worst, fabs(times[i] / decays[d] - 1));
            double middle_db =
                10 * log10(energy(middle) / energy(octave(effect_click(4096, 2, 0), 1000)));
            worst_db = fmax(worst_db, fabs(middle_db));
            assert_between(10 * log10(energy(out)), damped ? -2 : -0.5, 0.5);
        }
    print_message("reverb: decay within %.1f%%, energy at 1 kHz within %.2f dB\n", 100 * worst,
                  worst_db);
    assert_below(worst, 0.1);
    assert_below(worst_db, 1);
}

static void damping_shortens_the_top(void **state) {
    (void)state;
    double last = INFINITY;
    for (int step = 0; step <= 3; step++) {
        test_audio out = response(1.5F, (float)step / 3);
        double top = t30(octave(out, 12000));
        print_message("reverb: damping %.2f gives %.2f s at 12 kHz\n", step / 3.0, top);
        assert_below(top, 0.9 * last);
        assert_near(t30(octave(out, 500)), 1.5, 0.15);
        last = top;
    }
}

static void the_first_sound_comes_at_the_predelay(void **state) {
    (void)state;
    static const size_t predelays[] = {0, 1, 480, 4321, SECOND};
    for (size_t p = 0; p < EAR_COUNT(predelays); p++)
        for (int side = 0; side < 2; side++) {
            ear_effect_spec spec = ear_effect_spec_defaults(EAR_EFFECT_REVERB);
            spec.predelay = (float)predelays[p] / SECOND;
            test_audio out = effect_apply(spec, effect_click(SECOND + 1000, 2, side));
            assert_int_equal(audio_onset(out), predelays[p]);
        }
}

// The share of samples beyond one deviation, over that of Gaussian noise.
static double echo_density(test_audio window) {
    double deviation = audio_rms(window), beyond = 0;
    for (size_t i = 0; i < window.frames; i++)
        beyond += fabsf(window.samples[i]) > deviation;
    return beyond / (double)window.frames / erfc(EAR_SQRT_HALF);
}

static void it_is_dense_flat_and_wide(void **state) {
    (void)state;
    ear_effect_spec spec = ear_effect_spec_defaults(EAR_EFFECT_REVERB);
    spec.predelay = spec.damping = 0;
    test_audio click = effect_spread(audio_constant(1, 1), 2, 2 * SECOND);
    test_audio out = effect_apply(spec, click);
    test_audio left = audio_channel(out, 0), right = audio_channel(out, 1);
    double density = 1, colour_db = 0, likeness = 0;
    for (size_t at = SECOND / 20; at < SECOND; at += 960)
        density = fmin(density, echo_density(audio_slice(left, at, 960)));
    for (int hertz = 125; hertz <= 16000; hertz *= 2)
        colour_db = fmax(
            colour_db, fabs(10 * log10(energy(octave(out, hertz)) / energy(octave(click, hertz)))));
    for (size_t lag = 0; lag <= 96; lag++) {
        double sum = 0;
        for (size_t i = 48; i < SECOND; i++)
            sum += (double)left.samples[i] * right.samples[i + lag - 48];
        likeness = fmax(likeness, fabs(sum) / sqrt(energy(left) * energy(right)));
    }
    print_message(
        "reverb: echo density %.2f from 50 ms, octaves within %.2f dB, correlation %.3f\n", density,
        colour_db, likeness);
    assert_above(density, 0.8);
    assert_below(colour_db, 1.5);
    assert_below(likeness, 0.1);
    assert_near(to_db(audio_rms(left) / audio_rms(right)), 0, 0.5);
}

static void a_ringing_tail_takes_on_a_new_decay(void **state) {
    (void)state;
    ear_effect_spec spec = ear_effect_spec_defaults(EAR_EFFECT_REVERB);
    spec.damping = 0;
    ear_effect *effect = effect_start(spec, effect_setup(2));
    test_audio before = effect_run(effect, effect_click(40 * EAR_BLOCK, 2, 0), NULL);
    spec.decay = 4;
    ear_effect_tune(effect, &spec, false);
    test_audio after = effect_run(effect, audio_silence(4 * SECOND, 2, EAR_SAMPLE_RATE), NULL);
    assert_near(t30(after), 4, 0.2);
    assert_near(to_db(audio_rms(audio_slice(after, 0, 1024)) /
                      audio_rms(audio_slice(before, before.frames - 1024, 1024))),
                0, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(decay_is_t60_and_energy_is_kept),       TEST(damping_shortens_the_top),
        TEST(the_first_sound_comes_at_the_predelay), TEST(it_is_dense_flat_and_wide),
        TEST(a_ringing_tail_takes_on_a_new_decay),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
