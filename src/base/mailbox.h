// The newest value from one thread to one other, in a triple buffer. Neither ever waits, and unlike
// a full ring it drops the old and keeps the new.
#ifndef EAR_BASE_MAILBOX_H
#define EAR_BASE_MAILBOX_H

#include <earshot/core.h>

#include <stdatomic.h>

typedef struct ear_mailbox {
    unsigned char *buffers;
    size_t stride;
    unsigned writing, reading;
    _Atomic unsigned between; // the third buffer, and whether it is unread
} ear_mailbox;

// The value is all zeros until the first post.
bool ear_mailbox_init(ear_mailbox *mailbox, const ear_allocator *allocator, size_t size);
void ear_mailbox_free(ear_mailbox *mailbox, const ear_allocator *allocator);

// The writer fills in the whole draft, which holds some older value, then posts it.
void *ear_mailbox_draft(const ear_mailbox *mailbox);
void ear_mailbox_post(ear_mailbox *mailbox);

// The newest value, which stays put until the next call.
const void *ear_mailbox_read(ear_mailbox *mailbox);

#endif
