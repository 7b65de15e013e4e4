// Rendered samples, against the tools' own exports and against what each weight is defined to do.
#include "base/file.h"
#include "support.h"

#include <complex.h>
#include <glob.h>

#define TICK_RATE 352800.0
#define STEADY "sustain 0.7\ndecay 0\n" // 49,000 samples at one level

static void the_tools_own_exports_are_matched(void **state) {
    (void)state;
    const char *folder = test_shared_path("sfxr");
    if (!folder)
        skip();
    glob_t files;
    assert_int_equal(glob(test_text("%s/*/*", folder), 0, NULL, &files), 0);
    unsigned compared = 0, loaded = 0;
    double worst = 0;
    for (size_t i = 0; i < files.gl_pathc; i++) {
        const char *path = files.gl_pathv[i], *extension = strrchr(path, '.');
        if (strcmp(extension, ".wav") == 0 || strcmp(extension, ".tsv") == 0)
            continue;
        test_run run = test_shell("earshot sfx export '%s' -o out.wav", path);
        if (strstr(path, "broken")) {
            assert_contains(run.err, "broken.osfx:6: unknown wave");
            continue;
        }
        assert_string_equal(run.err, "");
        test_audio ours = audio_read("out.wav");
        assert_above(audio_peak(ours), 0.01);
        loaded++;
        const char *reference = test_text("%.*s.wav", (int)(extension - path), path);
        if (strcmp(extension, ".sfxj") == 0 || ear_file_stat(reference).kind == EAR_FILE_ABSENT)
            continue;
        worst = fmax(worst, 32768 * audio_difference(ours, audio_read(reference), 1));
        compared++;
    }
    globfree(&files);
    print_message("%u files load; %u references are matched within %g\n", loaded, compared, worst);
    assert_above(compared, 45);
    assert_below(worst, 1);
}

static double period_of(double weight) {
    return floor(100 / (weight * weight + 0.001));
}

static double next_noise(uint32_t *state) {
    *state ^= *state << 13;
    *state ^= *state >> 17;
    *state ^= *state << 5;
    return (*state >> 8) / 8388608.0 - 1;
}

// Each plain wave from its definition, in doubles, with the least high-pass and the whole envelope.
static void plain_waves_follow_their_definitions(void **state) {
    (void)state;
    static const char *const kinds[] = {"wave square", "wave saw",      "wave sine",
                                        "wave noise",  "wave triangle", "wave saw\ndialect jsfxr"};
    for (size_t kind = 0; kind < EAR_COUNT(kinds); kind++) {
        test_audio heard = export_of(sfx_of(test_text(
            "%s\nseed 7\nbaseFreq 0.5\nduty 0.5\nattack 0.125\nsustain 0.25\ndecay 0.1875\n"
            "punch 0.25\nsoundVolume 0.75\nmasterVolume 0.5",
            kinds[kind])));
        const int attack = 1562, sustain = 6250, decay = 3515, period = 398;
        assert_int_equal(heard.frames, attack + sustain + decay + 3);
        double noise[32], last = 0, passed = 0;
        uint32_t random = 7;
        for (int n = 1, tick = 0; n <= (int)heard.frames; n++) {
            double sum = 0;
            for (int end = tick + 8; tick < end; tick++) {
                int phase = (tick + 1) % period;
                for (int i = 0; (tick == 0 || phase == 0) && i < 32; i++)
                    noise[i] = next_noise(&random);
                double x = (double)phase / period;
                double values[] = {
                    x < 0.25 ? 0.5 : -0.5, 1 - 2 * x,
                    sin(2 * EAR_PI * x),   noise[32 * phase / period],
                    1 - fabs(4 * x - 2),   x < 0.25 ? 8 * x - 1 : 1 - (x - 0.25) / 0.375};
                sum += passed = (passed + values[kind] - last) * (1 - 1e-5);
                last = values[kind];
            }
            double held = n - attack - 1, fallen = held - sustain - 1;
            double level = held < 0     ? (double)n / attack
                           : fallen < 0 ? 1 + 0.5 * (1 - held / sustain)
                                        : fmax(1 - fallen / decay, 0);
            assert_near(heard.samples[n - 1], 32000 * 0.15 * level * sum / 4, 1.5);
        }
    }
}

static void stages_of_no_length_have_one_silent_sample(void **state) {
    (void)state;
    test_audio heard = export_of(sfx_of("sustain 0\ndecay 0"));
    assert_int_equal(heard.frames, 3);
    assert_near(audio_peak(heard), 0, 0);
    assert_int_equal(export_of(sfx_of("attack 1\nsustain 1\ndecay 1")).frames, 300003);
    assert_int_equal(export_of(sfx_of("dialect jsfxr\nattack 2\nsustain 2")).frames, 12 * 44100);
    assert_int_equal(export_of(sfx_of("freqLimit 0.31")).frames, 1);
}

// Of a sine, by the upward crossings on either side of that sample.
static double hertz_at(test_audio audio, size_t at) {
    double crossings[2];
    for (int side = 0; side < 2; side++) {
        size_t i = at + (size_t)side;
        while (!(audio.samples[i - 1] < 0 && audio.samples[i] >= 0))
            i = side ? i + 1 : i - 1;
        crossings[side] = (double)i - audio.samples[i] / (audio.samples[i] - audio.samples[i - 1]);
    }
    return EAR_SFX_SAMPLE_RATE / (crossings[1] - crossings[0]);
}

static test_audio sine_with(const char *lines) {
    return export_of(sfx_of(test_text("wave sine\nbaseFreq 0.5\n" STEADY "%s", lines)));
}

static void pitch_slides_jumps_repeats_and_wobbles(void **state) {
    (void)state;
    const double base = TICK_RATE / period_of(0.5);
    assert_near(hertz_at(sine_with(""), 9000) / base, 1, 1e-3);
    assert_near(hertz_at(sine_with("freqRamp -0.2"), 9000) / base, exp(-9000 * 8e-5), 0.005);
    assert_near(hertz_at(sine_with("freqDeltaRamp 0.2"), 9000) / base, exp(8e-9 * 9000 * 9000 / 2),
                0.01);
    double to_limit = log((0.25 + 0.001) / (0.09 + 0.001)) / log(1 + 8e-5);
    assert_near((double)sine_with("freqRamp -0.2\nfreqLimit 0.3").frames, ceil(to_limit), 0);

    // The jump is due after 1,282 samples, and a repeat after every 5,032.
    const char *arpeggio = "arpSpeed 0.75\nrepeatSpeed 0.5\narpMod ";
    test_audio up = sine_with(test_text("%s0.5", arpeggio));
    assert_near(hertz_at(up, 1200) / base, 1, 0.003);
    assert_near(hertz_at(up, 1400) / base, 1 / 0.775, 0.005);
    assert_near(hertz_at(up, 5200) / base, 1, 0.003);
    assert_near(hertz_at(up, 6450) / base, 1 / 0.775, 0.005);
    assert_near(hertz_at(sine_with(test_text("%s-0.2", arpeggio)), 1500) / base, 1 / 1.4, 0.005);
    assert_near(hertz_at(sine_with(test_text("%s0.5\ndialect jsfxr", arpeggio)), 5200) / base,
                1 / 0.775, 0.005);
    assert_near(hertz_at(sine_with("arpSpeed 1\narpMod 0.5"), 9000) / base, 1, 1e-3);

    test_audio wobbling =
        sine_with("vibratoStrength 0.4\nvibratoSpeed 0.2"); // 0.0004 radians a sample
    assert_near(hertz_at(wobbling, 3927) / base, 1 / 1.2, 0.005);
    assert_near(hertz_at(wobbling, 11781) / base, 1 / 0.8, 0.005);
    assert_near(hertz_at(sine_with("dialect jsfxr\nvibratoStrength -0.4\nvibratoSpeed 0.2"), 3927) /
                    base,
                1, 1e-3);
}

static void the_duty_sweeps(void **state) {
    (void)state;
    test_audio heard = export_of(sfx_of("baseFreq 0.5\ndutyRamp 0.5\nhpfFreq 0.02\n" STEADY));
    double high = 0;
    for (size_t i = 9500; i < 10495; i++)
        high += heard.samples[i] > 2000;
    assert_near(high / 995, 0.25, 0.015);
}

static double gain_at(const char *lines, size_t at) {
    double hertz = TICK_RATE / period_of(0.5);
    return audio_fit_tone(audio_slice(sine_with(lines), at - 100, 200), hertz).amplitude /
           audio_fit_tone(audio_slice(sine_with(""), at - 100, 200), hertz).amplitude;
}

// Each against the transfer function of its difference equation, as it stands at that moment.
static void filters_and_the_phaser_have_their_responses(void **state) {
    (void)state;
    double complex back = cexp(-I * 2 * EAR_PI / period_of(0.5));
    for (int sweeps = 0; sweeps < 2; sweeps++) {
        double w = 0.1 * 0.2 * 0.2 * 0.2, c = 5 / (1 + 20 * 0.25) * (0.01 + w);
        w *= sweeps ? pow(1 + 0.1e-4, 8 * 9000) : 1;
        double low = cabs(w * (1 - c) / ((1 - back) * (1 - (1 - c) * back) + w * (1 - c) * back));
        assert_near(
            gain_at(test_text("lpfFreq 0.2\nlpfResonance 0.5\nlpfRamp %g", 0.1 * sweeps), 9000) /
                low,
            1, 0.01);
        double h = 0.1 * 0.25 * (sweeps ? pow(1 - 0.00015, 9000) : 1);
        double high = cabs((1 - h) * (1 - back) / (1 - (1 - h) * back));
        assert_near(gain_at(test_text("hpfFreq 0.5\nhpfRamp %g", -0.5 * sweeps), 9000) / high, 1,
                    0.01);
        double delay = floor(fabs(-1020 * 0.09 + sweeps * 0.0025 * 9000));
        assert_near(gain_at(test_text("phaserOffset -0.3\nphaserRamp %g", 0.05 * sweeps), 9000),
                    fabs(cos(EAR_PI * delay / period_of(0.5))), 0.01);
    }
    assert_near(gain_at("lpfRamp -1\nlpfResonance 1\nfilter 1\nvibratoDelay 1", 9000), 1, 0);
}

static void presets_give_their_published_values(void **state) {
    (void)state;
    static const char *const weights[] = {
        "baseFreq 0.4\nsustain 0.0016\ndecay 0.3466\npunch 0.3215\narpSpeed 0.5347\narpMod 0.2589",
        "baseFreq 0.9678\nfreqLimit 0.4742\nfreqRamp -0.3289\nduty 0.678\ndutyRamp "
        "-0.5076\nsustain 0.1854\ndecay 0.0935\npunch 0.0404\nhpfFreq 0.1364",
        "wave noise\nbaseFreq 0.731\nfreqRamp -0.2979\nsustain 0.231\ndecay 0.278\npunch "
        "0.6506\nphaserOffset 0.0844\nphaserRamp -0.0701",
        "baseFreq 0.4684\nfreqRamp 0.1258\nduty 0.5614\nsustain 0.2224\ndecay 0.3901",
        "baseFreq 0.4936\nfreqRamp -0.6579\nduty 0.5614\nsustain 0.0379\ndecay 0.1873\nhpfFreq "
        "0.2176",
        "baseFreq 0.5807\nfreqRamp 0.1979\nduty 0.0044\nsustain 0.3684\ndecay 0.1758\nlpfFreq "
        "0.5649",
        "baseFreq 0.3957\nduty 0.5614\nsustain 0.1895\ndecay 0.0758\nhpfFreq 0.1"};
    static const char *const names[] = {"Pickup", "shoot", "explosion", "POWERUP",
                                        "hurt",   "jump",  "select"};
    for (ear_sfx_family family = EAR_SFX_FAMILY_COIN; family <= EAR_SFX_FAMILY_BLIP; family++) {
        unsigned seed = family == EAR_SFX_FAMILY_COIN ? 1 : 123;
        ear_sfx made, expected = sfx_of(test_text("seed %u\n%s", seed, weights[family]));
        assert_int_equal(ear_sfx_preset(&made, sizeof made, family, seed), EAR_OK);
        assert_same_sfx(made, expected);
        assert_same_sfx(sfx_of(test_text("preset %s\nseed %u", names[family], seed)), expected);
    }
}

static void mutating_and_randomizing_keep_to_their_rules(void **state) {
    (void)state;
    const ear_sfx first = sfx_of("preset laser\nseed 123\nsoundVolume 0.3");
    double changed = 0, audible = 0;
    for (uint64_t seed = 0; seed < 200; seed++) {
        ear_sfx nudged = first, drawn = first, again = first;
        assert_int_equal(ear_sfx_mutate(&nudged, seed) | ear_sfx_randomize(&drawn, seed) |
                             ear_sfx_randomize(&again, seed),
                         EAR_OK);
        assert_same_sfx(drawn, again);
        for (size_t weight = 0; weight < EAR_WEIGHTS; weight++) {
            assert_near(ear_sfx_get(&nudged, weight), ear_sfx_get(&first, weight), 0.0501);
            assert_between(ear_sfx_get(&drawn, weight), ear_weights[weight].low, 1);
        }
        assert_true(nudged.freq_limit == first.freq_limit && nudged.sound_volume == 0.3F &&
                    drawn.sound_volume == 0.3F);
        assert_true(drawn.freq_limit == 0 && !(drawn.freq_ramp > 0.2F && drawn.base_freq > 0.7F));
        changed += nudged.duty != first.duty;
        audible += seed < 40 && audio_peak(export_of(drawn)) > 300;
    }
    assert_near(changed / 200, 0.5, 0.1);
    assert_above(audible, 32);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(the_tools_own_exports_are_matched),
        TEST(plain_waves_follow_their_definitions),
        TEST(stages_of_no_length_have_one_silent_sample),
        TEST(pitch_slides_jumps_repeats_and_wobbles),
        TEST(the_duty_sweeps),
        TEST(filters_and_the_phaser_have_their_responses),
        TEST(presets_give_their_published_values),
        TEST(mutating_and_randomizing_keep_to_their_rules),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
