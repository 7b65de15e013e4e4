#include "base/bytes.h"

#include "base/memory.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void *ear_put_zeros(ear_buffer *buffer, size_t count) {
    if (buffer->failed || count > SIZE_MAX / 2 ||
        !ear_reserve(buffer->allocator, &buffer->data, &buffer->capacity, buffer->size + count + 1,
                     1)) {
        buffer->failed = true;
        return NULL;
    }
    buffer->size += count;
    return buffer->data + buffer->size - count;
}

void ear_put_bytes(ear_buffer *buffer, const void *bytes, size_t count) {
    void *room = ear_put_zeros(buffer, count);
    if (room && count > 0)
        memcpy(room, bytes, count);
}

static void put_integer(ear_buffer *buffer, uint64_t value, size_t count) {
    uint8_t *room = ear_put_zeros(buffer, count);
    for (size_t i = 0; room && i < count; i++)
        room[i] = (uint8_t)(value >> 8 * i);
}

void ear_put_u8(ear_buffer *buffer, uint8_t value) {
    put_integer(buffer, value, sizeof value);
}

void ear_put_u16(ear_buffer *buffer, uint16_t value) {
    put_integer(buffer, value, sizeof value);
}

void ear_put_u32(ear_buffer *buffer, uint32_t value) {
    put_integer(buffer, value, sizeof value);
}

void ear_put_u64(ear_buffer *buffer, uint64_t value) {
    put_integer(buffer, value, sizeof value);
}

void ear_put_f32(ear_buffer *buffer, float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    ear_put_u32(buffer, bits);
}

void ear_put_f64(ear_buffer *buffer, double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    ear_put_u64(buffer, bits);
}

void ear_put_string(ear_buffer *buffer, const char *text) {
    ear_put_bytes(buffer, text, strlen(text) + 1);
}

void ear_put_text(ear_buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *room = ear_put_zeros(buffer, (size_t)length);
    if (!room)
        return;
    va_start(arguments, format);
    vsnprintf(room, (size_t)length + 1, format, arguments);
    va_end(arguments);
}

void ear_buffer_clear(ear_buffer *buffer) {
    if (buffer->data)
        memset(buffer->data, 0, buffer->size);
    buffer->size = 0;
    buffer->failed = false;
}

void ear_buffer_free(ear_buffer *buffer) {
    ear_free(buffer->allocator, buffer->data);
    *buffer = (ear_buffer){.allocator = buffer->allocator};
}

const void *ear_get_bytes(ear_cursor *cursor, size_t count) {
    if (cursor->failed || count > cursor->size - cursor->offset) {
        cursor->failed = true;
        return NULL;
    }
    cursor->offset += count;
    return cursor->data + cursor->offset - count;
}

static uint64_t get_integer(ear_cursor *cursor, size_t count) {
    const uint8_t *bytes = ear_get_bytes(cursor, count);
    uint64_t value = 0;
    for (size_t i = 0; bytes && i < count; i++)
        value |= (uint64_t)bytes[i] << 8 * i;
    return value;
}

uint8_t ear_get_u8(ear_cursor *cursor) {
    return (uint8_t)get_integer(cursor, 1);
}

uint16_t ear_get_u16(ear_cursor *cursor) {
    return (uint16_t)get_integer(cursor, 2);
}

uint32_t ear_get_u32(ear_cursor *cursor) {
    return (uint32_t)get_integer(cursor, 4);
}

uint64_t ear_get_u64(ear_cursor *cursor) {
    return get_integer(cursor, 8);
}

float ear_get_f32(ear_cursor *cursor) {
    uint32_t bits = ear_get_u32(cursor);
    float value;
    memcpy(&value, &bits, sizeof value);
    cursor->failed |= !isfinite(value);
    return cursor->failed ? 0 : value;
}

double ear_get_f64(ear_cursor *cursor) {
    uint64_t bits = ear_get_u64(cursor);
    double value;
    memcpy(&value, &bits, sizeof value);
    cursor->failed |= !isfinite(value);
    return cursor->failed ? 0 : value;
}

const char *ear_get_string(ear_cursor *cursor) {
    size_t left = cursor->size - cursor->offset;
    const uint8_t *end = left > 0 ? memchr(cursor->data + cursor->offset, 0, left) : NULL;
    size_t length = end ? (size_t)(end - cursor->data) - cursor->offset : left;
    const char *text = ear_get_bytes(cursor, length + 1);
    return text ? text : "";
}

uint32_t ear_get_count(ear_cursor *cursor, size_t least_bytes) {
    uint32_t count = ear_get_u32(cursor);
    cursor->failed |= count > (cursor->size - cursor->offset) / least_bytes;
    return cursor->failed ? 0 : count;
}
