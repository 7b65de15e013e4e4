// Which effects are on which bus, from one graph to the next; and the game's own.
#include "engine/state.h"

#include <string.h>

// Those that every layout has: the ambisonic ones, and the sends to rooms.
#define SPACE_LANES (EAR_BIT(EAR_LANES_MAX) - EAR_BIT(EAR_W_LANE))

static void release_custom(const ear_engine *engine, ear_custom_effect *custom) {
    if (!custom || --custom->users > 0)
        return;
    if (custom->release)
        custom->release(custom->user);
    ear_free(engine->allocator, custom);
}

static void destroy(const ear_engine *engine, const ear_effect_record *record) {
    ear_effect_destroy(record->run.effect);
    release_custom(engine, record->custom);
}

static ear_custom_effect **find_custom(const ear_mix *mix, const char *name) {
    for (size_t i = 0; i < mix->customs.count; i++)
        if (strcmp(mix->customs.items[i]->name, name) == 0)
            return &mix->customs.items[i];
    return NULL;
}

// False for an effect that lacks its impulse response or its callback, and so is left out.
static bool describe(ear_engine *engine, uint32_t bus, const ear_effect_spec *spec,
                     ear_effect_record *record, ear_effect_setup *setup) {
    *record = (ear_effect_record){.run.spec = *spec, .bus = (uint8_t)bus};
    record->run.spec.file = record->run.spec.name = NULL; // they go with the project
    *setup = (ear_effect_setup){.allocator = engine->allocator,
                                .kernels = engine->kernels,
                                .lanes = ear_layout_lanes(engine->layout) | SPACE_LANES};
    if (spec->kind == EAR_EFFECT_CONVOLUTION) {
        const ear_loaded_impulse *loaded = ear_project_impulse(&engine->store.project, spec->file);
        // Its gain is made part of its response, so a change of either is a new effect.
        record->impulse_stamp =
            loaded ? loaded->stamp + (uint64_t)ear_round(spec->gain_db * 1e4) : 0;
        setup->impulse = loaded ? &loaded->impulse : NULL;
        return loaded != NULL;
    }
    ear_custom_effect **custom =
        spec->kind == EAR_EFFECT_CUSTOM ? find_custom(&engine->mix, spec->name) : NULL;
    if (custom) {
        record->custom = *custom;
        setup->callback = (*custom)->callback;
        setup->user = (*custom)->user;
    }
    return spec->kind != EAR_EFFECT_CUSTOM || setup->callback;
}

static bool can_carry_on(const ear_effect_record *old, const ear_effect_record *wanted) {
    return old->bus == wanted->bus && !old->run.retired &&
           old->run.spec.kind == wanted->run.spec.kind &&
           old->impulse_stamp == wanted->impulse_stamp && old->custom == wanted->custom &&
           ear_effect_can_become(old->run.effect, &wanted->run.spec);
}

static bool retire_up_to(ear_engine *engine, uint32_t bus, size_t *from, size_t end,
                         ear_effect_list *next) {
    for (; *from < end; ++*from) {
        ear_effect_record old = engine->mix.effects.items[*from];
        if (old.bus != bus || (old.run.retired && ear_effect_is_done(old.run.effect)))
            continue;
        old.run.retired = true;
        if (!EAR_ARRAY_PUSH(engine->allocator, *next, old))
            return false;
    }
    return true;
}

// Old effects are matched in their order, since one that changed places would click.
static bool plan_effect(ear_engine *engine, uint32_t bus, const ear_effect_spec *spec, size_t *from,
                        ear_effect_list *next) {
    const ear_effect_list *old = &engine->mix.effects;
    ear_effect_record record;
    ear_effect_setup setup;
    if (!describe(engine, bus, spec, &record, &setup))
        return true;
    size_t match = *from;
    while (match < old->count && !can_carry_on(&old->items[match], &record))
        match++;
    if (match < old->count && !retire_up_to(engine, bus, from, match, next))
        return false;
    if (!EAR_ARRAY_RESERVE(engine->allocator, *next, next->count + 1))
        return false;
    record.run.effect =
        match < old->count ? old->items[(*from)++].run.effect : ear_effect_create(spec, &setup);
    if (!record.run.effect)
        return false;
    if (match == old->count && record.custom)
        record.custom->users++;
    next->items[next->count++] = record;
    return true;
}

bool ear_effects_plan(ear_engine *engine, ear_effect_list *next) {
    ear_mix *mix = &engine->mix;
    for (uint32_t bus = 0; bus < mix->bus_count; bus++) {
        const ear_bus_spec *spec = mix->buses[bus].spec;
        size_t from = 0;
        for (size_t i = 0; spec && i < spec->effects.count; i++)
            if (!plan_effect(engine, bus, &spec->effects.items[i], &from, next))
                return false;
        if (!retire_up_to(engine, bus, &from, mix->effects.count, next))
            return false;
    }
    return EAR_ARRAY_RESERVE(engine->allocator, mix->dropped,
                             mix->dropped.count + mix->effects.count);
}

static bool is_among(const ear_effect_list *list, const ear_effect *effect) {
    for (size_t i = 0; i < list->count; i++)
        if (list->items[i].run.effect == effect)
            return true;
    return false;
}

void ear_effects_adopt(ear_engine *engine, ear_effect_list *next, uint32_t graph_serial) {
    ear_mix *mix = &engine->mix;
    for (size_t i = 0; i < mix->effects.count; i++) {
        mix->effects.items[i].dropped_at = graph_serial;
        if (!is_among(next, mix->effects.items[i].run.effect))
            mix->dropped.items[mix->dropped.count++] = mix->effects.items[i];
    }
    ear_free(engine->allocator, mix->effects.items);
    mix->effects = *next;
}

void ear_effects_abandon(ear_engine *engine, ear_effect_list *next) {
    for (size_t i = 0; i < next->count; i++)
        if (!is_among(&engine->mix.effects, next->items[i].run.effect))
            destroy(engine, &next->items[i]);
    ear_free(engine->allocator, next->items);
}

bool ear_effects_collect(ear_engine *engine, uint32_t graph_serial) {
    ear_mix *mix = &engine->mix;
    size_t kept = 0;
    for (size_t i = 0; i < mix->dropped.count; i++) {
        if (mix->dropped.items[i].dropped_at <= graph_serial)
            destroy(engine, &mix->dropped.items[i]);
        else
            mix->dropped.items[kept++] = mix->dropped.items[i];
    }
    mix->dropped.count = kept;
    for (size_t i = 0; i < mix->effects.count; i++)
        if (mix->effects.items[i].run.retired &&
            ear_effect_is_done(mix->effects.items[i].run.effect))
            return true;
    return false;
}

void ear_effects_free(ear_engine *engine) {
    ear_mix *mix = &engine->mix;
    ear_effects_collect(engine, UINT32_MAX);
    for (size_t i = 0; i < mix->effects.count; i++)
        destroy(engine, &mix->effects.items[i]);
    for (size_t i = 0; i < mix->customs.count; i++)
        release_custom(engine, mix->customs.items[i]);
    ear_free(engine->allocator, mix->effects.items);
    ear_free(engine->allocator, mix->dropped.items);
    ear_free(engine->allocator, (void *)mix->customs.items);
}

static bool register_custom(ear_engine *engine, ear_custom_effect wanted) {
    ear_mix *mix = &engine->mix;
    ear_custom_effect *custom = ear_alloc(engine->allocator, 1, sizeof *custom);
    wanted.name = ear_names_keep(&engine->names, wanted.name);
    if (!custom || !wanted.name ||
        !EAR_ARRAY_RESERVE(engine->allocator, mix->customs, mix->customs.count + 1)) {
        ear_free(engine->allocator, custom);
        return false;
    }
    *custom = wanted;
    ear_custom_effect **place = find_custom(mix, wanted.name);
    if (place)
        release_custom(engine, *place);
    else
        place = &mix->customs.items[mix->customs.count++];
    *place = custom;
    return true;
}

ear_result ear_set_effect(ear_engine *engine, const char *name, ear_effect_fn callback,
                          void (*release)(void *user), void *user) {
    if (!engine || !name)
        return EAR_ERROR_ARGUMENT;
    ear_report report = ear_engine_report(engine);
    ear_lock(engine->mutex);
    if (register_custom(engine, (ear_custom_effect){name, callback, release, user, 1})) {
        ear_observe_other(engine, "the game supplied an effect");
        ear_mix_rebuild(engine);
    } else {
        (void)EAR_FAIL_MEMORY(&report);
    }
    ear_unlock(engine->mutex);
    return report.code;
}
