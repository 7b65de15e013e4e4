// Hundreds of faults in a row on a private PulseAudio server, under one engine. `make soak` runs
// it.
#include "base/random.h"
#include "support/timepiece.h"

#include <dirent.h>
#include <malloc.h>

enum {
    WARM_UP_FAULTS = 20
};

static int fault_count = 200;
static test_timepiece *piece;
static ear_random draws = {1};
static char current = 'a'; // the sink in use; between faults it is the only one

static char add_other_sink(void) {
    static const int rates[] = {48000, 44100, 96000};
    char other = (char)('a' + (current - 'a' + 1) % 4);
    int rate = rates[ear_random_below(&draws, EAR_COUNT(rates))];
    pulse_add_sink(other, rate, ear_random_below(&draws, 3) ? PULSE_STEREO : PULSE_5_1);
    return other;
}

static void linger(void) {
    for (uint32_t steps = ear_random_below(&draws, 60); steps > 0; steps--) {
        timepiece_status();
        ear_sleep(0.01);
    }
}

static double change_the_default(void) {
    char old = current;
    pulse_make_default(current = add_other_sink());
    double seconds = timepiece_await(current);
    pulse_remove_sink(old);
    return seconds;
}

static double choose_another(void) {
    char old = current;
    ear_choose_device(piece->engine, test_text("%c", current = add_other_sink()));
    double seconds = timepiece_await(current);
    pulse_remove_sink(old);
    ear_choose_device(piece->engine, NULL);
    return seconds;
}

static double remove_the_sink(void) {
    char other = add_other_sink();
    pulse_remove_sink(current);
    return timepiece_await(current = other);
}

static double remove_all_and_add_one(void) {
    pulse_remove_sink(current);
    linger();
    return timepiece_await(current = add_other_sink());
}

static double restart_the_server(void) {
    pulse_kill();
    linger();
    pulse_start();
    return timepiece_await(current = add_other_sink());
}

static double freeze_the_server(void) {
    pulse_freeze();
    linger();
    pulse_thaw();
    return timepiece_await(current);
}

typedef struct holdings {
    int threads, descriptors;
    double heap_kb;
} holdings;

static int count_entries(const char *folder) {
    DIR *entries = opendir(folder);
    int count = -2;
    while (entries && readdir(entries))
        count++;
    if (entries)
        closedir(entries);
    return count;
}

// On a plain stereo sink, once the stream before has been closed. What the harness has kept is not
// counted.
static holdings count_holdings(void) {
    pulse_remove_sink(current);
    pulse_add_sink(current, 48000, PULSE_STEREO);
    timepiece_await(current);
    ear_sleep(1.5);
    test_forget();
    return (holdings){count_entries("/proc/self/task"), count_entries("/proc/self/fd"),
                      (double)mallinfo2().uordblks / 1e3};
}

static void sound_survives_every_fault(void **state) {
    (void)state;
    static double (*const faults[])(void) = {change_the_default, choose_another,
                                             remove_the_sink,    remove_all_and_add_one,
                                             restart_the_server, freeze_the_server};
    pulse_start();
    pulse_add_sink(current, 48000, PULSE_STEREO);
    piece = timepiece_start();
    holdings before = {0};
    double slowest = 0;
    for (int i = -WARM_UP_FAULTS; i < fault_count; i++) {
        if (i == 0)
            before = count_holdings();
        slowest = fmax(slowest, faults[ear_random_below(&draws, EAR_COUNT(faults))]());
        linger();
    }
    holdings after = count_holdings();
    print_message("%d faults: back within %.2f s; the slowest frame's calls took %.2f ms\n"
                  "threads %d to %d, descriptors %d to %d, heap %.0f to %.0f kB\n",
                  fault_count, slowest, 1000 * piece->slowest_call, before.threads, after.threads,
                  before.descriptors, after.descriptors, before.heap_kb, after.heap_kb);
    assert_below(slowest, 2);
    assert_below(piece->slowest_call, 0.05);
    assert_int_equal(after.threads, before.threads);
    assert_int_equal(after.descriptors, before.descriptors);
    assert_below(after.heap_kb - before.heap_kb, 50);
}

int main(int count, char **arguments) {
    if (count > 1)
        fault_count = (int)strtol(arguments[1], NULL, 10);
    const struct CMUnitTest tests[] = {TIMEPIECE_TEST(sound_survives_every_fault)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
