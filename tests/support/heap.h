// An allocator that counts, for any number of threads.
#ifndef EAR_TESTS_HEAP_H
#define EAR_TESTS_HEAP_H

#include <earshot/core.h>

#include <stdatomic.h>

typedef struct test_heap {
    atomic_long bytes, blocks; // in use
    atomic_long peak_bytes;
} test_heap;

ear_allocator test_heap_allocator(test_heap *heap);

#endif
