// The mix graph, as mix.toml describes it. None of these records owns its strings.
#ifndef EAR_MODEL_MIX_H
#define EAR_MODEL_MIX_H

#include "base/memory.h"
#include "model/buses.h"
#include "model/keys.h"

enum {
    EAR_BUS_EFFECTS_MAX = 16,
    EAR_BUS_SENDS_MAX = 16,
    EAR_DUCKS_MAX = 128,
    EAR_MIX_SNAPSHOTS_MAX = 256,
    EAR_BUS_NAME_LENGTH_MAX = 63
};

// A low-pass at or above the first, and a high-pass at or below the second, are out of the path.
#define EAR_LOWPASS_OPEN 20000.0
#define EAR_HIGHPASS_OPEN 10.0

// The values of every enumeration here are stored in packs.
typedef enum ear_effect_kind {
    EAR_EFFECT_EQ,
    EAR_EFFECT_COMPRESSOR,
    EAR_EFFECT_DELAY,
    EAR_EFFECT_REVERB,
    EAR_EFFECT_CONVOLUTION,
    EAR_EFFECT_CUSTOM, // the game's own callback
    EAR_EFFECT_KIND_COUNT
} ear_effect_kind;

typedef enum ear_eq_shape {
    EAR_EQ_PEAK,
    EAR_EQ_LOW_SHELF,
    EAR_EQ_HIGH_SHELF,
    EAR_EQ_LOWPASS,
    EAR_EQ_HIGHPASS,
} ear_eq_shape;

// Each kind uses its own fields, and `wet`. Times are seconds.
typedef struct ear_effect_spec {
    int32_t kind;
    uint32_t given;
    int32_t line;
    float wet; // 0..1
    int32_t shape;
    float frequency, gain_db, q;                           // 10..22000, -48..48, 0.05..50
    float threshold_db, ratio, attack, release, makeup_db; // -96..0, 1..1000, 0..10, 0..60, -48..48
    float time, feedback;                                  // 0.001..10, 0..0.99
    float decay, predelay, damping;                        // 0.05..60, 0..1, 0..1
    const char *file;                                      // the impulse response, from the root
    const char *name;                                      // of a callback
} ear_effect_spec;

typedef struct ear_send_spec {
    const char *bus;
    float gain_db;
} ear_send_spec;

typedef enum ear_when_full {
    EAR_FULL_STEAL,
    EAR_FULL_REJECT,
    EAR_FULL_QUEUE,
} ear_when_full;

typedef struct ear_bus_spec {
    const char *name;
    uint32_t given;
    const char *parent; // null for master
    float gain_db, lowpass;
    int32_t max_voices; // 0 for no limit
    int32_t when_full;
    EAR_ARRAY(ear_send_spec) sends;
    EAR_ARRAY(ear_effect_spec) effects;
} ear_bus_spec;

typedef struct ear_duck_spec {
    uint32_t given;
    const char *bus, *under;
    float gain_db, threshold_db;
    float attack, release; // seconds to complete
} ear_duck_spec;

// What a snapshot sets on one bus, in place of the bus's own values.
typedef struct ear_snapshot_bus {
    const char *bus;
    bool sets_gain, sets_lowpass;
    float gain_db, lowpass;
    EAR_ARRAY(ear_send_spec) sends; // each is one that the bus has
} ear_snapshot_bus;

typedef struct ear_snapshot_spec {
    const char *name;
    float ramp; // seconds to complete
    EAR_ARRAY(ear_snapshot_bus) buses;
} ear_snapshot_spec;

// Once read or decoded, every bus that it names is in `buses` or is a standard one, and parents and
// sends form no circle. A standard bus is listed only where the file mentions it. Zeroed, it is the
// mix of a project with no mix.toml.
typedef struct ear_mix_spec {
    EAR_ARRAY(ear_bus_spec) buses;
    EAR_ARRAY(ear_duck_spec) ducks;
    EAR_ARRAY(ear_snapshot_spec) snapshots;
} ear_mix_spec;

// What a take names to lift every snapshot, and so no snapshot's name.
#define EAR_RESERVED_SNAPSHOT "default"

extern const ear_key_table ear_bus_keys, ear_duck_keys, ear_effect_keys;
extern const ear_key ear_effect_kind_key, ear_send_gain_key, ear_snapshot_ramp_key;
extern const ear_key_table ear_snapshot_bus_keys; // gain_db, then lowpass

ear_bus_spec ear_bus_spec_defaults(const char *name);
ear_effect_spec ear_effect_spec_defaults(ear_effect_kind kind);
ear_duck_spec ear_duck_spec_defaults(void);

// Masks of places in ear_effect_keys: those that a kind may have, and those that it must.
uint32_t ear_effect_keys_taken(ear_effect_kind kind);
uint32_t ear_effect_keys_needed(ear_effect_kind kind);

void ear_mix_spec_free(const ear_allocator *allocator, ear_mix_spec *mix);

// Null unless it is listed.
const ear_bus_spec *ear_mix_spec_bus(const ear_mix_spec *mix, const char *name);
const ear_send_spec *ear_bus_spec_send(const ear_bus_spec *bus, const char *to);

// These count the standard buses, listed or not.
bool ear_mix_spec_has_bus(const ear_mix_spec *mix, const char *name);
size_t ear_mix_spec_bus_count(const ear_mix_spec *mix);

// The length of a circle of parents and sends, or 0. Each bus in it feeds the next, and the last
// the first. The mix has at most EAR_BUSES_MAX buses.
size_t ear_mix_spec_circle(const ear_mix_spec *mix, const ear_bus_spec *circle[EAR_BUSES_MAX]);

#endif
