#include "counting.h"

#include "harness.h"

#include <stdlib.h>
#include <string.h>

enum {
    HEADER_BYTES = 64, // holds a block's size, and keeps the largest alignment that is asked for
};

static void *allocate(void *user, size_t bytes, size_t alignment) {
    (void)alignment;
    bench_tally *tally = user;
    char *block = aligned_alloc(HEADER_BYTES, (bytes / HEADER_BYTES + 2) * HEADER_BYTES);
    if (!block)
        return NULL;
    memcpy(block, &bytes, sizeof bytes);
    size_t held = atomic_fetch_add(&tally->held, bytes) + bytes;
    for (size_t most = tally->most; most < held;)
        if (atomic_compare_exchange_weak(&tally->most, &most, held))
            break;
    return block + HEADER_BYTES;
}

static void release(void *user, void *memory) {
    if (!memory)
        return;
    char *block = (char *)memory - HEADER_BYTES;
    size_t bytes;
    memcpy(&bytes, block, sizeof bytes);
    atomic_fetch_sub(&((bench_tally *)user)->held, bytes);
    free(block);
}

ear_allocator bench_counting_allocator(bench_tally *tally) {
    return (ear_allocator){allocate, release, tally};
}

void bench_check_all_released(const bench_tally *tally) {
    size_t held = tally->held;
    if (held != 0)
        bench_fail("Earshot: %zu bytes are still held after ear_destroy", held);
}
