// Writing and reading little-endian records. A failure sticks, so it is checked once at the end.
#ifndef EAR_BASE_BYTES_H
#define EAR_BASE_BYTES_H

#include "base/report.h"

// Zeroed but for its allocator, it is empty. Free `data` with ear_free.
typedef struct ear_buffer {
    const ear_allocator *allocator;
    uint8_t *data;
    size_t size, capacity;
    bool failed; // out of memory
} ear_buffer;

// Adds `count` zero bytes and returns them, or null. A zero byte always follows the content.
void *ear_put_zeros(ear_buffer *buffer, size_t count);
void ear_put_bytes(ear_buffer *buffer, const void *bytes, size_t count);
void ear_put_u8(ear_buffer *buffer, uint8_t value);
void ear_put_u16(ear_buffer *buffer, uint16_t value);
void ear_put_u32(ear_buffer *buffer, uint32_t value);
void ear_put_u64(ear_buffer *buffer, uint64_t value);
void ear_put_f32(ear_buffer *buffer, float value);
void ear_put_f64(ear_buffer *buffer, double value);
void ear_put_string(ear_buffer *buffer, const char *text);                    // with its terminator
void ear_put_text(ear_buffer *buffer, const char *format, ...) EAR_PRINTF(2); // without
void ear_buffer_clear(ear_buffer *buffer);
void ear_buffer_free(ear_buffer *buffer);

typedef struct ear_cursor {
    const uint8_t *data;
    size_t size, offset;
    bool failed; // read past the end, or read a float that is not finite
} ear_cursor;

// After a failure these give zero, null or an empty string.
const void *ear_get_bytes(ear_cursor *cursor, size_t count);
uint8_t ear_get_u8(ear_cursor *cursor);
uint16_t ear_get_u16(ear_cursor *cursor);
uint32_t ear_get_u32(ear_cursor *cursor);
uint64_t ear_get_u64(ear_cursor *cursor);
float ear_get_f32(ear_cursor *cursor);
double ear_get_f64(ear_cursor *cursor);
const char *ear_get_string(ear_cursor *cursor); // points into the data

// A count of records, which fails if that many of at least `least_bytes` each cannot follow.
uint32_t ear_get_count(ear_cursor *cursor, size_t least_bytes);

#endif
