// A first-in, first-out queue of fixed-size records that grows. It belongs to one thread.
#ifndef EAR_BASE_QUEUE_H
#define EAR_BASE_QUEUE_H

#include <earshot/core.h>

// Zeroed but for its allocator and record size, it is empty.
typedef struct ear_queue {
    const ear_allocator *allocator;
    size_t record_size;
    unsigned char *records;
    size_t first, count, capacity;
} ear_queue;

// False when out of memory.
bool ear_queue_reserve(ear_queue *queue, size_t needed);
bool ear_queue_push(ear_queue *queue, const void *record);

// The oldest record, or null; and dropping it.
void *ear_queue_front(const ear_queue *queue);
void ear_queue_pop(ear_queue *queue);

void ear_queue_free(ear_queue *queue);

#endif
