// Runs jobs on threads that are started as they are needed, and hands them back when done.
#ifndef EAR_BASE_WORKERS_H
#define EAR_BASE_WORKERS_H

#include <earshot/core.h>

enum {
    EAR_WORKERS_MAX = 64
};

// Each kind of job begins with this.
typedef struct ear_job {
    void (*run)(struct ear_job *job);
    struct ear_job *next;
} ear_job;

typedef struct ear_workers ear_workers;

// With no threads, a job runs inside ear_workers_add.
ear_workers *ear_workers_create(const ear_allocator *allocator, unsigned most_threads);

// Waits for the running jobs. Those that never started can then be collected with the others.
void ear_workers_stop(ear_workers *workers);
void ear_workers_destroy(ear_workers *workers);

void ear_workers_add(ear_workers *workers, ear_job *job);

// The job that finished first, waiting at most that long for one; or null.
ear_job *ear_workers_collect(ear_workers *workers, double seconds);

#endif
