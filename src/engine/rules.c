// What the sounds' rules do as time passes. It runs once after each block, and looks far enough
// ahead that all it starts is on its frame; so in manual mode it depends on the blocks alone.
#include "engine/state.h"

int64_t ear_rules_horizon(ear_engine *engine) {
    int64_t frames =
        ear_is_manual(engine) ? 0 : ear_seconds_to_frames(engine->settings[EAR_SETTING_LOOKAHEAD]);
    return ear_mixer_read_status(engine->mixer)->frame + 2 * EAR_BLOCK + frames;
}

void ear_play_attend(ear_engine *engine, ear_play_record *play) {
    ear_report report = ear_engine_report(engine);
    if (!play->attended)
        play->attended = EAR_ARRAY_PUSH(engine->allocator, engine->attended, play->id) ||
                         EAR_FAIL_MEMORY(&report);
}

static void scatter(ear_engine *engine, ear_play_record *play, uint32_t node, int64_t now) {
    if (play->wish.paused || ear_bus_is_paused(engine, play->bus)) {
        play->nodes.items[node].next_shot += now - engine->ruled_at;
        return;
    }
    while (play->nodes.items[node].scattering &&
           play->nodes.items[node].next_shot <= ear_rules_horizon(engine)) {
        ear_launch how = {.frame = EAR_MAX(play->nodes.items[node].next_shot, now)};
        ear_plans plans;
        ear_tree_plan_shot(engine, play, node, how.frame, &plans);
        ear_launch_plans(engine, play, &plans, &how);
    }
}

static void attend(ear_engine *engine, ear_play_record *play, int64_t now) {
    bool hears_distance = false, hears_enclosure = false;
    EAR_EACH_PART (part, engine, play) {
        hears_distance |= part->hears_distance;
        hears_enclosure |= part->hears_enclosure;
        if (!part->tracked)
            continue;
        ear_timeline line = ear_part_timeline(engine, part);
        ear_part_announce(engine, part, line, false);
        ear_music_keep_to_tempo(engine, part, line);
        ear_music_follow(engine, part, line, false);
    }
    for (uint32_t node = 0; play->scatter_count > 0 && node < play->nodes.count; node++)
        if (play->nodes.items[node].users > 0 && play->nodes.items[node].scattering)
            scatter(engine, play, node, now);
    int64_t until =
        EAR_MAX(EAR_MAX(play->moving_until, play->pitch.end), engine->parameters_moving_until);
    if (hears_distance)
        until = EAR_MAX(until, engine->space.moving_until);
    if (hears_enclosure && engine->acoustics.hall)
        until = EAR_MAX(until, now + 1);
    if (until > engine->ruled_at)
        ear_play_drive(engine, play, now, until);
}

void ear_rules_run(ear_engine *engine) {
    int64_t now = ear_mixer_read_status(engine->mixer)->frame;
    bool new_block = now != engine->ruled_at;
    size_t kept = 0;
    for (size_t i = 0; new_block && i < engine->attended.count; i++) {
        ear_play_record *play = ear_play_find(engine, engine->attended.items[i]);
        if (!play)
            continue;
        engine->attended.items[kept++] = play->id;
        attend(engine, play, now);
    }
    if (new_block) {
        engine->attended.count = kept;
        ear_mix_update(engine);
    }
    // On workers, a play may be waiting for a load while nothing is pulled.
    if (new_block || !ear_is_manual(engine))
        ear_plays_retry_waiting(engine, EAR_MAX(now, ear_mixer_clock(engine->mixer) - 1));
    engine->ruled_at = now;
}
