// The real back end, against a private PulseAudio server.
#include "output/backend.h"
#include "source.h"

#include <fcntl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

static test_source source;

static ear_output *open_output(void) {
    source = (test_source){0};
    ear_output_options options = options_for(&source);
    return ear_output_open(&options);
}

// Checks that the recording, but for silence, is the signal from its first frame, bit for bit.
// Returns the longest stretch with no silence in it.
static size_t longest_unbroken_stretch(test_audio recording) {
    uint64_t heard = 0;
    size_t stretch = 0;
    size_t longest = 0;
    for (size_t i = 0; i < recording.frames; i++) {
        const float *frame = recording.samples + 2 * i;
        if (frame[0] == 0 && frame[1] == 0) {
            stretch = 0;
            continue;
        }
        float expected = numbered_sample(heard++);
        if (frame[0] != expected || frame[1] != -expected)
            fail_msg("frame %zu is %.9g, %.9g, not +-%.9g", i, frame[0], frame[1], expected);
        stretch++;
        longest = EAR_MAX(longest, stretch);
    }
    return longest;
}

// A busy machine can starve any stream, so this waits for half a second (dozens of buffers) in
// which it did not. Nothing may be lost or changed even when it does.
static void the_sink_plays_exactly_what_was_pulled(void **state) {
    (void)state;
    pulse_start();
    pulse_record();
    ear_output *output = open_output();
    assert_true(ear_output_has_device(output));
    for (int tries = 0; longest_unbroken_stretch(pulse_recording()) < 24000; tries++) {
        assert_below(tries, 60);
        ear_sleep(0.6);
    }
    assert_eventually(ear_output_latency(output) > 0 && ear_output_latency(output) < 4800);
    assert_contains(test_shell("pactl list sink-inputs").out, "Earshot test");
    close_and_check(output, &source, 0);
}

static void assert_quietly_without_device(const char *reason) {
    int usual_stderr = dup(STDERR_FILENO);
    int capture = open("stderr.txt", O_WRONLY | O_CREAT | O_TRUNC, 0600);
    assert_true(usual_stderr >= 0 && capture >= 0);
    dup2(capture, STDERR_FILENO);
    ear_output *output = open_output();
    dup2(usual_stderr, STDERR_FILENO);
    close(usual_stderr);
    close(capture);

    assert_non_null(output);
    assert_false(ear_output_has_device(output));
    assert_int_equal(ear_output_latency(output), 0);
    assert_keeps_pulling(&source);
    close_and_check(output, &source, 1);
    assert_contains(source.log.text, "no audio device");
    assert_contains(source.log.text, reason);
    assert_string_equal(test_read("stderr.txt", NULL), "");
}

// Had cubeb gone on to other back ends, JACK's would have printed.
static void no_server_is_one_warning_and_the_clock(void **state) {
    (void)state;
    assert_quietly_without_device("no `pulse` server answers");
}

static void a_server_without_a_sink_is_no_device(void **state) {
    (void)state;
    pulse_start_without_sink();
    assert_quietly_without_device("`pulse` has none that will open");
}

static void a_frozen_server_is_no_device(void **state) {
    (void)state;
    pulse_start();
    pulse_freeze();
    assert_quietly_without_device("no `pulse` server answers");
}

// The running server is what cubeb would fall back on.
static void only_the_named_back_end_is_used(void **state) {
    (void)state;
    pulse_start();
    setenv("JACK_DEFAULT_SERVER", test_text("earshot-test-%ld", (long)getpid()), 1);
    setenv("PIPEWIRE_RUNTIME_DIR", getenv("HOME"), 1);
    test_write("alsa.conf", "# no devices\n");
    setenv("ALSA_CONFIG_PATH", test_text("%s/alsa.conf", getenv("HOME")), 1);
    static const char *const cases[][2] = {
        {"none", "is `none`"},
        {"pluse", "`pluse`, which is not one of: none, pulse"},
        {"jack", "no `jack` server answers"},
        {"alsa", "`alsa` has none that will open"},
    };
    for (size_t i = 0; i < EAR_COUNT(cases); i++) {
        setenv("EARSHOT_AUDIO_BACKEND", cases[i][0], 1);
        assert_quietly_without_device(cases[i][1]);
    }
}

static void a_killed_server_hands_over_to_the_clock(void **state) {
    (void)state;
    pulse_start();
    ear_output *output = open_output();
    assert_true(ear_output_has_device(output));
    assert_keeps_pulling(&source);
    pulse_kill();
    assert_eventually(!ear_output_has_device(output));
    assert_int_equal(ear_output_latency(output), 0);
    assert_keeps_pulling(&source);
    close_and_check(output, &source, 1);
    assert_contains(source.log.text, "lost");
}

static void closing_returns_at_any_moment(void **state) {
    (void)state;
    pulse_start();
    for (int i = 0; i < 8; i++) {
        ear_output *output = open_output();
        assert_true(ear_output_has_device(output));
        ear_sleep(0.002 * i);
        close_and_check(output, &source, 0);
    }
    ear_output *output = open_output();
    pulse_kill();
    ear_output_close(output);
    assert_below(source.log.warnings, 1);
}

static void pull_then_close_when_told(int told) {
    ear_output *output = open_output();
    char byte = 0;
    if (!ear_output_has_device(output) || write(told, &byte, 1) != 1 || read(told, &byte, 1) != 1)
        _exit(1);
    alarm(20); // well short of the half minute after which the client library gives up
    ear_output_close(output);
    _exit(0);
}

// In a process of its own, since a thread is left waiting for the server.
static void closing_does_not_wait_for_a_frozen_server(void **state) {
    (void)state;
    pulse_start();
    int ends[2];
    assert_int_equal(socketpair(AF_UNIX, SOCK_STREAM, 0, ends), 0);
    pid_t child = fork();
    assert_true(child >= 0);
    close(ends[child == 0 ? 0 : 1]);
    if (child == 0)
        pull_then_close_when_told(ends[1]);
    char byte = 0;
    assert_int_equal(read(ends[0], &byte, 1), 1);
    pulse_freeze();
    assert_int_equal(write(ends[0], &byte, 1), 1);
    int status = -1;
    assert_int_equal(waitpid(child, &status, 0), child);
    close(ends[0]);
    assert_int_equal(status, 0);
}

int main(void) {
    if (!ear_cubeb_backend())
        return TEST_SKIPPED;
    const struct CMUnitTest tests[] = {
        // First, so that it forks before this process has had threads.
        PULSE_TEST(closing_does_not_wait_for_a_frozen_server),
        PULSE_TEST(the_sink_plays_exactly_what_was_pulled),
        PULSE_TEST(no_server_is_one_warning_and_the_clock),
        PULSE_TEST(a_server_without_a_sink_is_no_device),
        PULSE_TEST(a_frozen_server_is_no_device),
        PULSE_TEST(only_the_named_back_end_is_used),
        PULSE_TEST(a_killed_server_hands_over_to_the_clock),
        PULSE_TEST(closing_returns_at_any_moment),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
