#include "menu.h"

#include "vector.h"

#include <string.h>

#define FADE_SECONDS 0.3F

// A slider has a bus. A switch has the word that its setting holds when it is on, and is otherwise
// empty, which is the default.
static const struct row {
    const char *label, *setting, *bus, *word, *on, *off;
} rows[MENU_ROWS] = {
    {"Volume", "bus.master.volume", .bus = "master"},
    {"Music", "bus.music.volume", .bus = "music"},
    {"World", "bus.world.volume", .bus = "world"},
    {"Output", "layout", .word = "binaural", .on = "Headphones", .off = "Speakers"},
    {"Speech", "locale", .word = "de", .on = "Deutsch", .off = "English"},
};

// The music and the menu's blips are not under `world`, so they play on.
void menu_open(menu *self) {
    self->is_open = true;
    ear_pause_bus(self->audio, "world", FADE_SECONDS);
    ear_set_snapshot(self->audio, "menu", 1);
}

void menu_close(menu *self) {
    self->is_open = false;
    ear_resume_bus(self->audio, "world", FADE_SECONDS);
    ear_set_snapshot(self->audio, "menu", 0);
}

static bool is_on(const menu *self, const struct row *row) {
    char word[16] = "";
    ear_get_setting_text(self->audio, row->setting, word, sizeof word);
    return strcmp(word, row->word) == 0;
}

menu_row menu_describe(const menu *self, int row) {
    const struct row *about = &rows[row];
    menu_row described = {.label = about->label};
    if (about->bus) {
        ear_get_setting(self->audio, about->setting, &described.volume);
        ear_get_bus_peak(self->audio, about->bus, &described.peak);
    } else {
        described.choice = is_on(self, about) ? about->on : about->off;
    }
    return described;
}

static void adjust(menu *self, int direction) {
    const struct row *row = &rows[self->row];
    if (row->bus) {
        double tenths = round(10 * menu_describe(self, self->row).volume) + direction;
        ear_set_bus_volume(self->audio, row->bus, (float)clamp(tenths / 10, 0, 1));
    } else {
        ear_set_setting_text(self->audio, row->setting, is_on(self, row) ? "" : row->word);
    }
    if (self->profile)
        ear_save_profile(self->audio, self->profile);
}

void menu_press(menu *self, SDL_Scancode key) {
    if (key == SDL_SCANCODE_UP || key == SDL_SCANCODE_DOWN)
        self->row = (self->row + (key == SDL_SCANCODE_UP ? MENU_ROWS - 1 : 1)) % MENU_ROWS;
    else if (key == SDL_SCANCODE_LEFT || key == SDL_SCANCODE_RIGHT)
        adjust(self, key == SDL_SCANCODE_LEFT ? -1 : 1);
    else
        return;
    ear_play(self->audio, "ui/blip", NULL);
}
