// Outputs of other than two channels, against a private PulseAudio server.
#include "output/backend.h"
#include "source.h"

static test_source source;
static uint32_t channels;

// Each channel holds its own number, from 1, in 64ths.
static void pull_channel_numbers(void *user, float *samples, uint32_t frames) {
    test_source *self = user;
    for (size_t i = 0; i < (size_t)frames * channels; i++)
        samples[i] = (float)(i % channels + 1) / 64;
    self->next_frame += frames;
    atomic_store(&self->frames, self->next_frame);
}

static ear_output *open_output(uint32_t count, bool silent) {
    source = (test_source){0};
    channels = count;
    ear_output_options options = options_for(&source);
    options.channels = count;
    options.silent = silent;
    options.pull = pull_channel_numbers;
    return ear_output_open(&options);
}

static bool is_heard(void) {
    test_audio recording = pulse_recording();
    return audio_onset(recording) + 100 < recording.frames;
}

// `numbers` has the channel of the output that each of the sink's speakers should play.
static void assert_plays(const char *speakers, uint32_t count, const int *numbers) {
    if (!ear_cubeb_backend())
        skip();
    pulse_start_with_speakers(speakers);
    pulse_record();
    ear_output *output = open_output(count, false);
    assert_true(ear_output_has_device(output));
    assert_eventually(is_heard());
    close_and_check(output, &source, 0);
    test_audio recording = pulse_recording();
    test_audio frame = audio_slice(recording, audio_onset(recording) + 50, 1);
    for (int i = 0; i < frame.channels; i++)
        assert_near(frame.samples[i] * 64, numbers[i], 1e-4);
}

static void mono_reaches_both_sides(void **state) {
    (void)state;
    assert_plays("front-left,front-right", 1, (int[]){1, 1});
}

// These sinks are not in WAV order, so only a stream that names its speakers comes out right.
static void quad_finds_its_speakers(void **state) {
    (void)state;
    assert_plays("rear-left,rear-right,front-left,front-right", 4, (int[]){3, 4, 1, 2});
}

static void five_one_finds_its_speakers(void **state) {
    (void)state;
    assert_plays("front-left,front-right,rear-left,rear-right,front-center,lfe", 6,
                 (int[]){1, 2, 5, 6, 3, 4});
}

static void seven_one_finds_its_speakers(void **state) {
    (void)state;
    assert_plays(
        "front-left,front-right,rear-left,rear-right,front-center,lfe,side-left,side-right", 8,
        (int[]){1, 2, 5, 6, 3, 4, 7, 8});
}

// Naming speakers for them would have the server mix harmonics together, and say nothing.
static void ambisonics_are_not_passed_off_as_speakers(void **state) {
    (void)state;
    if (!ear_cubeb_backend())
        skip();
    pulse_start();
    ear_output *output = open_output(16, false);
    assert_keeps_pulling(&source);
    close_and_check(output, &source, 1);
    assert_contains(source.log.text, "none that will open with 16 channels");
}

static void the_silent_clock_has_room_for_every_channel(void **state) {
    (void)state;
    ear_output *output = open_output(16, true);
    assert_keeps_pulling(&source);
    close_and_check(output, &source, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PULSE_TEST(mono_reaches_both_sides),
        PULSE_TEST(quad_finds_its_speakers),
        PULSE_TEST(five_one_finds_its_speakers),
        PULSE_TEST(seven_one_finds_its_speakers),
        PULSE_TEST(ambisonics_are_not_passed_off_as_speakers),
        PULSE_TEST(the_silent_clock_has_room_for_every_channel),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
