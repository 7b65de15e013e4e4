// The music follows the danger, and changes only on the bar.
#include "world.h"

#define CALM_DB (-12) // quiet enough to hunt by

void score_start(score *self, ear_engine *audio) {
    ear_play_options options;
    ear_play_defaults(&options, sizeof options);
    options.gain_db = CALM_DB;
    *self = (score){.music = ear_play(audio, "music/theme", &options)};
    self->forest = ear_play(audio, "ambience/forest", NULL);
}

static void change_music(score *self, ear_engine *audio, const char *sound, float gain_db) {
    ear_play_options options;
    ear_play_defaults(&options, sizeof options);
    options.sync = EAR_SYNC_BAR;
    options.gain_db = gain_db;
    self->music = ear_crossfade(audio, self->music, sound, 0.4F, &options);
}

void score_tick(score *self, ear_engine *audio, const body *player, bool is_tense) {
    if (is_tense != self->is_tense)
        change_music(self, audio, is_tense ? "music/combat" : "music/calm",
                     is_tense ? -3 : CALM_DB);
    self->is_tense = is_tense;

    // The forest has no position, so no wall can stand in its way: a roof turns it down.
    bool is_indoors = ear_cast_ray(audio, body_head(player), (ear_vector){0, 1, 0}, 10, NULL, 0);
    if (is_indoors != self->is_indoors)
        ear_set_gain_db(audio, self->forest, is_indoors ? -30 : 0, 1);
    self->is_indoors = is_indoors;
}

void score_end(score *self, ear_engine *audio, outcome how) {
    if (how == ESCAPED) {
        change_music(self, audio, "music/ending", 0);
    } else {
        ear_play(audio, "built-in/movement/pain", NULL);
        ear_set_snapshot(audio, "underwater", 1); // as after a blow to the head
        // The bus: to stop a voice that waits for its bar is to leave the old one playing.
        ear_stop_bus(audio, "music", 2);
    }
}
