// Writes a pack. The same assets, added in the same order, give the same bytes.
#ifndef EAR_PACK_PACK_WRITER_H
#define EAR_PACK_PACK_WRITER_H

#include "pack/mount.h"

// Belongs to one thread at a time. What was at the path stays whole until the commit succeeds.
typedef struct ear_pack_writer ear_pack_writer;

ear_pack_writer *ear_pack_writer_open(const ear_allocator *allocator, const char *path,
                                      ear_report *report);

// Writes the bytes now, unless an earlier asset had the same. A failure sticks: it is reported
// once, and later calls and the commit fail too.
bool ear_pack_writer_add(ear_pack_writer *writer, ear_asset_kind kind, const char *name,
                         const void *bytes, size_t size, ear_report *report);

// Each frees the writer. The commit refuses two assets of one kind and name; `total_bytes`, which
// may be null, gets the pack's length. Abandoning null does nothing.
bool ear_pack_writer_commit(ear_pack_writer *writer, uint64_t *total_bytes, ear_report *report);
void ear_pack_writer_abandon(ear_pack_writer *writer);

#endif
