#include "cook/level/materials.h"

#include "base/maths.h"
#include "base/text.h"
#include "cook/glob.h"
#include "model/sound.h"

#include <stdio.h>
#include <string.h>

static const ear_key surface_keys[] = {
    {"grip", EAR_KEY_FLOAT, offsetof(ear_material, grip), 0, EAR_GRIP_MAX, NULL},
    {"density", EAR_KEY_FLOAT, offsetof(ear_material, density), EAR_DENSITY_MIN, EAR_DENSITY_MAX,
     NULL},
    {"hardness", EAR_KEY_FLOAT, offsetof(ear_material, hardness), 0, 1, NULL},
};

// The surface kind with that name, or -1.
static int kind_named(const char *name) {
    for (int kind = 0; kind < EAR_SURFACE_KINDS; kind++)
        if (strcmp(ear_surface_names[kind], name) == 0)
            return kind;
    return -1;
}

// A null node leaves `kind` alone.
static bool read_kind(const ear_toml *node, int *kind, ear_report *report) {
    if (!node)
        return true;
    int choice = ear_field_choice(node, ear_surface_names, report);
    *kind = choice < 0 ? *kind : choice;
    return choice >= 0;
}

// The kind gives the acoustics and the preset the rest, and each stands in for the other.
static bool read_surface(const ear_toml *node, ear_material *material, ear_report *report) {
    static const char *const others[] = {"preset", "kind", NULL};
    bool is_word = node->type == EAR_TOML_TEXT;
    int preset = -1, kind = -1;
    bool good = read_kind(is_word ? node : ear_field(node, "preset"), &preset, report);
    good &= read_kind(ear_field(node, "kind"), &kind, report);
    kind = kind >= 0 ? kind : preset >= 0 ? preset : EAR_SURFACE_STONE;
    ear_material numbers = ear_material_preset((ear_surface_kind)(preset >= 0 ? preset : kind));
    *material = ear_material_preset((ear_surface_kind)kind);
    material->grip = numbers.grip;
    material->density = numbers.density;
    material->hardness = numbers.hardness;
    ear_key_table keys = {surface_keys, EAR_COUNT(surface_keys)};
    return (is_word || ear_fields_read(node, keys, others, material, &(uint32_t){0}, report)) &&
           good;
}

static bool read_octaves(const ear_toml *node, double most, float *values, ear_report *report) {
    if (!node)
        return true;
    size_t count;
    const ear_toml *items = ear_field_items(node, &count);
    if (count == 0 || count > EAR_OCTAVES)
        return EAR_FAIL_AT(report, node,
                           "'%s' must be one number, or up to %d: one for each octave from 125 Hz",
                           node->key, EAR_OCTAVES);
    ear_key key = {node->key, EAR_KEY_FLOAT, 0, 0, most, NULL};
    for (size_t i = 0; i < EAR_OCTAVES; i++)
        if (!ear_field_read(&items[EAR_MIN(i, count - 1)], &key, &values[i], report))
            return false;
    return true;
}

static bool read_entry(const ear_toml *entry, ear_material *material, ear_report *report) {
    static const char *const known[] = {"surface", "absorption", "scattering",
                                        "transmission_loss_db", NULL};
    const ear_toml *surface = ear_field(entry, "surface");
    bool good = ear_field_key_is_name(entry, "material", report);
    good &= ear_fields_only(entry, known, report);
    good &= !surface || read_surface(surface, material, report);
    good &= read_octaves(ear_field(entry, "absorption"), 1, material->absorption, report);
    good &= read_octaves(ear_field(entry, "scattering"), 1, material->scattering, report);
    good &= read_octaves(ear_field(entry, "transmission_loss_db"), EAR_LOSS_DB_MAX,
                         material->transmission_loss_db, report);
    material->name = entry->key;
    return good;
}

static bool add_material(ear_level_draft *draft, ear_material material) {
    return (EAR_ARRAY_PUSH(draft->allocator, draft->level.materials, material) &&
            ear_names_add(&draft->material_names, material.name) != EAR_NO_NAME) ||
           EAR_FAIL_MEMORY(draft->report);
}

bool ear_read_materials(ear_level_draft *draft, const ear_toml *table) {
    if (!table)
        return true;
    if (table->type != EAR_TOML_TABLE)
        return EAR_FAIL_AT(draft->report, table, "each material needs a name: [materials.NAME]");
    if (!ear_field_fits(table, EAR_LEVEL_MATERIALS_MAX - EAR_SURFACE_KINDS, "materials",
                        draft->report))
        return false;
    bool good = true;
    // A broken one is added too, so that the parts which name it are not blamed.
    for (size_t i = 0; i < table->count; i++) {
        ear_material material = ear_material_preset(EAR_SURFACE_STONE);
        good &= read_entry(&table->items[i], &material, draft->report);
        if (!add_material(draft, material))
            return false;
    }
    draft->entries = table;
    return good;
}

static size_t entry_count(const ear_level_draft *draft) {
    return draft->entries ? draft->entries->count : 0;
}

// The name must be an entry's or a kind's.
static bool use_material(ear_level_draft *draft, const char *name, uint32_t *material) {
    if (ear_names_find(&draft->material_names, name) == EAR_NO_NAME &&
        !add_material(draft, ear_material_preset((ear_surface_kind)kind_named(name))))
        return false;
    *material = ear_names_find(&draft->material_names, name);
    draft->is_used[*material] = true;
    return true;
}

bool ear_read_material_name(ear_level_draft *draft, const ear_toml *node, uint32_t *material) {
    const char *name = node ? ear_field_name(node, draft->report) : "stone";
    if (!name)
        return false;
    if (!node || ear_names_find(&draft->material_names, name) != EAR_NO_NAME ||
        kind_named(name) >= 0)
        return use_material(draft, name, material);
    ear_nearest nearest = ear_nearest_start(name, false);
    for (size_t i = 0; i < entry_count(draft); i++)
        ear_nearest_offer(&nearest, draft->entries->items[i].key);
    for (size_t i = 0; i < EAR_SURFACE_KINDS; i++)
        ear_nearest_offer(&nearest, ear_surface_names[i]);
    return EAR_FAIL_AT(draft->report, node,
                       "'%s' is neither under [materials] nor a surface kind%s", name,
                       nearest.hint);
}

// The entry with the material's name; else with the layer's; else the first whose glob matches.
static uint32_t best_entry(ear_level_draft *draft, const char *material, const char *layer) {
    uint32_t best = EAR_NO_NAME;
    int best_claim = 0;
    for (uint32_t i = 0; i < entry_count(draft); i++) {
        const char *key = draft->entries->items[i].key;
        int claim = strcmp(key, material) == 0 ? 3
                    : strcmp(key, layer) == 0
                        ? 2
                        : ear_glob_match(key, material) || ear_glob_match(key, layer);
        draft->is_used[i] |= claim > 0;
        if (claim > best_claim) {
            best = i;
            best_claim = claim;
        }
    }
    return best;
}

// In either case, and with or without the number that modellers give to a copy: "Wood.001".
static int kind_meant_by(const char *name) {
    char plain[16] = "";
    size_t length = strcspn(name, ".");
    const char *number = name + length + (name[length] == '.');
    if (length >= sizeof plain || number[strspn(number, "0123456789")])
        return -1;
    for (size_t i = 0; i < length; i++)
        plain[i] = ear_lower(name[i]);
    return kind_named(plain);
}

bool ear_material_for_label(ear_level_draft *draft, const char *label, uint32_t *material) {
    char name[EAR_NAME_MAX];
    size_t length = strcspn(label, "\n");
    snprintf(name, sizeof name, "%.*s", (int)length, label);
    const char *layer = label + length + 1;
    if (ear_names_add(&draft->mesh_names, name) == EAR_NO_NAME ||
        ear_names_add(&draft->mesh_names, layer) == EAR_NO_NAME)
        return EAR_FAIL_MEMORY(draft->report);
    *material = best_entry(draft, name, layer);
    if (*material != EAR_NO_NAME)
        return true;
    *material = EAR_PART_MATERIAL;
    int kind = kind_meant_by(name[0] ? name : layer);
    return kind < 0 || use_material(draft, ear_surface_names[kind], material);
}

void ear_warn_of_unused_materials(const ear_level_draft *draft) {
    for (size_t i = 0; i < entry_count(draft); i++) {
        const ear_toml *entry = &draft->entries->items[i];
        if (draft->is_used[i])
            continue;
        ear_nearest nearest = ear_nearest_start(entry->key, false);
        for (size_t j = 0; j < draft->mesh_names.texts.count; j++)
            if (draft->mesh_names.texts.items[j][0])
                ear_nearest_offer(&nearest, draft->mesh_names.texts.items[j]);
        ear_warn(draft->report, entry->place,
                 "the material '%s' matches nothing: no part names it, and no mesh has such a "
                 "material or layer%s",
                 entry->key, nearest.hint);
    }
}
