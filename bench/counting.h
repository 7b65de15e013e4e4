// An allocator that counts what an engine holds.
#ifndef BENCH_COUNTING_H
#define BENCH_COUNTING_H

#include <earshot/core.h>

#include <stdatomic.h>

typedef struct bench_tally {
    atomic_size_t held, most; // bytes
} bench_tally;

ear_allocator bench_counting_allocator(bench_tally *tally);

// For after ear_destroy.
void bench_check_all_released(const bench_tally *tally);

#endif
