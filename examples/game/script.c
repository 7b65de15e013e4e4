#include "script.h"

#include <stdlib.h>
#include <string.h>

static bool refuse(const script *self, const char *cause) {
    fprintf(stderr, "%s:%d: %s\n", self->path, self->line, cause);
    return false;
}

static bool read_line(script *self) {
    char text[512];
    while (fgets(text, sizeof text, self->file)) {
        self->line++;
        text[strcspn(text, "#")] = 0;
        if (!text[strspn(text, " \t\r\n")])
            continue;
        char *rest;
        double seconds = strtod(text, &rest);
        self->word[0] = 0;
        if (rest == text || !(seconds >= 0 && seconds <= 3600) ||
            sscanf(rest, "%15s %255s", self->verb, self->word) < 1)
            return refuse(self, "a line is SECONDS VERB [WORD], within the first hour");
        self->due = lround(seconds * TICKS_PER_SECOND);
        return true;
    }
    snprintf(self->verb, sizeof self->verb, "quit");
    return true;
}

bool script_open(script *self, const char *path) {
    *self = (script){.path = path, .file = fopen(path, "r")};
    if (!self->file)
        perror(path);
    return self->file && read_line(self);
}

static bool push(SDL_Event event) {
    return SDL_PushEvent(&event) == 1;
}

static bool push_key(const script *self, Uint32 type) {
    SDL_Scancode key = SDL_GetScancodeFromName(self->word);
    if (key == SDL_SCANCODE_UNKNOWN)
        return refuse(self, "there is no such key");
    return push((SDL_Event){.key = {.type = type, .keysym.scancode = key}});
}

static bool push_window(Uint8 change) {
    return push((SDL_Event){.window = {.type = SDL_WINDOWEVENT, .event = change}});
}

static bool says(const script *self, const char *verb) {
    return strcmp(self->verb, verb) == 0;
}

static bool obey(const script *self, const game *played, screen *shown) {
    if (says(self, "down") || says(self, "up"))
        return push_key(self, says(self, "up") ? SDL_KEYUP : SDL_KEYDOWN);
    if (says(self, "tap"))
        return push_key(self, SDL_KEYDOWN) && push_key(self, SDL_KEYUP);
    if (says(self, "blur"))
        return push_window(SDL_WINDOWEVENT_FOCUS_LOST);
    if (says(self, "focus"))
        return push_window(SDL_WINDOWEVENT_FOCUS_GAINED);
    if (says(self, "shot"))
        return screen_save(shown, played, self->word);
    if (!says(self, "where"))
        return refuse(self, "there is no such verb");
    journal_status(&played->world);
    return true;
}

bool script_run(script *self, long tick, const game *played, screen *shown) {
    while (self->due <= tick) {
        if (says(self, "quit"))
            return push((SDL_Event){.type = SDL_QUIT});
        if (!obey(self, played, shown) || !read_line(self))
            return false;
    }
    return true;
}

void script_close(script *self) {
    if (self->file)
        fclose(self->file);
}
