// A project folder as a mount: each asset is cooked when it is asked for.
#include "base/path.h"
#include "cook/audio/wave_cook.h"
#include "cook/naming.h"
#include "cook/sound_cook.h"
#include "engine/internal.h"

#include <stdio.h>
#include <string.h>

#define AUDIO_FILE_MAX ((size_t)UINT32_MAX)

typedef struct folder_source {
    ear_source source;
    const ear_allocator *allocator;
    ear_tree *tree;
    char root[EAR_PATH_MAX];
} folder_source;

static bool find(ear_source *source, ear_asset_kind kind, const char *name, uint64_t *stamp) {
    const folder_source *folder = (folder_source *)source;
    char file[EAR_PATH_MAX];
    if (kind == EAR_ASSET_WAVE)
        return ear_tree_has_file(folder->tree, name, stamp);
    return ear_find_sound_file(folder->tree, folder->allocator, name, true, file, stamp);
}

static bool cook_wave(const folder_source *folder, const char *file, ear_buffer *out,
                      ear_report *report) {
    char path[EAR_PATH_MAX] = "";
    ear_path_join(path, folder->root, file);
    size_t size;
    char *bytes = ear_file_read_all(folder->allocator, path, AUDIO_FILE_MAX, &size, report);
    bool cooked = bytes && ear_cook_wave(out, path, bytes, size, report);
    ear_free(folder->allocator, bytes);
    return cooked;
}

static ear_blob *open_asset(ear_source *source, ear_asset_kind kind, const char *name,
                            uint64_t *stamp, ear_report *report) {
    const folder_source *folder = (folder_source *)source;
    ear_buffer out = {.allocator = folder->allocator};
    char file[EAR_PATH_MAX];
    bool cooked;
    if (kind == EAR_ASSET_WAVE) {
        ear_tree_has_file(folder->tree, name, stamp);
        cooked = cook_wave(folder, name, &out, report);
    } else {
        ear_find_sound_file(folder->tree, folder->allocator, name, true, file, stamp);
        cooked = ear_cook_sound(&out, &(ear_sound_job){folder->tree, folder->root, file, report});
    }
    if (cooked)
        return ear_blob_from_buffer(&out, report);
    ear_buffer_free(&out);
    return NULL;
}

static void offer_matches(const folder_source *folder, const char *pattern, ear_nearest *nearest) {
    ear_entries files = {.allocator = folder->allocator};
    ear_tree_glob(folder->tree, pattern, &files);
    for (size_t i = 0; i < files.list.count; i++) {
        char *path = files.list.items[i].path;
        size_t length;
        ear_file_role role = ear_file_role_of(path, &length);
        path[length] = '\0';
        if (role == EAR_ROLE_DOCUMENT || role == EAR_ROLE_AUDIO)
            ear_nearest_offer(nearest, path);
    }
    ear_entries_free(&files);
}

// Looks only as deep as the name goes, since the root may be a whole home folder.
static void suggest(ear_source *source, ear_nearest *nearest) {
    char pattern[EAR_PATH_MAX] = "*";
    for (const char *slash = nearest->typed; (slash = strchr(slash, '/')) != NULL; slash++)
        ear_path_join(pattern, pattern, "*");
    offer_matches((folder_source *)source, pattern, nearest);
}

static void destroy(ear_source *source) {
    folder_source *folder = (folder_source *)source;
    ear_tree_destroy(folder->tree);
    ear_free(folder->allocator, folder);
}

static ear_source *open_folder(const ear_allocator *allocator, const char *path,
                               ear_report *report) {
    static const ear_source_ops ops = {find, open_asset, suggest, NULL, destroy};
    char root[EAR_PATH_MAX];
    if (!path || !ear_path_join(root, "", path)) {
        ear_report_error(report, EAR_ERROR_ARGUMENT, EAR_NOWHERE, "a folder to mount needs a path");
        return NULL;
    }
    ear_path_tidy(root);
    if (ear_file_stat(root[0] ? root : ".").kind != EAR_FILE_FOLDER) {
        ear_report_error(report, EAR_ERROR_NOT_FOUND, EAR_IN_FILE(path), "there is no such folder");
        return NULL;
    }
    folder_source *folder = ear_alloc(allocator, 1, sizeof *folder);
    ear_tree *tree = folder ? ear_tree_create(allocator, root) : NULL;
    if (!tree) {
        ear_free(allocator, folder);
        (void)EAR_FAIL_MEMORY(report);
        return NULL;
    }
    folder->source.ops = &ops;
    atomic_init(&folder->source.references, 1);
    folder->source.path = folder->source.root = memcpy(folder->root, root, sizeof root);
    folder->allocator = allocator;
    folder->tree = tree;
    return &folder->source;
}

ear_mount ear_mount_folder(ear_engine *engine, const char *path) {
    if (!engine)
        return 0;
    ear_report report = ear_engine_report(engine);
    return ear_engine_mount(engine, open_folder(ear_engine_allocator(engine), path, &report));
}
