// Brings the voices that are playing a sound up to date with its saved file, each keeping its place
// and its random draws.
#include "engine/state.h"

#include <string.h>

// Gain and pitch glide a little, as a designer's hand on a fader would.
#define GLIDE_SECONDS 0.02

static uint32_t wave_like(const ear_loaded_sound *sound, const ear_loaded_wave *old,
                          uint32_t drawn) {
    for (uint32_t i = 0; i < sound->waves.count; i++)
        if (strcmp(sound->waves.items[i]->name, old->name) == 0)
            return i;
    return drawn;
}

static void update_part(ear_engine *engine, ear_play_record *play, ear_part *part,
                        ear_loaded_sound *sound) {
    ear_part changed = *part;
    ear_sound_history history = {.plays = part->play_number, .last_wave = part->wave_before};
    ear_draw draw = ear_draw_next(sound, engine->options.seed,
                                  engine->store.assets.items[part->asset].name, &history);
    draw.wave = wave_like(sound, part->wave, draw.wave);
    if (!ear_part_follow_rules(engine, &changed, &sound->sound))
        return;
    ear_part_take_draw(engine, &changed, sound, draw);

    ear_timing timing = ear_play_in_order(
        play, ear_timing_of(engine, ear_mixer_clock(engine->mixer), GLIDE_SECONDS));
    timing.declick = true;
    if (changed.gain != part->gain)
        ear_order_part(engine, part, EAR_OP_GAIN, changed.strength, timing);
    if (changed.pitch != part->pitch)
        ear_order_part(engine, part, EAR_OP_PITCH, ear_part_pitch(&changed, play), timing);
    if (changed.wave != part->wave || changed.bus != part->bus || changed.loops != part->loops ||
        changed.priority != part->priority) {
        ear_part_hand_over(engine, part, &changed, timing.frame, -1);
        return;
    }
    // The new version holds the same wave, so the old one can go.
    ear_loaded_sound_retain(sound);
    ear_loaded_sound_release(part->sound);
    changed.source = part->source;
    *part = changed;
}

void ear_sound_edited(void *user, ear_asset_id asset) {
    ear_engine *engine = user;
    ear_loaded_sound *sound = engine->store.assets.items[asset].current;
    ear_observe_other(engine, "a file was saved");
    if (sound->waves.count == 0)
        return;
    EAR_EACH_PLAY (play, engine) {
        bool touched = false;
        EAR_EACH_PART (part, engine, play) {
            if (part->asset != asset || !part->sound || !part->sound->mount)
                continue;
            update_part(engine, play, part, sound);
            touched = true;
        }
        if (touched)
            ear_play_sync_pause(engine, play,
                                ear_timing_of(engine, ear_mixer_clock(engine->mixer), -1));
    }
}
