#include "cook/sound_circles.h"

#include "base/path.h"

enum {
    NAMED_MAX = 12 // of a circle's sounds, in a message
};

#define CLEARED UINT32_MAX

typedef struct step {
    uint32_t sound;
    size_t links_done;
} step;

// The walk keeps its own stack, as a chain of sounds may be of any length.
typedef struct walk {
    const ear_catalog *catalog;
    step *way;
    uint32_t length;
    uint32_t *marks; // by sound: 0 if unseen, its place on the way plus one, or CLEARED
} walk;

static void report_circle(const walk *self, uint32_t first, const ear_sound_link *link) {
    const ear_catalog *catalog = self->catalog;
    ear_buffer names = {.allocator = catalog->allocator};
    for (uint32_t i = first; i < self->length && i <= first + NAMED_MAX; i++)
        ear_put_text(&names, "%s -> ",
                     i < first + NAMED_MAX ? catalog->sounds.items[self->way[i].sound].name
                                           : "...");
    char path[EAR_PATH_MAX];
    ear_report_error(
        catalog->report, EAR_ERROR_FORMAT,
        ear_catalog_place(catalog, self->way[self->length - 1].sound, link->line, path),
        "the sounds contain one another in a cycle: %s%s; %s",
        names.failed ? "" : (const char *)names.data, link->sound,
        first + 1 == self->length ? "to play the audio file of the same name, write its extension"
                                  : "only 'next' and 'on_stop' may lead back");
    ear_buffer_free(&names);
}

static void enter(walk *self, uint32_t sound) {
    self->way[self->length++] = (step){.sound = sound};
    self->marks[sound] = self->length;
}

static void advance(walk *self) {
    step *last = &self->way[self->length - 1];
    const ear_sound *record = &self->catalog->sounds.items[last->sound].record;
    if (last->links_done == record->links.count) {
        self->marks[last->sound] = CLEARED;
        self->length--;
        return;
    }
    const ear_sound_link *link = &record->links.items[last->links_done++];
    uint32_t child = ear_names_find(&self->catalog->names, link->sound);
    if (!ear_link_is_child(link) || child == EAR_NO_NAME || self->marks[child] == CLEARED)
        return;
    if (self->marks[child] == 0)
        enter(self, child);
    else
        report_circle(self, self->marks[child] - 1, link);
}

bool ear_check_sound_circles(const ear_catalog *catalog) {
    size_t count = catalog->sounds.count;
    walk self = {.catalog = catalog,
                 .way = ear_alloc(catalog->allocator, count + 1, sizeof(step)),
                 .marks = ear_alloc(catalog->allocator, count + 1, sizeof(uint32_t))};
    bool good = (self.way && self.marks) || EAR_FAIL_MEMORY(catalog->report);
    for (uint32_t i = 0; good && i < count; i++) {
        if (self.marks[i] == 0)
            enter(&self, i);
        while (self.length > 0)
            advance(&self);
    }
    ear_free(catalog->allocator, self.way);
    ear_free(catalog->allocator, self.marks);
    return good;
}
