// Whether an AmbiX recording still points the same way after it has been through Opus.
#include "stream_support.h"

enum {
    FRAMES = RATE / 2
};

typedef struct direction {
    double x, y, z; // forward, left and up
} direction;

// The real spherical harmonics, in ACN order with SN3D levels.
static double harmonic(int channel, direction d) {
    double x = d.x, y = d.y, z = d.z, a = sqrt(3), b = sqrt(5.0 / 8), c = sqrt(3.0 / 8);
    const double first[] = {1, y, z, x};
    const double second[] = {a * x * y, a * y * z, (3 * z * z - 1) / 2, a * x * z,
                             a * (x * x - y * y) / 2};
    const double third[] = {b * y * (3 * x * x - y * y), sqrt(15) * x * y * z,
                            c * y * (5 * z * z - 1),     z * (5 * z * z - 3) / 2,
                            c * x * (5 * z * z - 1),     sqrt(15) * z * (x * x - y * y) / 2,
                            b * x * (x * x - 3 * y * y)};
    return channel < 4 ? first[channel] : channel < 9 ? second[channel - 4] : third[channel - 9];
}

static void add_source(test_audio bed, test_audio mono, direction from) {
    for (int channel = 0; channel < bed.channels; channel++) {
        float gain = (float)harmonic(channel, from);
        for (size_t i = 0; i < bed.frames; i++)
            bed.samples[i * (size_t)bed.channels + (size_t)channel] += gain * mono.samples[i];
    }
}

// Two passes of a band-pass an octave wide.
static test_audio octave_of(test_audio audio, double hertz) {
    double angle = 2 * EAR_PI * hertz / RATE, width = sin(angle) / (2 * sqrt(2));
    size_t channels = (size_t)audio.channels;
    test_audio out = audio_silence(audio.frames, audio.channels, RATE);
    for (size_t pass = 0; pass < 2 * channels; pass++) {
        const float *in = pass < channels ? audio.samples : out.samples;
        double last = 0, before = 0;
        for (size_t i = pass % channels; i < audio.frames * channels; i += channels) {
            double now = (in[i] + 2 * cos(angle) * last - (1 - width) * before) / (1 + width);
            out.samples[i] = (float)(width * (now - before));
            before = last;
            last = now;
        }
    }
    return out;
}

static double mean_product(test_audio audio, int a, int b) {
    double sum = 0;
    for (size_t i = 0; i < audio.frames; i++) {
        const float *frame = audio.samples + i * (size_t)audio.channels;
        sum += (double)frame[a] * frame[b];
    }
    return sum / (double)audio.frames;
}

// How a coded bed differs from its source in what each harmonic shares with W. For one plane wave
// those shares are the harmonics of its direction, so they carry all that places it.
typedef struct blur {
    double degrees; // that the shares have turned by, in the order where that is most
    double kept;    // of their size, in the order where that is least; the rest has become diffuse
} blur;

static blur widen_blur(blur worst, test_audio source, test_audio heard) {
    for (int order = 1; order * order < source.channels; order++) {
        double ss = 0, hh = 0, sh = 0;
        for (int channel = order * order; channel < (order + 1) * (order + 1); channel++) {
            double s = mean_product(source, 0, channel) / mean_product(source, 0, 0);
            double h = mean_product(heard, 0, channel) / mean_product(heard, 0, 0);
            ss += s * s;
            hh += h * h;
            sh += s * h;
        }
        worst.degrees = fmax(worst.degrees, acos(fmin(sh / sqrt(ss * hh), 1)) * 180 / EAR_PI);
        worst.kept = fmin(worst.kept, sqrt(hh / ss));
    }
    return worst;
}

// White noise is the hardest sound to code. One source stands out of two that are 10 dB down.
static test_audio noisy_bed(int channels, direction loudest) {
    test_audio bed = audio_silence(FRAMES, channels, RATE);
    add_source(bed, audio_noise(FRAMES, 1, 0.3, 1), loudest);
    add_source(bed, audio_noise(FRAMES, 1, 0.095, 2), (direction){0, 0.6, -0.8});
    add_source(bed, audio_noise(FRAMES, 1, 0.095, 3), (direction){0.8, 0, 0.6});
    return bed;
}

static const double octaves[] = {250, 1000, 4000, 8000, 16000};

static void measure(int channels, uint32_t kbits_each, blur worst[EAR_COUNT(octaves)]) {
    static const direction directions[] = {{0, -1, 0}, {-0.48, -0.64, 0.6}, {0.8, 0.48, -0.36}};
    for (size_t i = 0; i < EAR_COUNT(octaves); i++)
        worst[i] = (blur){0, INFINITY};
    for (size_t d = 0; d < EAR_COUNT(directions); d++) {
        test_audio source = noisy_bed(channels, directions[d]);
        test_audio heard = play_once(cook(wave_of(source), kbits_each * (uint32_t)channels));
        for (size_t i = 0; i < EAR_COUNT(octaves); i++)
            worst[i] =
                widen_blur(worst[i], octave_of(source, octaves[i]), octave_of(heard, octaves[i]));
    }
    printf("%2d channels, %s:", channels,
           kbits_each ? test_text("%u kbit/s each", kbits_each) : "default bitrate");
    for (size_t i = 0; i < EAR_COUNT(octaves); i++)
        printf("  %.0f Hz %.1f deg %.2f", octaves[i], worst[i].degrees, worst[i].kept);
    printf("\n");
}

static void a_streamed_bed_keeps_its_directions(void **state) {
    (void)state;
    for (int order = 1; order <= 3; order++) {
        blur worst[EAR_COUNT(octaves)];
        measure((order + 1) * (order + 1), 0, worst);
        for (size_t i = 0; octaves[i] <= 8000; i++) {
            assert_below(worst[i].degrees, 6);
            assert_above(worst[i].kept, octaves[i] <= 1000 ? 0.85 : 0.6);
        }
        measure((order + 1) * (order + 1), 96, worst);
        for (size_t i = 0; i < EAR_COUNT(octaves); i++) {
            assert_below(worst[i].degrees, 6);
            assert_above(worst[i].kept, octaves[i] <= 8000 ? 0.85 : 0.6);
        }
    }
}

static void every_channel_of_a_bed_keeps_its_place_round_a_loop(void **state) {
    (void)state;
    test_audio source = tune(22000, 16);
    cooked *stream = cook(wave_of(source), 16 * 255);
    test_audio second_lap = audio_slice(play(stream, 0, true, 44000), 22000, 22000);
    for (int c = 0; c < 16; c++) {
        assert_int_equal(stream->wave.speakers[c], EAR_SPEAKER_AMBISONIC);
        assert_above(snr_db(audio_channel(second_lap, c), audio_channel(source, c)), 25);
    }
}

int main(void) {
    if (!ear_has_opus())
        return TEST_SKIPPED;
    const struct CMUnitTest tests[] = {
        TEST(a_streamed_bed_keeps_its_directions),
        TEST(every_channel_of_a_bed_keeps_its_place_round_a_loop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
