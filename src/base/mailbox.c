#include "base/mailbox.h"

#include "base/memory.h"

enum {
    INDEX = 3,
    UNREAD = 4
};

bool ear_mailbox_init(ear_mailbox *mailbox, const ear_allocator *allocator, size_t size) {
    mailbox->stride = (size + EAR_CACHE_LINE - 1) / EAR_CACHE_LINE * EAR_CACHE_LINE;
    mailbox->writing = 0;
    mailbox->reading = 1;
    atomic_init(&mailbox->between, 2);
    mailbox->buffers = ear_alloc(allocator, 3, mailbox->stride);
    return mailbox->buffers != NULL;
}

void ear_mailbox_free(ear_mailbox *mailbox, const ear_allocator *allocator) {
    ear_free(allocator, mailbox->buffers);
}

void *ear_mailbox_draft(const ear_mailbox *mailbox) {
    return mailbox->buffers + mailbox->writing * mailbox->stride;
}

void ear_mailbox_post(ear_mailbox *mailbox) {
    mailbox->writing = atomic_exchange(&mailbox->between, mailbox->writing | UNREAD) & INDEX;
}

const void *ear_mailbox_read(ear_mailbox *mailbox) {
    if (atomic_load(&mailbox->between) & UNREAD)
        mailbox->reading = atomic_exchange(&mailbox->between, mailbox->reading) & INDEX;
    return mailbox->buffers + mailbox->reading * mailbox->stride;
}
