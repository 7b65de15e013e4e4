#include "cook/media_cook.h"

#include "cook/audio/wave_cook.h"

bool ear_cook_media(ear_buffer *out, ear_media_job *job, ear_report *report) {
    return ear_cook_wave(out, job->path, job->bytes, job->size, report);
}
