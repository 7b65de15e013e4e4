#include "base/json.h"
#include "cook/wave_support.h"

static double number_after(const char *text, const char *key) {
    assert_contains(text, key);
    return strtod(strstr(text, key) + strlen(key), NULL);
}

static void describes_the_source_file(void **state) {
    (void)state;
    audio_write("a.wav", audio_sine(22050, 1000, 0.1, 44100));
    add_wav_loop("a.wav", 4410, 11024);
    const char *json = test_shell("earshot inspect a.wav --json").out;
    assert_contains(json, "{\"format\": \"WAV\", \"seconds\": 0.5, \"frames\": 22050, "
                          "\"rate\": 44100, \"channels\": 1, ");
    assert_contains(json, "\"loop\": {\"start\": 0.1, \"end\": 0.25, \"start_frame\": 4410, "
                          "\"end_frame\": 11025}}\n");
    assert_near(number_after(json, "\"loudness_lufs\":"), -23, 0.1);
    assert_near(number_after(json, "\"true_peak_db\":"), -20, 0.1);
    assert_near(number_after(test_shell("earshot inspect a.wav").out, "loudness_lufs"), -23, 0.1);
}

static void silence_has_null_levels(void **state) {
    (void)state;
    audio_write("a.wav", audio_silence(100, 2, 48000));
    assert_contains(test_shell("earshot inspect --json a.wav").out,
                    "\"loudness_lufs\": null, \"true_peak_db\": null, \"loop\": null}");
}

static void a_bad_file_fails_with_its_name(void **state) {
    (void)state;
    test_write("a.wav", "");
    test_run run = test_shell("earshot inspect a.wav --json");
    assert_int_equal(run.status, 1);
    assert_string_equal(run.out, "");
    assert_string_equal(run.err, "a.wav: the file is empty\n");
    assert_int_equal(test_shell("earshot inspect absent.wav").status, 1);
}

static void the_mp3_decoder_adds_nothing_to_a_warning(void **state) {
    (void)state;
    audio_write_as("a.mp3", audio_noise(48000, 2, 0.5, 1),
                   SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III);
    size_t size;
    const char *bytes = test_read("a.mp3", &size);
    test_write_bytes("a.mp3", bytes, size / 2);
    test_run run = test_shell("earshot inspect a.mp3");
    assert_int_equal(run.status, 0);
    assert_contains(run.err, "a.mp3: warning: the file is truncated");
    assert_string_equal(strchr(run.err, '\n'), "\n");
}

static void json_strings_are_escaped(void **state) {
    (void)state;
    ear_buffer out = {0};
    ear_put_json_string(&out, "a\"\\\n\xC3\xA9");
    assert_string_equal((char *)out.data, "\"a\\\"\\\\\\u000a\xC3\xA9\"");
    ear_buffer_free(&out);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(describes_the_source_file),      TEST(silence_has_null_levels),
        TEST(a_bad_file_fails_with_its_name), TEST(the_mp3_decoder_adds_nothing_to_a_warning),
        TEST(json_strings_are_escaped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
