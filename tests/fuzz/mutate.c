#include "fuzz/fuzz.h"

#include "base/text.h"

#define WORD "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.-*/"

typedef struct span {
    size_t start, end;
} span;

double fuzz_edge_number(uint32_t choice) {
    static const double edges[] = {
        0,    1,    -1,    2,     0.5,    0.125, 8,        10,       16,   60,    64,
        100,  180,  256,   360,   -200,   0.002, 1e-3,     1e-6,     1e-9, 1e-30, 1e-45,
        1000, 4096, 20000, 24000, 86400,  65536, 1e6,      -1e6,     1e9,  -1e9,  4294967296.0,
        1e12, 1e19, 3e38,  1e300, -1e300, NAN,   INFINITY, -INFINITY};
    return edges[choice % EAR_COUNT(edges)];
}

static size_t below(ear_random *random, size_t limit) {
    return ear_random_below(random, (uint32_t)limit);
}

static bool is_in_word(uint8_t c) {
    return c && strchr(WORD, c);
}

static bool is_in_line(uint8_t c) {
    return c != '\n';
}

// The run around a place, leaving out the input's first byte.
static span run_at(fuzz_bytes text, size_t place, bool (*belongs)(uint8_t)) {
    span run = {place, place};
    while (run.start > 1 && belongs(text.data[run.start - 1]))
        run.start--;
    while (run.end < text.size && belongs(text.data[run.end]))
        run.end++;
    return run;
}

static size_t replace(uint8_t *data, size_t size, span old, const void *bytes, size_t count) {
    if (size - (old.end - old.start) + count > FUZZ_INPUT_MAX)
        return size;
    memmove(data + old.start + count, data + old.end, size - old.end);
    memcpy(data + old.start, bytes, count);
    return size - (old.end - old.start) + count;
}

static size_t change_number(uint8_t *data, size_t size, size_t place, ear_random *random) {
    while (place < size && !ear_is_digit((char)data[place]))
        place++;
    char text[32];
    double number = below(random, 3) ? fuzz_edge_number((uint32_t)ear_random_next(random))
                                     : ear_random_between(random, 0, 1);
    snprintf(text, sizeof text, "%g", number);
    span old = run_at((fuzz_bytes){data, size}, place, is_in_word);
    return replace(data, size, old, text, strlen(text));
}

static size_t mutate_text(uint8_t *data, size_t size, fuzz_bytes donor, ear_random *random) {
    size_t place = 1 + below(random, size), choice = below(random, 8);
    if (choice < 4)
        return change_number(data, size, place, random);
    bool (*belongs)(uint8_t) = choice < 6 ? is_in_word : is_in_line;
    span old = run_at((fuzz_bytes){data, size}, place, belongs);
    span given = run_at(donor, 1 + below(random, donor.size), belongs);
    if (choice == 6) {
        old.end = old.start;
        given.end += given.end < donor.size;
    } else if (choice == 7) {
        given.end = given.start;
    }
    return replace(data, size, old, donor.data + given.start, given.end - given.start);
}

// Records say their counts and sizes first, and samples follow.
static size_t mutate_bytes(uint8_t *data, size_t size, ear_random *random) {
    size_t place = 1 + below(random, below(random, 2) ? size : EAR_MIN(size, 96));
    double wide = fuzz_edge_number((uint32_t)ear_random_next(random));
    float narrow = isfinite(wide) ? (float)EAR_CLAMP(wide, -3e38, 3e38) : (float)wide;
    uint32_t whole = (1U << below(random, 32)) - (uint32_t)below(random, 2);
    uint8_t byte = (uint8_t)below(random, below(random, 2) ? 8 : 256);
    const fuzz_bytes values[] = {{(uint8_t *)&wide, 8},
                                 {(uint8_t *)&narrow, 4},
                                 {(uint8_t *)&whole, 4},
                                 {&byte, 1},
                                 {&byte, 1}};
    if (below(random, 16) == 0)
        return place;
    fuzz_bytes value = values[below(random, EAR_COUNT(values))];
    return replace(data, size, (span){place, EAR_MIN(size, place + value.size)}, value.data,
                   value.size);
}

static fuzz_bytes choose_donor(const fuzz_seeds *seeds, uint8_t kind, ear_random *random) {
    fuzz_bytes donor = {0};
    for (int tries = 0; tries < 12 && !(donor.data && donor.data[0] == kind); tries++)
        donor = seeds->items[below(random, seeds->count)];
    return donor;
}

size_t fuzz_mutate(uint8_t *data, size_t size, bool is_text, const fuzz_seeds *seeds,
                   ear_random *random) {
    return is_text && below(random, 16)
               ? mutate_text(data, size, choose_donor(seeds, data[0], random), random)
               : mutate_bytes(data, size, random);
}
