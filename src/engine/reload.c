// Brings the voices that are playing a sound up to date with its saved file, each keeping its place
// and its random draws. A change to which sounds a tree has is heard from its next play.
#include "engine/state.h"

#include <string.h>

// Gain and pitch glide a little, as a designer's hand on a fader would.
#define GLIDE_SECONDS 0.02

static uint32_t wave_like(const ear_loaded_sound *sound, const char *name, uint32_t drawn) {
    for (uint32_t i = 0; i < sound->waves.count; i++)
        if (strcmp(sound->waves.items[i]->name, name) == 0)
            return i;
    return drawn;
}

// The link that led to a node, if its parent still has it.
static const ear_sound_link *link_to(ear_engine *engine, const ear_play_record *play,
                                     const ear_node *node) {
    if (node->link == EAR_NONE || node->is_sequel)
        return ear_node_link(play, node);
    const ear_sound *parent = &play->nodes.items[node->parent].sound->sound;
    for (size_t n = 0; n < parent->links.count; n++) {
        const ear_sound_link *link = &parent->links.items[(node->link + n) % parent->links.count];
        if (ear_link_is_child(link) && ear_link_target(engine, link) == node->asset)
            return link;
    }
    return NULL;
}

static void redraw(ear_engine *engine, ear_play_record *play, uint32_t place, const char *wave) {
    ear_node *node = &play->nodes.items[place];
    ear_sound rules = ear_node_rules(play, place);
    uint32_t before = node->wave;
    ear_node_draw(engine, node, &rules, link_to(engine, play, node));
    node->wave = wave ? wave_like(node->sound, wave, node->wave) : before;
}

static bool renew_nodes(ear_engine *engine, ear_play_record *play, ear_asset_id asset,
                        ear_loaded_sound *sound) {
    bool any = false;
    for (uint32_t i = 0; i < play->nodes.count; i++) {
        ear_node *node = &play->nodes.items[i];
        if (node->users == 0 || node->asset != asset || !node->sound->mount ||
            (node->sound->waves.count > 0) != (sound->waves.count > 0))
            continue;
        const char *wave =
            sound->waves.count > 0 ? node->sound->waves.items[node->wave]->name : NULL;
        ear_loaded_sound_release(node->sound);
        node->sound = ear_loaded_sound_retain(sound);
        redraw(engine, play, i, wave);
        if (!sound->sound.scatters)
            ear_node_stop_scattering(play, i);
        any = true;
    }
    // A layer's own gain and pitch stand in its parent's document.
    for (uint32_t i = 0; any && i < play->nodes.count; i++)
        if (play->nodes.items[i].users > 0)
            redraw(engine, play, i, NULL);
    return any;
}

static bool has_new_placement(const ear_play_record *play, const ear_part *part) {
    ear_spot spot;
    if (!part->room.placed || !ear_node_spot(play, part->node, &spot))
        return false;
    for (const ear_key *key = ear_placement_keys.keys;
         key < ear_placement_keys.keys + ear_placement_keys.count; key++)
        if (ear_key_get(key, &spot.placement, 0) !=
            ear_key_get(key, &part->room.placed->spot.placement, 0))
            return true;
    return false;
}

static void update_part(ear_engine *engine, ear_play_record *play, ear_part *part,
                        ear_timing timing) {
    ear_part changed = *part;
    if (!ear_part_follow_rules(engine, &changed))
        return;
    if (changed.gain != part->gain)
        ear_order_part(engine, part, EAR_OP_GAIN, changed.strength, timing);
    if (changed.pitch != part->pitch && !part->pitch_driven)
        ear_order_part(engine, part, EAR_OP_PITCH, ear_part_pitch(&changed, play), timing);
    part->gain = changed.gain;
    part->pitch = changed.pitch;
    part->strength = changed.strength;
    part->fade_out = changed.fade_out;
    ear_part_drive(engine, part, timing);
    changed.drive = part->drive;
    changed.driven = part->driven;
    changed.hears_distance = part->hears_distance;
    changed.hears_enclosure = part->hears_enclosure;
    changed.pitch_driven = part->pitch_driven;
    ear_music_set_meter(engine, &changed);
    if (changed.meter.beat != part->meter.beat || changed.meter.entry != part->meter.entry)
        ear_music_go_to(&changed, part->place);
    if (part->driven)
        ear_play_attend(engine, play);
    if (changed.wave != part->wave || changed.bus != part->bus || changed.loops != part->loops ||
        changed.priority != part->priority || changed.ambix != part->ambix ||
        has_new_placement(play, part)) {
        ear_part_hand_over(engine, part, &changed, timing.frame, -1);
        return;
    }
    // The new version holds the same wave, so the old one can go.
    ear_loaded_sound_retain(changed.sound);
    ear_loaded_sound_release(part->sound);
    *part = changed;
}

void ear_sound_edited(void *user, ear_asset_id asset) {
    ear_engine *engine = user;
    ear_loaded_sound *sound = engine->store.assets.items[asset].current;
    ear_timing timing = ear_timing_of(engine, ear_mixer_clock(engine->mixer), GLIDE_SECONDS);
    timing.declick = true;
    ear_observe_other(engine, "a file was saved");
    EAR_EACH_PLAY (play, engine) {
        if (!renew_nodes(engine, play, asset, sound))
            continue;
        EAR_EACH_PART (part, engine, play) {
            update_part(engine, play, part, ear_play_in_order(play, timing));
        }
        ear_play_sync_pause(engine, play, timing);
        ear_play_finish_if_done(engine, play, timing.frame);
    }
}
