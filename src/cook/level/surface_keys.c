#include "cook/level/surface_keys.h"

#include "base/text.h"
#include "model/level.h"

static const ear_key surface_keys[] = {
    {"grip", EAR_KEY_FLOAT, offsetof(ear_material, grip), 0, EAR_GRIP_MAX, NULL},
    {"density", EAR_KEY_FLOAT, offsetof(ear_material, density), EAR_DENSITY_MIN, EAR_DENSITY_MAX,
     NULL},
    {"hardness", EAR_KEY_FLOAT, offsetof(ear_material, hardness), 0, 1, NULL},
};

// A null node leaves `kind` alone.
static bool read_kind(const ear_toml *node, int *kind, ear_report *report) {
    const char *word = node ? ear_field_name(node, report) : NULL;
    if (!word)
        return !node;
    if ((*kind = ear_surface_kind_named(word)) >= 0)
        return true;
    ear_nearest nearest = ear_nearest_start(word, false);
    for (size_t i = 0; i < EAR_SURFACE_KIND_COUNT; i++)
        ear_nearest_offer(&nearest, ear_surface_names[i]);
    return EAR_FAIL_AT(report, node, "'%s' must be %s, not '%s'%s", node->key,
                       ear_surface_kinds_text().text, word, nearest.hint);
}

// The kind gives the acoustics and the preset the rest, and each stands in for the other.
bool ear_read_surface(const ear_toml *node, ear_material *material, ear_report *report) {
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
