// Resampling, scale, loop points and the seam.
#include "cook/wave_support.h"

static void a_48_khz_16_bit_source_is_exact(void **state) {
    (void)state;
    audio_write_as("a.wav", audio_noise(5000, 2, 0.99, 1), SF_FORMAT_WAV | SF_FORMAT_PCM_16);
    test_audio source = audio_read("a.wav");
    ear_wave wave = without_warning(cook_file("a.wav"));
    assert_true(wave.scale == 1 && wave.seam_frames == 0);
    for (int c = 0; c < 2; c++)
        assert_memory_equal(wave_channel(&wave, (size_t)c).samples,
                            audio_channel(source, c).samples, 5000 * sizeof(float));
}

static void any_rate_keeps_time_and_shape_past_full_scale(void **state) {
    (void)state;
    const int rates[] = {100, 8000, 22050, 44100, 44101, 48000, 192000, 1536000};
    for (size_t i = 0; i < EAR_COUNT(rates); i++) {
        size_t frames = (size_t)EAR_MAX(rates[i] / 4, 600) + 1;
        double hertz = EAR_MIN(rates[i] / 10, 3000);
        ear_wave wave = cook_audio(audio_sine(frames, hertz, 3, rates[i]));
        assert_int_equal(wave.frames, lround((double)frames * 48000 / rates[i]));
        for (size_t at = wave.frames / 3; at < wave.frames * 2 / 3; at++)
            assert_near(wave_value(&wave, wave.samples[at]),
                        3 * sin(2 * EAR_PI * hertz * (double)at / 48000), 0.003);
        for (size_t few = 1; few <= 4; few += 3) {
            test_audio tiny = audio_constant(few, 0.5F);
            tiny.rate = rates[i];
            assert_int_equal(cook_audio(tiny).frames,
                             EAR_MAX(lround((double)few * 48000 / rates[i]), 1));
        }
    }
}

static void an_11025_hz_sweep_has_no_images(void **state) {
    (void)state;
    test_audio sweep = audio_silence(11025, 1, 11025);
    for (size_t i = 0; i < sweep.frames; i++) {
        double t = (double)i / 11025;
        sweep.samples[i] = (float)(sin(EAR_PI * t) * sin(EAR_PI * 5500 * t * t));
    }
    ear_wave wave = cook_audio(sweep);
    test_audio out = wave_channel(&wave, 0);
    double in_band = audio_fit_tone(out, 2750).amplitude;
    for (int hertz = 5520; hertz < 24000; hertz += 230)
        assert_below(to_db(audio_fit_tone(out, hertz).amplitude / in_band), -80);
}

// What a looping voice reads.
static test_audio play_looped(const ear_wave *wave, size_t frames) {
    test_audio out = audio_silence(frames, 1, 48000);
    size_t half = wave->seam_frames, at = 0;
    bool wrapped = false;
    for (size_t i = 0; i < frames; i++) {
        int16_t sample = wave->samples[at];
        if (at >= wave->loop_end - half)
            sample = wave->seam[at + half - wave->loop_end];
        else if (wrapped && at < wave->loop_start + half)
            sample = wave->seam[half + at - wave->loop_start];
        out.samples[i] = wave_value(wave, sample);
        if (++at == wave->loop_end) {
            at = wave->loop_start;
            wrapped = true;
        }
    }
    return out;
}

static void a_seamless_loop_stays_seamless(void **state) {
    (void)state;
    static const struct {
        int rate;
        uint32_t start, length, tail, cycles;
    } loops[] = {
        {44100, 0, 4410, 0, 20},  {44100, 0, 4415, 0, 20},     {22050, 0, 2203, 0, 20},
        {22050, 777, 2203, 0, 9}, {44100, 1001, 3007, 50, 15}, {8000, 0, 801, 0, 20},
        {96000, 33, 9601, 9, 20}, {44101, 0, 4000, 0, 20},     {44100, 0, 200, 0, 1},
    };
    for (size_t i = 0; i < EAR_COUNT(loops); i++) {
        uint32_t start = loops[i].start, length = loops[i].length;
        test_audio audio = audio_silence(start + length + loops[i].tail, 1, loops[i].rate);
        for (size_t at = 0; at < length; at++)
            audio.samples[start + at] =
                (float)(0.9 * cos(2 * EAR_PI * loops[i].cycles * (double)at / length));
        audio_write("a.wav", audio);
        if (start > 0)
            add_wav_loop("a.wav", start, start + length - 1);
        ear_wave wave = without_warning(cook_file("a.wav"));
        size_t period = wave.loop_end - wave.loop_start;
        assert_int_equal(period, lround(length * 48000.0 / loops[i].rate));
        test_audio out =
            audio_slice(play_looped(&wave, wave.loop_end + 3 * period), wave.loop_end, 3 * period);
        // A sine's own second difference, and that of rounding to 16 bits.
        double radians = 2 * EAR_PI * loops[i].cycles / (double)period;
        // At 8 kHz the filter rings for longer than the seam, by then 60 dB down.
        double ringing = loops[i].rate == 8000 ? 0.001 * pow(2 * EAR_PI * 4000 / 48000, 2) : 0;
        assert_below(audio_roughness(out), 0.9 * radians * radians * 1.05 + 1.5e-4 + ringing);
        assert_near(audio_peak(out), 0.9, 0.005);
    }
}

static cooked *cook_wav_loop(uint32_t first, uint32_t last) {
    audio_write("a.wav", audio_constant(1000, 0.5F));
    add_wav_loop("a.wav", first, last);
    return cook_file("a.wav");
}

static void assert_loop(ear_wave wave, uint32_t start, uint32_t end) {
    assert_true(wave.has_loop_points);
    assert_int_equal(wave.loop_start, start);
    assert_int_equal(wave.loop_end, end);
}

static void a_wav_loop_is_checked_against_the_audio(void **state) {
    (void)state;
    assert_loop(without_warning(cook_wav_loop(10, 999)), 10, 1000);
    assert_loop(cook_wav_loop(10, 1000)->wave, 10, 1000);
    assert_contains(cook_wav_loop(10, 1000)->log.text, "clamped");
    assert_false(cook_wav_loop(500, 100)->wave.has_loop_points);
    assert_contains(cook_wav_loop(1000, 2000)->log.text, "ignored");
}

static void an_aiff_loop_runs_between_its_markers(void **state) {
    (void)state;
    audio_write_as("a.aiff", audio_constant(1000, 0.5F), SF_FORMAT_AIFF | SF_FORMAT_PCM_16);
    const uint8_t markers[] = {0, 2, 0, 5, 0, 0, 0, 9, 2, 'i', 'n', 0, 0, 6, 0, 0, 1, 0, 0, 0};
    const uint8_t instrument[20] = {[9] = 1, [11] = 5, [13] = 6};
    insert_chunk("a.aiff", "SSND", "MARK", markers, sizeof markers, true);
    insert_chunk("a.aiff", NULL, "INST", instrument, sizeof instrument, true);
    assert_loop(without_warning(cook_file("a.aiff")), 9, 256);
}

static cooked *cook_tagged_flac(const char *first, const char *second) {
    audio_write_as("a.flac", audio_constant(48000, 0.5F), SF_FORMAT_FLAC | SF_FORMAT_PCM_16);
    size_t size, info_end = 42;
    const char *plain = test_read("a.flac", &size);
    ear_buffer file = {0};
    ear_put_bytes(&file, plain, size);
    // libFLAC ends its metadata with an empty set of tags, which these replace.
    size_t frames_start = info_end + 4 + (uint8_t)plain[info_end + 3];
    file.size = info_end + 3;
    ear_put_u8(&file, (uint8_t)(16 + strlen(first) + strlen(second)));
    ear_put_u32(&file, 0);
    ear_put_u32(&file, 2);
    for (int i = 0; i < 2; i++) {
        const char *tag = i ? second : first;
        ear_put_u32(&file, (uint32_t)strlen(tag));
        ear_put_bytes(&file, tag, strlen(tag));
    }
    ear_put_bytes(&file, plain + frames_start, size - frames_start);
    cooked *result = cook_bytes("a.flac", file.data, file.size);
    ear_buffer_free(&file);
    return result;
}

static void loop_tags_are_read_in_their_many_spellings(void **state) {
    (void)state;
    assert_loop(without_warning(cook_tagged_flac("LOOPLENGTH=50", "LOOPSTART=7")), 7, 57);
    assert_loop(without_warning(cook_tagged_flac("loop_start=7", "Loop-End=90")), 7, 90);
    assert_loop(without_warning(cook_tagged_flac("LOOP_START=0:00.25", "TITLE=a")), 12000, 48000);
    assert_contains(cook_tagged_flac("LOOPSTART=soon", "TITLE=a")->log.text, "cannot be read");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_48_khz_16_bit_source_is_exact),
        TEST(any_rate_keeps_time_and_shape_past_full_scale),
        TEST(an_11025_hz_sweep_has_no_images),
        TEST(a_seamless_loop_stays_seamless),
        TEST(a_wav_loop_is_checked_against_the_audio),
        TEST(an_aiff_loop_runs_between_its_markers),
        TEST(loop_tags_are_read_in_their_many_spellings),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
