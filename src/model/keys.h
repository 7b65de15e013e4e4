// Describes a record's fields, so that one table reads them from text, checks them, prints them and
// stores them. A record notes which were given in a mask, with a bit for each place in its table.
#ifndef EAR_MODEL_KEYS_H
#define EAR_MODEL_KEYS_H

#include "base/report.h"

typedef enum ear_key_type {
    EAR_KEY_FLAG,   // bool
    EAR_KEY_WHOLE,  // int32_t
    EAR_KEY_CHOICE, // int32_t: a place in `choices`
    EAR_KEY_FLOAT,
    EAR_KEY_DOUBLE,
    EAR_KEY_RANGE,  // float[2]: the lowest and the highest
    EAR_KEY_VECTOR, // ear_vector
    EAR_KEY_TEXT,   // const char *
} ear_key_type;

typedef struct ear_key {
    const char *name;
    ear_key_type type;
    size_t offset;
    double low, high;           // for numbers
    const char *const *choices; // ends with null
} ear_key;

// Packs store keys by their place, so a table may only grow at its end.
typedef struct ear_key_table {
    const ear_key *keys;
    uint32_t count;
} ear_key_table;

#define EAR_BIT(place) ((uint32_t)1 << (place))

// A day: the longest time that any key takes.
#define EAR_SECONDS_MAX 86400.0
#define EAR_GAIN_DB_MAX 60.0
#define EAR_PITCH_MIN 0.125
#define EAR_PITCH_MAX 8.0

// The key's place, or -1.
int ear_key_find(ear_key_table table, const char *name);

// The numbers that a key holds: three for a vector, two for a range, none for text, else one.
size_t ear_key_numbers(const ear_key *key);
double ear_key_get(const ear_key *key, const void *record, size_t which);
void ear_key_set(const ear_key *key, void *record, size_t which, double value);
const char *ear_key_get_text(const ear_key *key, const void *record);
void ear_key_set_text(const ear_key *key, void *record, const char *text);

// Whether the key can take that number; if not, it says why.
bool ear_key_check(const ear_key *key, double value, ear_place place, ear_report *report);

// The place of a word among the key's choices; or -1, with an error that lists them.
int ear_key_choose(const ear_key *key, const char *word, ear_place place, ear_report *report);

#endif
