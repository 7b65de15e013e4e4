// Impulse responses: exact at 48 kHz, and with the same gain from any other rate.
#include "pack/impulse_format.h"
#include "record_support.h"

static ear_impulse packed_impulse(test_audio audio) {
    audio_write("ir.wav", audio);
    test_write("mix.toml", "[buses.hall]\neffects = [{ kind = 'convolution', file = 'ir.wav' }]");
    record_bytes bytes = packed_asset(EAR_ASSET_IMPULSE, "ir.wav");
    ear_impulse impulse;
    assert_true(ear_impulse_decode(&impulse, bytes.data, bytes.size));
    return impulse;
}

static test_audio channel_of(ear_impulse impulse, size_t channel) {
    test_audio audio = audio_silence(impulse.frames, 1, 48000);
    size_t bytes = impulse.frames * sizeof(float);
    memcpy(audio.samples, (const uint8_t *)impulse.samples + channel * bytes, bytes);
    return audio;
}

static void at_48_khz_every_bit_is_kept(void **state) {
    (void)state;
    for (int channels = 1; channels <= 4; channels *= 2) {
        test_audio audio = audio_noise(101, channels, 0.5, 1);
        audio.samples[0] = 1e-20F;
        audio.samples[1] = -3.3F;
        ear_impulse impulse = packed_impulse(audio);
        assert_true(impulse.frames == 101 && impulse.channels == (uint32_t)channels);
        for (int i = 0; i < channels; i++)
            assert_memory_equal(channel_of(impulse, (size_t)i).samples,
                                audio_channel(audio, i).samples, 101 * sizeof(float));
    }
}

static double response_db(test_audio mono, double hertz) {
    double real = 0, imaginary = 0;
    for (size_t i = 0; i < mono.frames; i++) {
        real += mono.samples[i] * cos(2 * EAR_PI * hertz * (double)i / mono.rate);
        imaginary += mono.samples[i] * sin(2 * EAR_PI * hertz * (double)i / mono.rate);
    }
    return to_db(hypot(real, imaginary));
}

static size_t peak_frame(test_audio mono) {
    size_t peak = 0;
    for (size_t i = 0; i < mono.frames; i++)
        peak = fabsf(mono.samples[i]) > fabsf(mono.samples[peak]) ? i : peak;
    return peak;
}

// One side has its peak on the first frame, and the other on the last.
static void other_rates_keep_their_gain_and_their_time(void **state) {
    (void)state;
    static const int rates[] = {22050, 44100, 44101, 96000, 192000};
    for (size_t i = 0; i < EAR_COUNT(rates); i++) {
        size_t last = (size_t)rates[i] / 50;
        test_audio audio = audio_silence(last + 1, 2, rates[i]);
        audio.samples[0] = 1;
        audio.samples[2 * last + 1] = 0.5F;
        ear_impulse impulse = packed_impulse(audio);
        for (int hertz = 20; hertz < EAR_MIN(rates[i], 48000) * 0.4; hertz *= 2) {
            if (hertz < rates[i] / 8)
                assert_near(response_db(channel_of(impulse, 0), hertz), 0, 0.2);
            assert_near(response_db(channel_of(impulse, 1), hertz), to_db(0.5), 0.02);
        }
        assert_true(peak_frame(channel_of(impulse, 0)) <= 1);
        assert_int_equal(peak_frame(channel_of(impulse, 1)), 960);
    }
}

static void a_pack_ships_it_once_and_counts_it_as_reached(void **state) {
    (void)state;
    packed_impulse(audio_constant(100, 2));
    assert_string_equal(test_shell("earshot check").err, ""); // it is not said to clip
    test_run cook = test_shell("earshot cook . -o p.earpack");
    assert_contains(cook.out, "folder\n      2         0         0  ");
    assert_contains(cook.out, "0 sounds");
    assert_contains(test_shell("earshot inspect p.earpack").out, "impulse           408  ir.wav");
}

static void the_wrong_shape_fails_a_cook_and_a_check(void **state) {
    (void)state;
    packed_impulse(audio_constant(100, 0.5F));
    audio_write("ir.wav", audio_noise(100, 3, 0.1, 1));
    assert_contains(test_shell("earshot check").err, "1, 2 or 4 channels, not 3");
    audio_write("ir.wav", audio_sine(31000, 100, 0.1, 1000));
    test_run cook = test_shell("earshot cook . -o p.earpack");
    assert_int_equal(cook.status, 1);
    assert_contains(cook.err, "ir.wav: an impulse response may be at most 30 s long, not 31.0 s");
}

static bool accepts_impulse(const void *bytes, size_t size) {
    ear_impulse impulse;
    if (!ear_impulse_decode(&impulse, bytes, size))
        return false;
    for (size_t i = 0; i < (size_t)impulse.frames * impulse.channels; i++) {
        float value;
        memcpy(&value, (const uint8_t *)impulse.samples + i * sizeof value, sizeof value);
        assert_between(value, -1e6, 1e6);
    }
    return true;
}

static void a_damaged_record_is_refused_or_is_sane(void **state) {
    (void)state;
    packed_impulse(audio_constant(6, 1.5F));
    offer_damaged(packed_asset(EAR_ASSET_IMPULSE, "ir.wav"), accepts_impulse);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(at_48_khz_every_bit_is_kept),
        TEST(other_rates_keep_their_gain_and_their_time),
        TEST(a_pack_ships_it_once_and_counts_it_as_reached),
        TEST(the_wrong_shape_fails_a_cook_and_a_check),
        TEST(a_damaged_record_is_refused_or_is_sane),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
