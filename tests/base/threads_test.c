// Threads, locks and clocks.
#include "base/thread.h"
#include "support/test.h"

enum {
    ADDITIONS = 100000
};

typedef struct tally {
    ear_mutex *mutex;
    long sum;
    bool may_begin;
} tally;

static void add(void *user) {
    tally *self = user;
    ear_lock(self->mutex);
    while (!self->may_begin)
        ear_wait(self->mutex, 1000);
    ear_unlock(self->mutex);
    for (int i = 0; i < ADDITIONS; i++) {
        ear_lock(self->mutex);
        self->sum++;
        ear_unlock(self->mutex);
    }
}

static void a_wake_reaches_every_thread_and_a_lock_keeps_them_apart(void **state) {
    (void)state;
    tally shared = {.mutex = ear_mutex_create(NULL)};
    ear_thread *threads[4];
    for (size_t i = 0; i < EAR_COUNT(threads); i++)
        threads[i] = ear_thread_start(NULL, add, &shared);
    ear_sleep(0.05);
    ear_lock(shared.mutex);
    shared.may_begin = true;
    ear_wake(shared.mutex);
    ear_unlock(shared.mutex);
    for (size_t i = 0; i < EAR_COUNT(threads); i++)
        ear_thread_join(threads[i]);
    ear_mutex_destroy(shared.mutex);
    assert_int_equal(shared.sum, EAR_COUNT(threads) * ADDITIONS);
}

static void the_clock_counts_a_sleep_and_a_wait_ends_by_itself(void **state) {
    (void)state;
    double began = ear_monotonic_seconds();
    ear_sleep(0.05);
    assert_between(ear_monotonic_seconds() - began, 0.045, 30);
    ear_mutex *mutex = ear_mutex_create(NULL);
    ear_lock(mutex);
    ear_wait(mutex, 0.01);
    ear_unlock(mutex);
    ear_mutex_destroy(mutex);
    assert_true(ear_processor_count() >= 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_wake_reaches_every_thread_and_a_lock_keeps_them_apart),
        TEST(the_clock_counts_a_sleep_and_a_wait_ends_by_itself),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
