#include "cook/tree.h"

#include "base/names.h"
#include "base/path.h"
#include "base/random.h"
#include "base/thread.h"
#include "cook/glob.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    DEPTH_MAX = 64
};

struct ear_tree {
    const ear_allocator *allocator;
    char root[EAR_PATH_MAX];
    ear_mutex *mutex;
    ear_names folders;
    EAR_ARRAY(ear_entries) listings; // by folder, each sorted by path
};

static void add_entry(ear_entries *entries, ear_tree_entry entry) {
    entry.path = ear_copy_text(entries->allocator, entry.path);
    if (entry.path && EAR_ARRAY_PUSH(entries->allocator, entries->list, entry))
        return;
    ear_free(entries->allocator, entry.path);
    entries->failed = true;
}

void ear_entries_free(ear_entries *entries) {
    for (size_t i = 0; i < entries->list.count; i++)
        ear_free(entries->allocator, entries->list.items[i].path);
    ear_free(entries->allocator, entries->list.items);
    *entries = (ear_entries){.allocator = entries->allocator};
}

ear_tree *ear_tree_create(const ear_allocator *allocator, const char *root) {
    ear_tree *tree = ear_alloc(allocator, 1, sizeof *tree);
    if (!tree)
        return NULL;
    tree->allocator = tree->folders.allocator = allocator;
    snprintf(tree->root, sizeof tree->root, "%s", root);
    if ((tree->mutex = ear_mutex_create(allocator)) != NULL)
        return tree;
    ear_free(allocator, tree);
    return NULL;
}

void ear_tree_destroy(ear_tree *tree) {
    if (!tree)
        return;
    for (size_t i = 0; i < tree->listings.count; i++)
        ear_entries_free(&tree->listings.items[i]);
    ear_free(tree->allocator, tree->listings.items);
    ear_names_free(&tree->folders);
    ear_mutex_destroy(tree->mutex);
    ear_free(tree->allocator, tree);
}

typedef struct listing_visit {
    const char *folder;
    ear_entries entries;
} listing_visit;

static bool visit_entry(void *user, const char *name, const ear_file_info *info) {
    listing_visit *visit = user;
    char path[EAR_PATH_MAX];
    uint64_t stamp =
        ear_random_start(info->identity, info->bytes, (uint64_t)info->changed_ns).state;
    // A folder's stamp is its identity alone, by which a link back to it can be known.
    if (info->kind == EAR_FILE_FOLDER)
        stamp = info->identity;
    if (info->kind != EAR_FILE_OTHER && ear_path_join(path, visit->folder, name))
        add_entry(&visit->entries, (ear_tree_entry){path, info->kind, stamp, info->bytes});
    return true;
}

static int compare_paths(const void *a, const void *b) {
    return strcmp(((const ear_tree_entry *)a)->path, ((const ear_tree_entry *)b)->path);
}

static int compare_naturally(const void *a, const void *b) {
    return ear_natural_compare(((const ear_tree_entry *)a)->path,
                               ((const ear_tree_entry *)b)->path);
}

static void sort_from(ear_entries *entries, size_t first,
                      int (*compare)(const void *, const void *)) {
    if (entries->list.count > first)
        qsort(entries->list.items + first, entries->list.count - first, sizeof(ear_tree_entry),
              compare);
}

// A folder that cannot be read is empty.
static ear_entries read_folder(const ear_tree *tree, const char *folder) {
    listing_visit visit = {folder, {.allocator = tree->allocator}};
    char path[EAR_PATH_MAX];
    if (ear_path_join(path, tree->root, folder))
        ear_folder_list(path, visit_entry, &visit, &(ear_report){0});
    sort_from(&visit.entries, 0, compare_paths);
    return visit.entries;
}

// The listing of the folder that holds `path`, or null when out of memory. The mutex is held.
static const ear_entries *listing_for(ear_tree *tree, const char *path) {
    char folder[EAR_PATH_MAX];
    ear_path_folder(folder, path);
    bool room = EAR_ARRAY_RESERVE(tree->allocator, tree->listings, tree->listings.count + 1);
    uint32_t number = room ? ear_names_add(&tree->folders, folder) : EAR_NO_NAME;
    if (number == tree->listings.count)
        tree->listings.items[tree->listings.count++] = read_folder(tree, folder);
    return number == EAR_NO_NAME ? NULL : &tree->listings.items[number];
}

static size_t first_from(const ear_entries *listing, const char *path) {
    size_t low = 0;
    for (size_t high = listing->list.count; low < high;) {
        size_t middle = (low + high) / 2;
        if (strcmp(listing->list.items[middle].path, path) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

bool ear_tree_has_file(ear_tree *tree, const char *path, uint64_t *stamp) {
    ear_lock(tree->mutex);
    const ear_entries *listing = listing_for(tree, path);
    size_t at = listing ? first_from(listing, path) : 0;
    const ear_tree_entry *entry =
        listing && at < listing->list.count ? &listing->list.items[at] : NULL;
    bool found = entry && entry->kind == EAR_FILE_REGULAR && strcmp(entry->path, path) == 0;
    *stamp = found ? entry->stamp : 0;
    ear_unlock(tree->mutex);
    return found;
}

void ear_tree_list(ear_tree *tree, const char *prefix, ear_entries *out) {
    size_t length = strlen(prefix);
    ear_lock(tree->mutex);
    const ear_entries *listing = listing_for(tree, prefix);
    out->failed |= !listing || listing->failed;
    for (size_t at = listing ? first_from(listing, prefix) : 0;
         listing && at < listing->list.count &&
         strncmp(listing->list.items[at].path, prefix, length) == 0;
         at++)
        add_entry(out, listing->list.items[at]);
    ear_unlock(tree->mutex);
}

typedef struct glob_walk {
    ear_tree *tree;
    const char *pattern;
    size_t most_depth;
    uint64_t way_in[DEPTH_MAX]; // the folders that lead here
    ear_entries *out;
} glob_walk;

static bool may_enter(const glob_walk *walk, const ear_tree_entry *folder, size_t depth) {
    for (size_t i = 0; i < depth; i++)
        if (walk->way_in[i] == folder->stamp)
            return false;
    return depth < walk->most_depth;
}

static void walk_from(glob_walk *walk, const char *prefix, size_t depth) {
    ear_entries found = {.allocator = walk->tree->allocator};
    ear_tree_list(walk->tree, prefix, &found);
    walk->out->failed |= found.failed;
    for (size_t i = 0; i < found.list.count; i++) {
        const ear_tree_entry *entry = &found.list.items[i];
        if (ear_path_name(entry->path)[0] == '.')
            continue;
        if (entry->kind == EAR_FILE_REGULAR && ear_glob_match(walk->pattern, entry->path))
            add_entry(walk->out, *entry);
        if (entry->kind == EAR_FILE_FOLDER && may_enter(walk, entry, depth)) {
            char inside[EAR_PATH_MAX];
            snprintf(inside, sizeof inside, "%s/", entry->path);
            walk->way_in[depth] = entry->stamp;
            walk_from(walk, inside, depth + 1);
        }
    }
    ear_entries_free(&found);
}

void ear_tree_glob(ear_tree *tree, const char *pattern, ear_entries *out) {
    size_t plain = ear_glob_plain_length(pattern);
    glob_walk walk = {.tree = tree, .pattern = pattern, .out = out};
    for (const char *c = pattern + plain; *c; c++)
        walk.most_depth += *c == '/';
    if (strstr(pattern, "**") || walk.most_depth > DEPTH_MAX)
        walk.most_depth = DEPTH_MAX;
    char prefix[EAR_PATH_MAX];
    snprintf(prefix, sizeof prefix, "%.*s", (int)plain, pattern);
    size_t first = out->list.count;
    walk_from(&walk, prefix, 0);
    sort_from(out, first, compare_naturally);
}
