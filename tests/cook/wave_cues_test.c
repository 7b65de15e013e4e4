// A file's cue points, in cooked waves and streams.
#include "assets/opus_decoder.h"
#include "assets/stream.h"
#include "record_support.h"
#include "wave_support.h"

// Cue 12 at frame 20 and "line" at frame 60 of a 24 kHz file.
static const char expected[] = "\x28\0\0\0"
                               "12\0"
                               "\x78\0\0\0"
                               "line";

static void write_cued_wave(void) {
    audio_write("a.wav", audio_sine(100, 440, 0.5, 24000));
    const uint32_t cues[13] = {2, [1] = 7, [6] = 60, [7] = 12, [12] = 20};
    insert_chunk("a.wav", NULL, "cue ", cues, sizeof cues, true);
    static const char labels[] = "adtllabl\x0A\0\0\0\x07\0\0\0line\0";
    insert_chunk("a.wav", NULL, "LIST", labels, sizeof labels, true);
}

static bool accepts_wave(const void *bytes, size_t size) {
    ear_wave wave;
    if (!ear_wave_decode(&wave, bytes, size))
        return false;
    ear_cursor in = {.data = wave.cues, .size = wave.cue_bytes};
    for (uint32_t last = 0; in.offset < in.size;) {
        uint32_t frame = ear_get_u32(&in);
        assert_true(frame >= last && frame <= wave.frames && ear_get_string(&in)[0]);
        last = frame;
    }
    return true;
}

static void a_wave_has_them_in_order_at_48_khz(void **state) {
    (void)state;
    write_cued_wave();
    record_bytes bytes = packed_asset(EAR_ASSET_WAVE, "a.wav");
    ear_wave wave;
    assert_true(ear_wave_decode(&wave, bytes.data, bytes.size));
    assert_int_equal(wave.cue_bytes, sizeof expected);
    assert_memory_equal(wave.cues, expected, sizeof expected);
    offer_damaged(bytes, accepts_wave);
}

static ear_result read_cues(record_bytes bytes) {
    ear_buffer copy = {0};
    ear_put_bytes(&copy, bytes.data, bytes.size);
    ear_blob *blob = ear_blob_from_buffer(&copy, &(ear_report){0});
    ear_wave wave;
    ear_report report = {0};
    ear_stream_asset *asset = ear_stream_asset_open(NULL, blob, "p", "a", &wave, &report);
    if (asset) {
        assert_int_equal(wave.cue_bytes, sizeof expected);
        assert_memory_equal(wave.cues, expected, sizeof expected);
    }
    ear_stream_asset_close(asset);
    ear_blob_close(blob);
    return report.code;
}

static void a_stream_has_them_under_a_checksum(void **state) {
    (void)state;
    if (!ear_has_opus())
        skip();
    write_cued_wave();
    test_write("a.sound.toml", "stream = true");
    record_bytes bytes = packed_asset(EAR_ASSET_STREAM, "a.wav@0");
    assert_int_equal(read_cues(bytes), EAR_OK);
    for (size_t at = bytes.size - sizeof expected - 4; at < bytes.size; at++) {
        bytes.data[at] ^= 1;
        assert_int_equal(read_cues(bytes), EAR_ERROR_FORMAT);
        bytes.data[at] ^= 1;
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_wave_has_them_in_order_at_48_khz),
        TEST(a_stream_has_them_under_a_checksum),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
