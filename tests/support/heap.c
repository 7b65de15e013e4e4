#include "support/heap.h"

#include <stdlib.h>

#ifdef _WIN32
#include <malloc.h>
#define aligned_alloc(alignment, bytes) _aligned_malloc(bytes, alignment)
#define aligned_free _aligned_free
#else
#define aligned_free free
#endif

enum {
    HEADER = 64
}; // keeps the strictest alignment

static void *allocate(void *user, size_t bytes, size_t alignment) {
    (void)alignment;
    test_heap *heap = user;
    long *block = aligned_alloc(HEADER, (bytes / HEADER + 2) * HEADER);
    if (!block)
        return NULL;
    *block = (long)bytes;
    heap->blocks++;
    long in_use = atomic_fetch_add(&heap->bytes, *block) + *block;
    if (in_use > heap->peak_bytes)
        heap->peak_bytes = in_use;
    return (char *)block + HEADER;
}

static void release(void *user, void *memory) {
    test_heap *heap = user;
    long *block = (void *)((char *)memory - HEADER);
    heap->bytes -= *block;
    heap->blocks--;
    aligned_free(block);
}

ear_allocator test_heap_allocator(test_heap *heap) {
    return (ear_allocator){allocate, release, heap};
}
