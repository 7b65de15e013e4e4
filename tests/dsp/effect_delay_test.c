// The delay against a sum of shifted copies.
#include "support/effects.h"

static void echoes_fall_on_their_frames(void **state) {
    (void)state;
    static const size_t delays[] = {48, 100, 255, 256, 257, 511, 1000, 12000, 30001};
    test_audio in = effect_spread(audio_noise(3000, 1, 0.5, 1), 1, 2 * SECOND);
    double worst = 0;
    for (size_t d = 0; d < EAR_COUNT(delays); d++) {
        ear_effect_spec spec = ear_effect_spec_defaults(EAR_EFFECT_DELAY);
        spec.time = (float)delays[d] / SECOND;
        spec.feedback = 0.6F;
        spec.wet = d % 2 ? 1 : 0.25F;
        test_audio out = effect_apply(spec, in);
        for (size_t i = 0; i < in.frames; i++) {
            double expected = (1 - spec.wet) * in.samples[i], gain = spec.wet;
            for (size_t back = delays[d]; back <= i && gain > 1e-9; back += delays[d]) {
                expected += gain * in.samples[i - back];
                gain *= spec.feedback;
            }
            worst = fmax(worst, fabs(out.samples[i] - expected));
        }
    }
    print_message("delay: within %.1f dBFS\n", to_db(worst));
    assert_below(to_db(worst), -100);
}

static void it_grows_within_its_room_and_brings_back_nothing_old(void **state) {
    (void)state;
    ear_effect_spec spec = ear_effect_spec_defaults(EAR_EFFECT_DELAY);
    spec.feedback = 0;
    ear_effect *effect = effect_start(spec, effect_setup(1));
    effect_run(effect, effect_spread(audio_noise(SECOND, 1, 0.5, 1), 1, 2 * SECOND), NULL);
    spec.time = 5;
    assert_false(ear_effect_can_become(effect, &spec));
    spec.time = 0.6F;
    assert_true(ear_effect_can_become(effect, &spec));
    ear_effect_tune(effect, &spec, false);
    test_audio out = effect_run(effect, effect_click(SECOND, 1, 0), NULL);
    assert_int_equal(audio_onset(out), 28800);
    assert_int_equal(audio_end(out), 28801);
    assert_near(out.samples[28800], 1, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(echoes_fall_on_their_frames),
        TEST(it_grows_within_its_room_and_brings_back_nothing_old),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
