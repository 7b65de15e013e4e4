// Convolution against a direct sum.
#include "support/effects.h"

// A burst in each side, a lone frame, and after the longest response has ended a burst again.
static test_audio bursts(size_t response_frames) {
    size_t again = response_frames + SECOND;
    test_audio in = audio_noise(2 * again + 1000, 2, 0.5, 5);
    for (size_t i = 0; i < in.frames; i++) {
        bool both = (i > 8000 && i < 8400) || i == 20001 || (i > again && i < again + 100);
        in.samples[2 * i] *= both || i < 300 ? 1.0F : 0.0F;
        in.samples[2 * i + 1] *= both ? 1.0F : 0.0F;
    }
    return in;
}

static double error_db(const ear_impulse *impulse, test_audio in) {
    ear_effect_setup setup = effect_setup(2);
    setup.impulse = impulse;
    test_audio out =
        effect_run(effect_start(ear_effect_spec_defaults(EAR_EFFECT_CONVOLUTION), setup), in, NULL);
    static const int paths[5][2][2] = {
        [1] = {{0, -1}, {-1, 0}}, [2] = {{0, -1}, {-1, 1}}, [4] = {{0, 1}, {2, 3}}};
    double error = 0, peak = 0;
    for (size_t to = 0; to < 2; to++) {
        double *sum = test_keep(in.frames + impulse->frames, sizeof *sum);
        for (size_t i = 0; i < 2 * in.frames; i++) {
            int channel = paths[impulse->channels][i % 2][to];
            if (channel < 0 || in.samples[i] == 0)
                continue;
            const float *response =
                (const float *)impulse->samples + (size_t)channel * impulse->frames;
            for (size_t k = 0; k < impulse->frames; k++)
                sum[i / 2 + k] += (double)in.samples[i] * response[k];
        }
        for (size_t i = 0; i < in.frames; i++) {
            error = fmax(error, fabs(out.samples[2 * i + to] - sum[i]));
            peak = fmax(peak, fabs(sum[i]));
        }
    }
    return to_db(error / peak);
}

static void it_matches_a_direct_sum(void **state) {
    (void)state;
    // On both sides of each change of layout.
    static const uint32_t lengths[] = {1, 256, 257, 7681, 15872, 15873, 19968, 19969, 100000};
    double worst = -200;
    for (size_t n = 0; n < EAR_COUNT(lengths); n++)
        for (uint32_t channels = 1; channels <= 4; channels *= 2)
            worst = fmax(worst, error_db(effect_impulse(lengths[n], channels), bursts(lengths[n])));
    print_message("convolution: within %.1f dB of the peak\n", worst);
    assert_below(worst, -110);
}

static void unbroken_input_matches_too(void **state) {
    (void)state;
    // A few taps in each stage give a direct sum that is short enough for a long input.
    static const size_t taps[] = {0, 255, 256, 7679, 7680, 11775, 11776, 40000, 59999};
    float *response = test_keep(60000, sizeof *response);
    for (size_t t = 0; t < EAR_COUNT(taps); t++)
        response[taps[t]] = 1 / (float)(t + 1);
    ear_effect_setup setup = effect_setup(2);
    setup.impulse = &(ear_impulse){60000, 1, response};
    test_audio in = audio_noise(4 * SECOND, 2, 0.5, 9);
    test_audio out =
        effect_run(effect_start(ear_effect_spec_defaults(EAR_EFFECT_CONVOLUTION), setup), in, NULL);
    for (size_t i = 0; i < 2 * in.frames; i++) {
        double sum = 0;
        for (size_t t = 0; t < EAR_COUNT(taps) && 2 * taps[t] <= i; t++)
            sum += (double)response[taps[t]] * in.samples[i - 2 * taps[t]];
        assert_near(out.samples[i], sum, 2e-6);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(it_matches_a_direct_sum),
        TEST(unbroken_input_matches_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
