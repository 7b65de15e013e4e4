// The handover and the want of memory, on a pretend device.
#include "output/backend.h"
#include "source.h"

static test_source source;
static atomic_bool device_lost, device_open;
static atomic_int allocations_left, blocks_held;

static ear_device *open_pretend(const ear_output_options *options, char *reason) {
    if (device_lost) {
        snprintf(reason, EAR_DEVICE_REASON_MAX, "unplugged");
        return NULL;
    }
    device_open = true;
    return options->user;
}

static bool pretend_is_lost(ear_device *device) {
    (void)device;
    return device_lost;
}

static uint32_t pretend_latency(ear_device *device) {
    (void)device;
    return 1234;
}

static void close_pretend(ear_device *device) {
    (void)device;
    device_open = false;
}

static const ear_backend pretend = {open_pretend, pretend_is_lost, pretend_latency, close_pretend};

static void *allocate_rationed(void *user, size_t bytes, size_t alignment) {
    (void)user;
    if (allocations_left-- <= 0)
        return NULL;
    blocks_held++;
    return aligned_alloc(alignment, (bytes + alignment - 1) / alignment * alignment);
}

static void release_rationed(void *user, void *memory) {
    (void)user;
    blocks_held--;
    free(memory);
}

static ear_output *open_with(const ear_backend *backend, bool lost, int allocations) {
    static const ear_allocator rationed = {allocate_rationed, release_rationed, NULL};
    source = (test_source){0};
    device_lost = lost;
    allocations_left = allocations;
    ear_output_options options = options_for(&source);
    options.allocator = &rationed;
    return ear_output_open_on(backend, &options);
}

static void a_build_without_devices_warns_once_and_keeps_time(void **state) {
    (void)state;
    ear_output *output = open_with(NULL, false, 100);
    assert_false(ear_output_has_device(output));
    assert_keeps_pulling(&source);
    close_and_check(output, &source, 1);
    assert_contains(source.log.text, "no audio device");
}

static void the_clock_stays_out_while_there_is_a_device(void **state) {
    (void)state;
    ear_output *output = open_with(&pretend, false, 100);
    assert_true(ear_output_has_device(output));
    assert_int_equal(ear_output_latency(output), 1234);
    ear_sleep(0.15);
    close_and_check(output, &source, 0);
    assert_int_equal(frames_pulled(&source), 0);
    assert_false(device_open);
    assert_int_equal(blocks_held, 0);
}

static void a_handover_without_memory_is_tried_again(void **state) {
    (void)state;
    ear_output *output = open_with(&pretend, false, 100);
    allocations_left = 0;
    device_lost = true;
    assert_eventually(allocations_left < -1);
    assert_false(device_open);
    assert_false(ear_output_has_device(output));
    assert_int_equal(ear_output_latency(output), 0);
    allocations_left = 100;
    assert_keeps_pulling(&source);
    close_and_check(output, &source, 1);
    assert_contains(source.log.text, "lost");
    assert_int_equal(blocks_held, 0);
}

static void opening_without_memory_leaves_nothing_behind(void **state) {
    (void)state;
    for (int lost = 0; lost <= 1; lost++) {
        int allocations = 0;
        ear_output *output;
        while (!(output = open_with(&pretend, lost, allocations))) {
            assert_int_equal(blocks_held, 0);
            assert_false(device_open);
            assert_below(++allocations, 100);
        }
        assert_above(allocations, 1);
        if (lost)
            assert_keeps_pulling(&source);
        close_and_check(output, &source, (unsigned)lost);
        assert_int_equal(blocks_held, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_build_without_devices_warns_once_and_keeps_time),
        TEST(the_clock_stays_out_while_there_is_a_device),
        TEST(a_handover_without_memory_is_tried_again),
        TEST(opening_without_memory_leaves_nothing_behind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
