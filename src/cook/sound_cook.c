#include "cook/sound_cook.h"

#include "base/names.h"
#include "base/path.h"
#include "base/text.h"
#include "cook/fields.h"
#include "cook/glob.h"
#include "cook/naming.h"
#include "model/buses.h"
#include "pack/sound_format.h"

#include <stdio.h>
#include <string.h>

typedef struct draft {
    const ear_sound_job *job;
    ear_report *report;
    ear_sound sound;
    ear_names strings;
} draft;

static bool add_wave(draft *self, const char *file, int line) {
    ear_sound_wave wave = {ear_names_keep(&self->strings, file), "", line};
    return (wave.file && EAR_ARRAY_PUSH(self->strings.allocator, self->sound.waves, wave)) ||
           EAR_FAIL_MEMORY(self->report);
}

static bool fail_missing_wave(const draft *self, const ear_toml *node, const char *path) {
    char folder[EAR_PATH_MAX];
    snprintf(folder, sizeof folder, "%.*s", (int)(ear_path_name(path) - path), path);
    ear_entries beside = {.allocator = self->strings.allocator};
    ear_tree_list(self->job->tree, folder, &beside);
    ear_nearest nearest = ear_nearest_start(ear_path_name(path), false);
    for (size_t i = 0; i < beside.list.count; i++)
        if (ear_file_role_of(beside.list.items[i].path, NULL) == EAR_ROLE_AUDIO)
            ear_nearest_offer(&nearest, ear_path_name(beside.list.items[i].path));
    ear_entries_free(&beside);
    bool is_glob = node->text[ear_glob_plain_length(node->text)] != '\0';
    return EAR_FAIL(self->report, EAR_ERROR_NOT_FOUND, node->place,
                    is_glob ? "no audio file matches '%s'%s" : "the wave '%s' is not found%s",
                    node->text, nearest.hint);
}

// A pattern from the root, in which the folder's own name stands only for itself.
static void make_pattern(char *pattern, const char *folder, const char *written) {
    size_t length = 0;
    for (; *folder && length + 4 < EAR_PATH_MAX; folder++)
        length +=
            (size_t)snprintf(pattern + length, 4, strchr("*?[", *folder) ? "[%c]" : "%c", *folder);
    pattern[length] = '\0';
    ear_path_join(pattern, pattern, written);
    ear_path_tidy(pattern);
}

static bool add_waves(draft *self, const ear_toml *node) {
    char folder[EAR_PATH_MAX];
    char path[EAR_PATH_MAX] = "";
    ear_path_folder(folder, self->job->file);
    if (!ear_field_name(node, self->report))
        return false;
    ear_path_join(path, folder, node->text);
    ear_path_tidy(path);
    uint64_t stamp;
    if (ear_tree_has_file(self->job->tree, path, &stamp))
        return ear_file_role_of(path, NULL) == EAR_ROLE_AUDIO
                   ? add_wave(self, path, node->place.line)
                   : EAR_FAIL_AT(self->report, node, "'%s' is not an audio file", node->text);

    char pattern[EAR_PATH_MAX];
    make_pattern(pattern, folder, node->text);
    ear_entries matches = {.allocator = self->strings.allocator};
    ear_tree_glob(self->job->tree, pattern, &matches);
    size_t before = self->sound.waves.count;
    bool good = !matches.failed || EAR_FAIL_MEMORY(self->report);
    for (size_t i = 0; good && i < matches.list.count; i++)
        if (ear_file_role_of(matches.list.items[i].path, NULL) == EAR_ROLE_AUDIO)
            good = add_wave(self, matches.list.items[i].path, node->place.line);
    ear_entries_free(&matches);
    return good && (self->sound.waves.count > before || fail_missing_wave(self, node, path));
}

static bool read_waves(draft *self, const ear_toml *waves) {
    size_t count;
    const ear_toml *items = ear_field_items(waves, &count);
    if (count == 0)
        return EAR_FAIL_AT(self->report, waves, "'waves' is empty");
    bool good = true;
    for (size_t i = 0; i < count && self->sound.waves.count <= EAR_SOUND_WAVES_MAX; i++)
        good &= add_waves(self, &items[i]);
    if (self->sound.waves.count > EAR_SOUND_WAVES_MAX)
        return EAR_FAIL_AT(self->report, waves, "a sound may have at most %d waves",
                           EAR_SOUND_WAVES_MAX);
    return good;
}

// A document with no `waves` plays the audio file that it hides.
static bool use_hidden_wave(draft *self, const ear_toml *top) {
    char prefix[EAR_PATH_MAX];
    size_t length;
    ear_file_role_of(self->job->file, &length);
    snprintf(prefix, sizeof prefix, "%.*s", (int)length, self->job->file);
    char path[EAR_PATH_MAX];
    uint64_t stamp;
    if (ear_find_sound_file(self->job->tree, self->strings.allocator, prefix, false, path, &stamp))
        return add_wave(self, path, 1);
    return EAR_FAIL_AT(self->report, top, "the sound has no 'waves', as in waves = [\"%s.wav\"]",
                       ear_path_name(prefix));
}

static bool check_bus(const draft *self, const ear_toml *node) {
    if (!node || !ear_sound_has(&self->sound, EAR_SOUND_BUS))
        return true;
    ear_nearest nearest = ear_nearest_start(self->sound.bus, true);
    for (size_t i = 0; i < EAR_STANDARD_BUSES; i++) {
        if (strcmp(ear_standard_buses[i], self->sound.bus) == 0)
            return true;
        ear_nearest_offer(&nearest, ear_standard_buses[i]);
    }
    return EAR_FAIL_AT(self->report, node, "no bus is named '%s'%s", self->sound.bus, nearest.hint);
}

static bool read_document(draft *self, const ear_toml *top) {
    static const char *const others[] = {"waves", NULL};
    self->sound.document = self->job->file;
    bool good = ear_fields_read(top, ear_sound_keys, others, &self->sound, &self->sound.given,
                                self->report);
    good &= check_bus(self, ear_field(top, "bus"));
    if (ear_field(top, "waves"))
        return read_waves(self, ear_field(top, "waves")) && good;
    return good && use_hidden_wave(self, top);
}

bool ear_cook_sound(ear_buffer *out, const ear_sound_job *job) {
    draft self = {job, job->report, ear_sound_defaults(), {.allocator = out->allocator}};
    const ear_toml *top = NULL;
    bool good;
    if (ear_file_role_of(job->file, NULL) == EAR_ROLE_DOCUMENT) {
        char path[EAR_PATH_MAX] = "";
        ear_path_join(path, job->root, job->file);
        top = ear_toml_read(out->allocator, path, job->report);
        good = top && read_document(&self, top);
    } else {
        good = add_wave(&self, job->file, 0);
    }
    if (good)
        ear_sound_encode(out, &self.sound);
    ear_toml_free(top);
    ear_sound_free(out->allocator, &self.sound);
    ear_names_free(&self.strings);
    return good;
}
