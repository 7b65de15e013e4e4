#include "cook/head/hdf5.h"

#include "base/bytes.h"
#include "base/maths.h"

#include <string.h>

static const char signature[8] = {'\x89', 'H', 'D', 'F', '\r', '\n', '\x1a', '\n'};

enum {
    STRING_CLASS = 3
};

bool ear_hdf5_has_signature(const uint8_t *bytes, size_t size) {
    return size > 0 && memcmp(bytes, signature, EAR_MIN(size, sizeof signature)) == 0;
}

uint64_t ear_hdf5_stated_size(const uint8_t *bytes, size_t size) {
    // By the superblock's version: where it gives the width of an address, and where those begin.
    static const size_t width_at[] = {13, 13, 9, 9};
    static const size_t addresses_at[] = {24, 28, 12, 12};
    if (size < 64)
        return UINT64_MAX;
    size_t version = bytes[sizeof signature];
    if (version > 3)
        return 0;
    size_t width = bytes[width_at[version]];
    ear_cursor in = {.data = bytes, .size = size, .offset = addresses_at[version]};
    ear_get_bytes(&in, 2 * width); // the end of the file is the third address
    return width == 8 ? ear_get_u64(&in) : width == 4 ? ear_get_u32(&in) : 0;
}

static size_t padded(size_t size, unsigned version) {
    return version == 1 ? (size + 7) / 8 * 8 : size;
}

// An attribute's message is a header, then its name, its type, its shape and its value.
static bool read_text(ear_cursor in, unsigned version, size_t name_size, char *text, size_t room) {
    if (ear_get_u8(&in) != version)
        return false;
    ear_get_u8(&in);
    if (ear_get_u16(&in) != name_size)
        return false;
    size_t type_size = padded(ear_get_u16(&in), version);
    size_t shape_size = padded(ear_get_u16(&in), version);
    ear_get_bytes(&in, (version == 3) + padded(name_size, version));
    ear_cursor type = in;
    bool is_string = (ear_get_u32(&type) & 15) == STRING_CLASS;
    size_t length = ear_get_u32(&type);
    ear_get_bytes(&in, type_size + shape_size);
    const char *value = ear_get_bytes(&in, length);
    if (!value || !is_string || length >= room)
        return false;
    memcpy(text, value, length);
    text[length] = '\0';
    return true;
}

bool ear_hdf5_find_text(const uint8_t *bytes, size_t size, const char *name, char *text,
                        size_t room) {
    size_t name_size = strlen(name) + 1;
    for (size_t at = 9; at + name_size <= size; at++) {
        if (bytes[at] != (uint8_t)name[0] || memcmp(bytes + at, name, name_size) != 0)
            continue;
        for (unsigned version = 1; version <= 3; version++) {
            ear_cursor in = {.data = bytes, .size = size, .offset = at - (version == 3 ? 9 : 8)};
            if (read_text(in, version, name_size, text, room))
                return true;
        }
    }
    return false;
}
