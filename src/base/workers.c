#include "base/workers.h"

#include "base/memory.h"
#include "base/thread.h"

typedef struct job_list {
    ear_job *first, *last;
} job_list;

struct ear_workers {
    const ear_allocator *allocator;
    ear_mutex *mutex;
    job_list waiting, finished;
    size_t unfinished;
    bool stopping;
    unsigned thread_count, most_threads;
    ear_thread *threads[EAR_WORKERS_MAX];
};

static void append(job_list *list, ear_job *job) {
    job->next = NULL;
    *(list->first ? &list->last->next : &list->first) = job;
    list->last = job;
}

static ear_job *take(job_list *list) {
    ear_job *job = list->first;
    if (job)
        list->first = job->next;
    return job;
}

// The mutex is held before and after.
static void run_next(ear_workers *workers) {
    ear_job *job = take(&workers->waiting);
    ear_unlock(workers->mutex);
    job->run(job);
    ear_lock(workers->mutex);
    append(&workers->finished, job);
    workers->unfinished--;
    ear_wake(workers->mutex);
}

static void work(void *user) {
    ear_workers *workers = user;
    ear_lock(workers->mutex);
    while (!workers->stopping) {
        if (workers->waiting.first)
            run_next(workers);
        else
            ear_wait(workers->mutex, 60);
    }
    ear_unlock(workers->mutex);
}

ear_workers *ear_workers_create(const ear_allocator *allocator, unsigned most_threads) {
    ear_workers *workers = ear_alloc(allocator, 1, sizeof *workers);
    if (!workers)
        return NULL;
    workers->allocator = allocator;
    workers->most_threads = most_threads < EAR_WORKERS_MAX ? most_threads : EAR_WORKERS_MAX;
    workers->mutex = ear_mutex_create(allocator);
    if (workers->mutex)
        return workers;
    ear_free(allocator, workers);
    return NULL;
}

void ear_workers_stop(ear_workers *workers) {
    ear_lock(workers->mutex);
    workers->stopping = true;
    ear_wake(workers->mutex);
    ear_unlock(workers->mutex);
    while (workers->thread_count > 0)
        ear_thread_join(workers->threads[--workers->thread_count]);
    while (workers->waiting.first)
        append(&workers->finished, take(&workers->waiting));
}

void ear_workers_destroy(ear_workers *workers) {
    if (!workers)
        return;
    ear_workers_stop(workers);
    ear_mutex_destroy(workers->mutex);
    ear_free(workers->allocator, workers);
}

void ear_workers_add(ear_workers *workers, ear_job *job) {
    ear_lock(workers->mutex);
    append(&workers->waiting, job);
    if (++workers->unfinished > workers->thread_count &&
        workers->thread_count < workers->most_threads) {
        ear_thread *thread = ear_thread_start(workers->allocator, work, workers);
        if (thread)
            workers->threads[workers->thread_count++] = thread;
    }
    if (workers->thread_count == 0)
        run_next(workers);
    ear_wake(workers->mutex);
    ear_unlock(workers->mutex);
}

ear_job *ear_workers_collect(ear_workers *workers, double seconds) {
    ear_lock(workers->mutex);
    if (!workers->finished.first && seconds > 0)
        ear_wait(workers->mutex, seconds);
    ear_job *job = take(&workers->finished);
    ear_unlock(workers->mutex);
    return job;
}
