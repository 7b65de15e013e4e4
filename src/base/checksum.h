// Finding accidental damage to stored bytes.
#ifndef EAR_BASE_CHECKSUM_H
#define EAR_BASE_CHECKSUM_H

#include <earshot/core.h>

// The CRC-32 of zip and PNG. Start from 0, and pass each result back in to go on with more bytes.
uint32_t ear_crc32(uint32_t crc, const void *bytes, size_t count);

#endif
