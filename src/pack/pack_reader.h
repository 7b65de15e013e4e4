// A pack as a source of assets. Opening one reads its header and its index, and nothing else.
#ifndef EAR_PACK_PACK_READER_H
#define EAR_PACK_PACK_READER_H

#include "pack/mount.h"
#include "pack/pack_format.h"

// What messages call a reader that has no name.
#define EAR_PACK_UNNAMED "(pack)"

// Let go of the result with ear_source_release.
ear_source *ear_pack_open_file(const ear_allocator *allocator, const char *path,
                               ear_report *report);

// Takes over the reader, and closes it even if it fails.
ear_source *ear_pack_open_reader(const ear_allocator *allocator, const ear_reader *reader,
                                 ear_report *report);

// The bytes must last until `release`, which may be null, is called: also when this fails.
ear_source *ear_pack_open_memory(const ear_allocator *allocator, const void *bytes, size_t count,
                                 void (*release)(void *user), void *user, ear_report *report);

// It lasts as long as the source.
typedef struct ear_pack_listing {
    uint32_t version;
    uint64_t bytes;                // the pack's length
    const ear_pack_entry *entries; // in order of kind, then of name
    size_t count;
} ear_pack_listing;

// These two take only a source that was opened by a function above.
ear_pack_listing ear_pack_list(const ear_source *source);

// Reads the whole pack, and reports each damaged asset.
bool ear_pack_verify(ear_source *source, ear_report *report);

#endif
