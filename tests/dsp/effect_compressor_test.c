// The compressor's curve, times and distortion.
#include "support/effects.h"

static void a_steady_tone_follows_the_curve(void **state) {
    (void)state;
    static const double tones[] = {50, 63, 440, 997, 9001};
    static const float settings[][5] = {
        {-18, 3, 0.01F, 0.1F, 0},
        {-30, 1000, 0, 0, 12},
        {-40, 2, 0.5F, 0, -6},
        {-24, 8, 0, 60, 3},
    };
    double worst = 0, distortion = -200;
    for (size_t s = 0; s < EAR_COUNT(settings); s++)
        for (size_t t = 0; t < EAR_COUNT(tones); t++)
            for (int in_db = -48; in_db <= 6; in_db += 9) {
                ear_effect_spec spec = ear_effect_spec_defaults(EAR_EFFECT_COMPRESSOR);
                spec.threshold_db = settings[s][0];
                spec.ratio = settings[s][1];
                spec.attack = settings[s][2];
                spec.release = settings[s][3];
                spec.makeup_db = settings[s][4];
                ear_effect *effect = effect_start(spec, effect_setup(1));
                test_audio in =
                    audio_sine(150 * EAR_BLOCK, tones[t], from_db(in_db), EAR_SAMPLE_RATE);
                test_audio out = audio_slice(effect_run(effect, in, NULL), 30000, 8000);
                double over = fmax((double)in_db - spec.threshold_db, 0);
                double expected = in_db - over + over / spec.ratio + spec.makeup_db;
                worst = fmax(worst, fabs(to_db(audio_peak(out)) - expected));
                tone_fit fit = audio_fit_tone(out, tones[t]);
                // The samples of a high tone miss its peak by turns, and the gain drifts with them.
                if (tones[t] < 1000)
                    distortion = fmax(distortion, to_db(fit.residue * sqrt(2) / fit.amplitude));
                assert_near(to_db(ear_effect_gain(effect)), expected - in_db, 0.1);
            }
    print_message("compressor: within %.4f dB, distortion %.1f dB\n", worst, distortion);
    assert_below(worst, 0.1);
    assert_below(distortion, -70);
}

static double seconds_to_reach(test_audio in, test_audio out, size_t from, double gain_db) {
    for (size_t i = from; i < in.frames; i++)
        if (in.samples[i] != 0 &&
            fabs(to_db(fabsf(out.samples[i] / in.samples[i])) - gain_db) < 0.05)
            return (double)(i - from) / SECOND;
    return INFINITY;
}

static void attack_and_release_are_times_to_complete(void **state) {
    (void)state;
    static const float times[][2] = {{0.002F, 0.02F}, {0.01F, 0.1F}, {0.1F, 0.05F}, {0.8F, 1.5F}};
    double worst = 0;
    for (size_t t = 0; t < EAR_COUNT(times); t++)
        for (int loud_db = -12; loud_db <= 6; loud_db += 18) {
            ear_effect_spec spec = ear_effect_spec_defaults(EAR_EFFECT_COMPRESSOR);
            spec.attack = times[t][0];
            spec.release = times[t][1];
            const size_t rise = 5003, fall = rise + SECOND;
            test_audio in = audio_sine(3 * SECOND, 2000, from_db(-30), EAR_SAMPLE_RATE);
            for (size_t i = rise; i < fall; i++)
                in.samples[i] *= (float)from_db(loud_db + 30);
            test_audio out = effect_apply(spec, in);
            double attack = seconds_to_reach(in, out, rise, -(loud_db + 18) * 2.0 / 3);
            worst = fmax(worst, fabs(attack / spec.attack - 1));
            worst = fmax(worst, fabs(seconds_to_reach(in, out, fall, 0) / spec.release - 1));
        }
    print_message("compressor: times within %.1f%%\n", 100 * worst);
    assert_below(worst, 0.1);
}

static void it_goes_on_releasing_through_a_silence(void **state) {
    (void)state;
    ear_effect_spec spec = ear_effect_spec_defaults(EAR_EFFECT_COMPRESSOR);
    spec.release = 1;
    ear_effect *effect = effect_start(spec, effect_setup(1));
    effect_run(effect, audio_constant(20 * EAR_BLOCK, 1), NULL);
    effect_run(effect, audio_constant(SECOND / 2, 0), NULL);
    assert_near(to_db(effect_run(effect, audio_constant(1, 0.01F), NULL).samples[0] / 0.01), -6,
                0.3);
}

static void it_hears_the_speakers_and_w_and_turns_down_every_lane(void **state) {
    (void)state;
    for (size_t loud = 0; loud < EAR_LANES_MAX; loud++) {
        test_audio in = effect_spread(audio_constant(1024, 0.01F), EAR_LANES_MAX, 1024);
        for (size_t i = 0; i < in.frames; i++)
            in.samples[i * EAR_LANES_MAX + loud] = 1;
        test_audio out = effect_apply(ear_effect_spec_defaults(EAR_EFFECT_COMPRESSOR), in);
        for (size_t i = 1000 * EAR_LANES_MAX; i < 1001 * EAR_LANES_MAX; i++)
            assert_near(to_db(out.samples[i] / in.samples[i]), loud <= EAR_W_LANE ? -12 : 0, 0.01);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_steady_tone_follows_the_curve),
        TEST(attack_and_release_are_times_to_complete),
        TEST(it_goes_on_releasing_through_a_silence),
        TEST(it_hears_the_speakers_and_w_and_turns_down_every_lane),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
