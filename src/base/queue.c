#include "base/queue.h"

#include "base/memory.h"

#include <string.h>

bool ear_queue_reserve(ear_queue *queue, size_t needed) {
    size_t old_capacity = queue->capacity;
    if (!ear_reserve(queue->allocator, &queue->records, &queue->capacity, needed,
                     queue->record_size))
        return false;
    // It at least doubled, so the records that had wrapped round fit after the others.
    if (queue->capacity > old_capacity && queue->first + queue->count > old_capacity)
        memcpy(queue->records + old_capacity * queue->record_size, queue->records,
               (queue->first + queue->count - old_capacity) * queue->record_size);
    return true;
}

bool ear_queue_push(ear_queue *queue, const void *record) {
    if (!ear_queue_reserve(queue, queue->count + 1))
        return false;
    size_t at = (queue->first + queue->count++) % queue->capacity;
    memcpy(queue->records + at * queue->record_size, record, queue->record_size);
    return true;
}

void *ear_queue_front(const ear_queue *queue) {
    return queue->count ? queue->records + queue->first * queue->record_size : NULL;
}

void ear_queue_pop(ear_queue *queue) {
    queue->first = --queue->count ? (queue->first + 1) % queue->capacity : 0;
}

void ear_queue_free(ear_queue *queue) {
    ear_free(queue->allocator, queue->records);
}
