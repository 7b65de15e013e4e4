// The latest cues and log lines. Adding never waits for a reader, who has a cursor of their own and
// misses what has been overwritten.
#ifndef EAR_STUDIO_JOURNAL_H
#define EAR_STUDIO_JOURNAL_H

#include "base/bytes.h"

#include <earshot/events.h>

typedef struct ear_journal ear_journal;

ear_journal *ear_journal_create(const ear_allocator *allocator);
void ear_journal_destroy(ear_journal *journal);

void ear_journal_add_cue(ear_journal *journal, const ear_event *cue);
void ear_journal_add_line(ear_journal *journal, ear_log_level level, const char *text);

// Each writes a message with the oldest of what is new since `*cursor`, which is 0 at first; or
// nothing.
void ear_put_cues(ear_buffer *out, ear_journal *journal, uint64_t *cursor);
void ear_put_log(ear_buffer *out, ear_journal *journal, uint64_t *cursor);

const char *ear_log_level_name(ear_log_level level);

#endif
