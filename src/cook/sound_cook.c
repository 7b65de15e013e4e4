#include "cook/sound_cook.h"

#include "base/path.h"
#include "cook/fields.h"
#include "cook/glob.h"
#include "cook/naming.h"
#include "cook/sound_keys.h"
#include "cook/wave_list.h"
#include "pack/sound_format.h"

static bool is_matched(const ear_toml *table, const char *name) {
    size_t count;
    const ear_toml *patterns = ear_field_items(ear_field(table, "match"), &count);
    for (size_t i = 0; i < count; i++)
        if (ear_glob_match(patterns[i].text, name))
            return true;
    return false;
}

// They were checked with the project, and later ones win.
static void apply_defaults(ear_sound_draft *draft) {
    size_t count;
    const ear_toml *tables = ear_field_items(draft->job->project->defaults, &count);
    for (size_t i = 0; i < count; i++)
        if (is_matched(&tables[i], draft->job->name))
            ear_read_sound_keys(draft->job->project, &tables[i], "match", &draft->sound,
                                &(ear_report){0});
}

static bool read_document(ear_sound_draft *draft, const ear_toml *top) {
    draft->sound.document = draft->job->file;
    bool good =
        ear_read_sound_keys(draft->job->project, top, "waves", &draft->sound, draft->report);
    const ear_toml *waves = ear_field(top, "waves");
    // Where `waves` is misspelled, its absence is not worth a second error.
    return (waves || good) && ear_read_waves(draft, top, waves) && good;
}

static const ear_toml *parse_document(const ear_sound_draft *draft) {
    char path[EAR_PATH_MAX];
    char *text = ear_tree_read_text(draft->job->tree, draft->job->file, path, draft->report);
    const ear_toml *top = text ? ear_toml_parse(path, text, draft->report) : NULL;
    ear_free(draft->strings.allocator, text);
    return top;
}

bool ear_cook_sound(ear_buffer *out, ear_sound_job *job, ear_report *report) {
    ear_sound_draft draft = {job, report, ear_sound_defaults(), {.allocator = out->allocator}};
    apply_defaults(&draft);
    const ear_toml *top = NULL;
    bool good;
    if (ear_file_role_of(job->file, NULL) == EAR_ROLE_DOCUMENT) {
        top = parse_document(&draft);
        good = top && read_document(&draft, top);
    } else {
        good = ear_draft_add_wave(&draft, job->file, "", 0);
    }
    if (good)
        ear_sound_encode(out, &draft.sound);
    ear_toml_free(top);
    ear_sound_free(out->allocator, &draft.sound);
    ear_names_free(&draft.strings);
    return good;
}

bool ear_cook_alias(ear_buffer *out, const ear_alias *alias, ear_report *report) {
    ear_sound_link link = {
        .role = EAR_LINK_ALIAS, .sound = alias->sound, .line = alias->place.line};
    ear_sound sound = ear_sound_defaults();
    sound.document = EAR_PROJECT_FILE;
    sound.links.items = &link;
    sound.links.count = 1;
    ear_sound_encode(out, &sound);
    return !out->failed || EAR_FAIL_MEMORY(report);
}
