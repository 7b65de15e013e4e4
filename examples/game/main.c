// Three Bees: find them by ear, keep from the guard, and reach the car. `make game` starts it.
#include "script.h"

enum {
    MOST_TICKS_IN_A_FRAME = 6 // after a longer stall the game slows, and does not leap
};

static void take_events(game *self, bool keeps_journal) {
    for (ear_event event; ear_poll_event(self->audio.engine, &event, sizeof event);) {
        cues_take(&self->cues, &self->world, &event);
        if (keeps_journal)
            journal_event(&event);
    }
}

static void tick(game *self, bool keeps_journal) {
    controls asked = input_read(self);
    if (self->menu.is_open)
        return;
    world before = self->world;
    world_tick(&self->world, &asked);
    cues_fade(&self->cues);
    if (keeps_journal)
        journal_changes(&before, &self->world);
}

// Waits until at least one is due.
static int await_ticks(Uint64 *counted) {
    Uint64 period = SDL_GetPerformanceFrequency() / TICKS_PER_SECOND;
    while (SDL_GetPerformanceCounter() - *counted < period)
        SDL_Delay(1);
    Uint64 due = (SDL_GetPerformanceCounter() - *counted) / period;
    *counted += due * period;
    return (int)SDL_min(due, MOST_TICKS_IN_A_FRAME);
}

static bool run(game *self, screen *shown, script *keys, bool is_live) {
    Uint64 counted = SDL_GetPerformanceCounter();
    for (long ticks = 0; !self->has_quit;) {
        int due = is_live ? await_ticks(&counted) : 1;
        for (int i = 0; i < due; i++) {
            if (keys && !script_run(keys, ticks++, self, shown))
                return false;
            tick(self, keys != NULL);
        }
        if (!audio_update(&self->audio, due))
            return false;
        take_events(self, keys != NULL);
        if (is_live)
            screen_show(shown, self);
    }
    return true;
}

static bool play(game *self, const options *chosen, script *keys) {
    ear_engine *audio = self->audio.engine;
    screen shown = {0};
    bool succeeded = screen_open(&shown, chosen->wav != NULL);
    if (succeeded) {
        self->menu = (menu){.audio = audio, .profile = chosen->profile};
        world_start(&self->world, audio, self->seed);
        succeeded = run(self, &shown, keys, chosen->wav == NULL);
    }
    screen_close(&shown);
    return succeeded;
}

int main(int argc, char **argv) {
    options chosen;
    if (!options_read(&chosen, argc, argv))
        return 2;
    game self = {.seed = chosen.seed};
    script keys = {0};
    bool succeeded = (!chosen.script || script_open(&keys, chosen.script)) &&
                     audio_open(&self.audio, &chosen) &&
                     play(&self, &chosen, chosen.script ? &keys : NULL);
    script_close(&keys);
    return audio_close(&self.audio, &chosen) && succeeded ? 0 : 1;
}
