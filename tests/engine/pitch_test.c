// The resampler as a listener gets it, through the whole engine.
#include "support/rig.h"

enum {
    SETTLE = 256,
    MEASURED = 4096
};

static const double tone_level = 0.501187; // -6 dBFS

// One engine serves many tones, since making its tables takes longer than playing one.
static test_audio next_tone(test_rig *rig, double hertz, float pitch) {
    size_t frames = (size_t)(pitch * (MEASURED + 4 * SETTLE)) + 200;
    rig_add(rig, "tone", audio_sine(frames, hertz, tone_level, 48000));
    ear_play_options options = once();
    options.pitch = pitch;
    options.pan = -1;
    ear_stop_bus(rig->engine, "master", 0);
    rig_run_to(rig, rig->frames + SETTLE);
    rig_play(rig, "tone", options);
    rig->frames = 0;
    return audio_slice(rig_left(rig, 3 * SETTLE + MEASURED), (size_t)3 * SETTLE, MEASURED);
}

// Both sides of every change of filter, and a spread between.
static const float pitches[] = {0.5F,    0.55F,   0.61F,   0.7071F, 0.8349F, 0.8351F, 0.9F,
                                0.999F,  1.001F,  1.0799F, 1.0801F, 1.15F,   1.2199F, 1.2201F,
                                1.3333F, 1.4019F, 1.4021F, 1.5F,    1.5499F, 1.5501F, 1.68F,
                                1.7999F, 1.8001F, 1.9F,    2};

static void tones_are_clean_and_level_from_half_to_double(void **state) {
    (void)state;
    test_rig *rig = rig_open();
    double worst_noise = -200;
    double worst_level = 0;
    for (size_t p = 0; p < EAR_COUNT(pitches); p++) {
        for (int step = 0; step <= 8; step++) {
            double hertz = fmax(100, 15999 / fmax(pitches[p], 1) * step / 8);
            tone_fit fit = audio_fit_tone(next_tone(rig, hertz, pitches[p]), hertz * pitches[p]);
            worst_noise = fmax(worst_noise, to_db(fit.residue / (fit.amplitude * HALF_POWER)));
            worst_level = fmax(worst_level, fabs(to_db(fit.amplitude / tone_level)));
        }
    }
    print_message("distortion plus noise %.1f dB, level within %.2f dB\n", worst_noise,
                  worst_level);
    assert_below(worst_noise, -80);
    assert_below(worst_level, 0.5);
}

static double folded(double hertz) {
    hertz = fmod(hertz, 48000);
    return hertz > 24000 ? 48000 - hertz : hertz;
}

// Of the tone where it passes 24 kHz, and of its image, whichever land below 20 kHz.
static double worst_alias_db(test_rig *rig, float pitch, int tones) {
    double worst = -200;
    for (int step = 1; step <= tones; step++) {
        double hertz = 23700.0 * step / tones;
        test_audio out = next_tone(rig, hertz, pitch);
        double wanted = hertz * pitch;
        if (wanted > 28000)
            worst = fmax(worst, to_db(audio_rms(out) / (tone_level * HALF_POWER)));
        double image = folded((48000 - hertz) * pitch);
        if (wanted > 28000 || image >= 20000)
            continue;
        // The tone is taken out first, or it would leak into the measure of its image.
        worst = fmax(
            worst, to_db(audio_fit_tone(out, folded(wanted)).residue / (tone_level * HALF_POWER)));
    }
    return worst;
}

static void nothing_folds_back_into_hearing(void **state) {
    (void)state;
    test_rig *rig = rig_open();
    double worst = -200;
    for (size_t p = 0; p < EAR_COUNT(pitches); p++)
        worst = fmax(worst, worst_alias_db(rig, pitches[p], 24));
    print_message("aliases %.1f dB\n", worst);
    assert_below(worst, -70);
}

static void the_whole_range_of_pitch_is_usable(void **state) {
    (void)state;
    static const float extremes[] = {0.125F, 0.26F, 2.29F, 2.31F, 2.99F, 3.01F,
                                     4.19F,  4.21F, 5.79F, 5.81F, 6.91F, 8};
    test_rig *rig = rig_open();
    for (size_t p = 0; p < EAR_COUNT(extremes); p++) {
        double hertz = 15999 / fmax(extremes[p], 1);
        tone_fit fit = audio_fit_tone(next_tone(rig, hertz, extremes[p]), hertz * extremes[p]);
        assert_below(to_db(fit.residue / (fit.amplitude * HALF_POWER)), -75);
        assert_near(to_db(fit.amplitude / tone_level), 0, 0.5);
        assert_below(worst_alias_db(rig, extremes[p], 12), -70);
    }
}

// The phase of a tone under a linear glide has a closed form.
static double glide_error(double hertz, float from, float to) {
    enum {
        HOLD = 1000,
        GLIDE = 24000,
        TOTAL = 30000
    };
    test_rig *rig = rig_open();
    rig_add(rig, "tone", audio_sine(200000, hertz, 0.5, 48000));
    ear_play_options options = once();
    options.pitch = from;
    options.pan = -1;
    ear_voice voice = rig_play(rig, "tone", options);
    rig_run_to(rig, HOLD);
    ear_set_pitch(rig->engine, voice, to, 0.5F);
    test_audio out = rig_left(rig, TOTAL);
    double worst = 0;
    double position = 0;
    for (size_t i = 0; i < TOTAL; i++) {
        if (i > SETTLE)
            worst = fmax(worst,
                         fabs(out.samples[i] - 0.5 * sin(2 * EAR_PI * hertz * position / 48000)));
        position += from + ((double)to - from) * EAR_CLAMP(((double)i - HOLD) / GLIDE, 0, 1);
    }
    return worst;
}

static void a_glide_has_no_click_through_one_or_away_from_it(void **state) {
    (void)state;
    assert_below(glide_error(440, 0.8F, 1.25F), 0.002);
    assert_below(glide_error(440, 1, 2), 0.002);
    assert_below(glide_error(440, 1, 0.5F), 0.002);
    assert_below(glide_error(440, 1.5F, 1), 0.002);
    assert_below(glide_error(100, 0.125F, 8), 0.002);
}

// A copy passes 22 kHz and the filter does not, so a plain switch would cut the tone off short.
static void leaving_the_copy_fades_the_top_of_the_band(void **state) {
    (void)state;
    test_rig *rig = rig_open();
    rig_add(rig, "tone", audio_sine(48000, 23000, 0.5, 48000));
    ear_voice voice = rig_play(rig, "tone", once());
    rig_run_to(rig, 1000);
    ear_set_pitch(rig->engine, voice, 0.999F, EAR_DEFAULT_RAMP);
    test_audio out = rig_left(rig, 2000);
    double before = audio_rms(audio_slice(out, 976, 24));
    assert_above(audio_rms(audio_slice(out, 1000, 24)), 0.85 * before);
    assert_below(audio_rms(audio_slice(out, 1200, 24)), 0.3 * before);
}

static void pcm_at_another_rate_keeps_its_pitch_and_length(void **state) {
    (void)state;
    test_rig *rig = rig_open();
    rig_add(rig, "tone", audio_sine(22050, 1000, 0.5, 22050));
    ear_voice voice = rig_play(rig, "tone", once());
    tone_fit fit = audio_fit_tone(audio_slice(rig_left(rig, 50000), 1000, 40000), 1000);
    assert_near(fit.amplitude, 0.5 * HALF_POWER, 0.001);
    assert_below(to_db(fit.residue / fit.amplitude), -80);
    assert_between((double)rig_event(rig, EAR_EVENT_ENDED, voice, 0).frame, 48000, 48001);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(tones_are_clean_and_level_from_half_to_double),
        RIG_TEST(nothing_folds_back_into_hearing),
        RIG_TEST(the_whole_range_of_pitch_is_usable),
        RIG_TEST(a_glide_has_no_click_through_one_or_away_from_it),
        RIG_TEST(leaving_the_copy_fades_the_top_of_the_band),
        RIG_TEST(pcm_at_another_rate_keeps_its_pitch_and_length),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
