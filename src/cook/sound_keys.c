#include "cook/sound_keys.h"

#include "base/text.h"
#include "cook/fields.h"
#include "model/buses.h"

#include <string.h>

static bool check_bus(const ear_project_file *project, const ear_toml *node, ear_report *report) {
    (void)project;
    if (!node || node->type != EAR_TOML_TEXT)
        return true;
    ear_nearest nearest = ear_nearest_start(node->text, true);
    for (size_t i = 0; i < EAR_STANDARD_BUSES; i++) {
        if (strcmp(ear_standard_buses[i], node->text) == 0)
            return true;
        ear_nearest_offer(&nearest, ear_standard_buses[i]);
    }
    return EAR_FAIL_AT(report, node, "no bus is named '%s'%s", node->text, nearest.hint);
}

bool ear_read_sound_keys(const ear_project_file *project, const ear_toml *table, const char *other,
                         ear_sound *sound, ear_report *report) {
    const char *const others[] = {other, NULL};
    bool good = ear_fields_read(table, ear_sound_keys, others, sound, &sound->given, report);
    return check_bus(project, ear_field(table, "bus"), report) && good;
}
