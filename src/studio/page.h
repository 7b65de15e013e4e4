// The page's files, which the build embeds from src/studio/page.
#ifndef EAR_STUDIO_PAGE_H
#define EAR_STUDIO_PAGE_H

#include <stddef.h>

typedef struct ear_page_file {
    const char *name; // null after the last
    const unsigned char *bytes;
    size_t size;
} ear_page_file;

extern const ear_page_file ear_page_files[];

#endif
