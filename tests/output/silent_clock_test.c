#include "base/random.h"
#include "output/silent_clock.h"
#include "source.h"

// Runs the pace on a simulated clock whose sleeps overshoot. Returns the frames pulled.
static int64_t run_until(ear_pace *pace, double *now, double end, double most_overshoot) {
    ear_random random = {1};
    int64_t frames = 0;
    while (*now < end) {
        double wait = ear_pace_next(pace, *now);
        if (wait > 0)
            *now += wait + ear_random_between(&random, 1e-6, most_overshoot);
        else
            frames += EAR_SILENT_BLOCK_FRAMES;
    }
    return frames;
}

static int64_t frames_due_at_once(ear_pace *pace, double now) {
    int64_t frames = 0;
    while (ear_pace_next(pace, now) == 0)
        frames += EAR_SILENT_BLOCK_FRAMES;
    return frames;
}

static void late_wake_ups_do_not_drift_in_a_day(void **state) {
    (void)state;
    const double start = 3e7; // a system that has been up for a year
    double now = start;
    ear_pace pace = {.start_seconds = start};
    int64_t frames = run_until(&pace, &now, start + 86400, 0.016);
    frames += frames_due_at_once(&pace, now);
    assert_between((double)frames - (now - start) * 48000, 0, EAR_SILENT_BLOCK_FRAMES);
}

static void a_hiccup_is_made_up_for(void **state) {
    (void)state;
    double now = 0;
    ear_pace pace = {0};
    int64_t frames = run_until(&pace, &now, 1, 0.001);
    now += 0.2;
    frames += frames_due_at_once(&pace, now);
    assert_between((double)frames - now * 48000, 0, EAR_SILENT_BLOCK_FRAMES);
}

static void a_suspend_is_skipped(void **state) {
    (void)state;
    static const double suspends[] = {0.3, 30, 8 * 3600};
    for (size_t i = 0; i < EAR_COUNT(suspends); i++) {
        double now = 0;
        ear_pace pace = {0};
        run_until(&pace, &now, 1, 0.001);
        now += suspends[i];
        assert_int_equal(frames_due_at_once(&pace, now), EAR_SILENT_BLOCK_FRAMES);
        assert_near((double)run_until(&pace, &now, now + 10, 0.001), 480000, 512);
    }
}

static void the_thread_pulls_and_is_never_ahead_of_time(void **state) {
    (void)state;
    static test_source source;
    ear_output_options options = options_for(&source);
    options.silent = true;
    double start = ear_monotonic_seconds();
    ear_output *output = ear_output_open(&options);
    assert_non_null(output);
    assert_false(ear_output_has_device(output));
    assert_int_equal(ear_output_latency(output), 0);
    for (int i = 0; i < 3; i++) {
        assert_keeps_pulling(&source);
        double frames = (double)frames_pulled(&source);
        assert_below(frames, (ear_monotonic_seconds() - start) * 48000 + EAR_SILENT_BLOCK_FRAMES);
    }
    close_and_check(output, &source, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(late_wake_ups_do_not_drift_in_a_day),
        TEST(a_hiccup_is_made_up_for),
        TEST(a_suspend_is_skipped),
        PULSE_TEST(the_thread_pulls_and_is_never_ahead_of_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
