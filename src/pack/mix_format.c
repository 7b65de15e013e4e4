#include "pack/mix_format.h"

#include "pack/key_format.h"

#include <string.h>

static void encode_sends(ear_buffer *out, const ear_send_spec *sends, size_t count) {
    ear_put_u32(out, (uint32_t)count);
    for (size_t i = 0; i < count; i++) {
        ear_put_string(out, sends[i].bus);
        ear_key_encode(out, &ear_send_gain_key, &sends[i]);
    }
}

static void encode_bus(ear_buffer *out, const ear_bus_spec *bus) {
    ear_put_string(out, bus->name);
    ear_keys_encode(out, ear_bus_keys, bus, bus->given);
    encode_sends(out, bus->sends.items, bus->sends.count);
    ear_put_u32(out, (uint32_t)bus->effects.count);
    for (size_t i = 0; i < bus->effects.count; i++) {
        const ear_effect_spec *effect = &bus->effects.items[i];
        ear_put_u8(out, (uint8_t)effect->kind);
        ear_put_u32(out, (uint32_t)effect->line);
        ear_keys_encode(out, ear_effect_keys, effect, effect->given);
    }
}

static void encode_snapshot(ear_buffer *out, const ear_snapshot_spec *snapshot) {
    ear_put_string(out, snapshot->name);
    ear_key_encode(out, &ear_snapshot_ramp_key, snapshot);
    ear_put_u32(out, (uint32_t)snapshot->buses.count);
    for (size_t i = 0; i < snapshot->buses.count; i++) {
        const ear_snapshot_bus *bus = &snapshot->buses.items[i];
        ear_put_string(out, bus->bus);
        ear_keys_encode(out, ear_snapshot_bus_keys, bus,
                        (bus->sets_gain ? EAR_BIT(0) : 0) | (bus->sets_lowpass ? EAR_BIT(1) : 0));
        encode_sends(out, bus->sends.items, bus->sends.count);
    }
}

void ear_mix_encode(ear_buffer *out, const ear_mix_spec *mix) {
    ear_put_u32(out, (uint32_t)mix->buses.count);
    for (size_t i = 0; i < mix->buses.count; i++)
        encode_bus(out, &mix->buses.items[i]);
    ear_put_u32(out, (uint32_t)mix->ducks.count);
    for (size_t i = 0; i < mix->ducks.count; i++)
        ear_keys_encode(out, ear_duck_keys, &mix->ducks.items[i], mix->ducks.items[i].given);
    ear_put_u32(out, (uint32_t)mix->snapshots.count);
    for (size_t i = 0; i < mix->snapshots.count; i++)
        encode_snapshot(out, &mix->snapshots.items[i]);
}

// One that follows `count` others, none of which may be to the same bus.
static ear_send_spec decode_send(ear_cursor *in, const ear_send_spec *others, size_t count) {
    ear_send_spec send = {.bus = ear_get_name(in)};
    ear_key_decode(in, &ear_send_gain_key, &send);
    for (size_t i = 0; i < count; i++)
        in->failed |= strcmp(others[i].bus, send.bus) == 0;
    return send;
}

static ear_effect_spec decode_effect(ear_cursor *in) {
    uint8_t byte = ear_get_u8(in);
    in->failed |= byte >= EAR_EFFECT_KIND_COUNT;
    ear_effect_kind kind = in->failed ? EAR_EFFECT_EQ : (ear_effect_kind)byte;
    ear_effect_spec effect = ear_effect_spec_defaults(kind);
    effect.line = ear_get_line(in);
    effect.given = ear_keys_decode(in, ear_effect_keys, &effect);
    in->failed |= (effect.given & ~ear_effect_keys_taken(kind)) != 0 ||
                  (ear_effect_keys_needed(kind) & ~effect.given) != 0;
    return effect;
}

static bool decode_bus(const ear_allocator *allocator, ear_bus_spec *bus, ear_cursor *in) {
    bus->given = ear_keys_decode(in, ear_bus_keys, bus);
    for (uint32_t left = ear_get_count_to(in, 10, EAR_BUS_SENDS_MAX); left > 0; left--) {
        ear_send_spec send = decode_send(in, bus->sends.items, bus->sends.count);
        if (!EAR_ARRAY_PUSH(allocator, bus->sends, send))
            return false;
    }
    for (uint32_t left = ear_get_count_to(in, 9, EAR_BUS_EFFECTS_MAX); left > 0; left--)
        if (!EAR_ARRAY_PUSH(allocator, bus->effects, decode_effect(in)))
            return false;
    return true;
}

static bool is_wired(const ear_mix_spec *mix, const ear_bus_spec *bus) {
    if (strcmp(bus->name, ear_standard_buses[EAR_MASTER_BUS]) == 0)
        return !bus->parent && bus->sends.count == 0;
    for (size_t i = 0; i < bus->sends.count; i++)
        if (!ear_mix_spec_has_bus(mix, bus->sends.items[i].bus))
            return false;
    return ear_mix_spec_has_bus(mix, bus->parent);
}

static bool decode_buses(const ear_allocator *allocator, ear_mix_spec *mix, ear_cursor *in) {
    uint32_t count = ear_get_count_to(in, 14, EAR_BUSES_MAX);
    for (uint32_t i = 0; i < count; i++) {
        const char *name = ear_get_name(in);
        in->failed |= strlen(name) > EAR_BUS_NAME_LENGTH_MAX || ear_mix_spec_bus(mix, name);
        if (!EAR_ARRAY_PUSH(allocator, mix->buses, ear_bus_spec_defaults(name)) ||
            !decode_bus(allocator, &mix->buses.items[i], in))
            return false;
    }
    for (uint32_t i = 0; i < count; i++)
        in->failed |= !is_wired(mix, &mix->buses.items[i]);
    const ear_bus_spec *circle[EAR_BUSES_MAX];
    in->failed |=
        ear_mix_spec_bus_count(mix) > EAR_BUSES_MAX || ear_mix_spec_circle(mix, circle) > 0;
    return true;
}

static bool decode_ducks(const ear_allocator *allocator, ear_mix_spec *mix, ear_cursor *in) {
    for (uint32_t left = ear_get_count_to(in, 8, EAR_DUCKS_MAX); left > 0; left--) {
        ear_duck_spec duck = ear_duck_spec_defaults();
        duck.given = ear_keys_decode(in, ear_duck_keys, &duck);
        in->failed |= !ear_mix_spec_has_bus(mix, duck.bus) ||
                      !ear_mix_spec_has_bus(mix, duck.under) || strcmp(duck.bus, duck.under) == 0;
        if (!EAR_ARRAY_PUSH(allocator, mix->ducks, duck))
            return false;
    }
    return true;
}

static bool decode_snapshot_bus(const ear_allocator *allocator, const ear_mix_spec *mix,
                                ear_snapshot_bus *bus, ear_cursor *in) {
    uint32_t given = ear_keys_decode(in, ear_snapshot_bus_keys, bus);
    bus->sets_gain = given & EAR_BIT(0);
    bus->sets_lowpass = given & EAR_BIT(1);
    in->failed |= !ear_mix_spec_has_bus(mix, bus->bus);
    for (uint32_t left = ear_get_count_to(in, 10, EAR_BUS_SENDS_MAX); left > 0; left--) {
        ear_send_spec send = decode_send(in, bus->sends.items, bus->sends.count);
        in->failed |= !ear_bus_spec_send(ear_mix_spec_bus(mix, bus->bus), send.bus);
        if (!EAR_ARRAY_PUSH(allocator, bus->sends, send))
            return false;
    }
    return true;
}

static bool decode_snapshot(const ear_allocator *allocator, const ear_mix_spec *mix,
                            ear_snapshot_spec *snapshot, ear_cursor *in) {
    ear_key_decode(in, &ear_snapshot_ramp_key, snapshot);
    uint32_t count = ear_get_count_to(in, 10, EAR_BUSES_MAX);
    for (uint32_t i = 0; i < count; i++) {
        ear_snapshot_bus bus = {.bus = ear_get_name(in), .lowpass = (float)EAR_LOWPASS_OPEN};
        for (uint32_t j = 0; j < i; j++)
            in->failed |= strcmp(snapshot->buses.items[j].bus, bus.bus) == 0;
        if (!EAR_ARRAY_PUSH(allocator, snapshot->buses, bus) ||
            !decode_snapshot_bus(allocator, mix, &snapshot->buses.items[i], in))
            return false;
    }
    return true;
}

static bool decode_snapshots(const ear_allocator *allocator, ear_mix_spec *mix, ear_cursor *in) {
    uint32_t count = ear_get_count_to(in, 14, EAR_MIX_SNAPSHOTS_MAX);
    for (uint32_t i = 0; i < count; i++) {
        ear_snapshot_spec snapshot = {.name = ear_get_name(in)};
        in->failed |= strcmp(snapshot.name, EAR_RESERVED_SNAPSHOT) == 0;
        for (uint32_t j = 0; j < i; j++)
            in->failed |= strcmp(mix->snapshots.items[j].name, snapshot.name) == 0;
        if (!EAR_ARRAY_PUSH(allocator, mix->snapshots, snapshot) ||
            !decode_snapshot(allocator, mix, &mix->snapshots.items[i], in))
            return false;
    }
    return true;
}

bool ear_mix_decode(const ear_allocator *allocator, ear_mix_spec *mix, ear_cursor *in) {
    return decode_buses(allocator, mix, in) && decode_ducks(allocator, mix, in) &&
           decode_snapshots(allocator, mix, in);
}
