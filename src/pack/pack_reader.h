// A pack as a source of assets. Opening one reads its header and its index, and nothing else.
#ifndef EAR_PACK_PACK_READER_H
#define EAR_PACK_PACK_READER_H

#include "pack/mount.h"

// Let go of the result with ear_source_release.
ear_source *ear_pack_open_file(const ear_allocator *allocator, const char *path,
                               ear_report *report);

// Takes over the reader, and closes it even if it fails.
ear_source *ear_pack_open_reader(const ear_allocator *allocator, const ear_reader *reader,
                                 ear_report *report);

// The bytes must last until `release`, which may be null, is called: also when this fails.
ear_source *ear_pack_open_memory(const ear_allocator *allocator, const void *bytes, size_t count,
                                 void (*release)(void *user), void *user, ear_report *report);

typedef struct ear_pack_entry {
    uint32_t kind; // an ear_asset_kind, or a higher number from a later Earshot
    uint32_t checksum;
    const char *name;
    uint64_t offset, size; // entries with the same content have the same range
} ear_pack_entry;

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

// "sound", "wave", "stream", "project" or "unknown".
const char *ear_pack_kind_name(uint32_t kind);

#endif
