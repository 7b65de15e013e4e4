// A play's tree of sounds: which of them a start reaches, and what each inherits.
#include "engine/state.h"

#include "base/random.h"

#include <string.h>

#define KEY(name) EAR_BIT(EAR_SOUND_##name)
// Gains add and pitches multiply instead; the tree counts once; and streaming is settled by the
// cook.
#define NOT_INHERITED                                                                              \
    (KEY(GAIN_DB) | KEY(PITCH) | KEY(POLYPHONY) | KEY(COOLDOWN) | KEY(STREAM) | KEY(BITRATE))

#define SCATTER_SALT 0x73636174746572U

static void copy_keys(ear_key_table table, uint32_t keys, void *to, const void *from) {
    for (uint32_t i = 0; keys >> i; i++) {
        const ear_key *key = &table.keys[i];
        if (!(keys & EAR_BIT(i)))
            continue;
        if (key->type == EAR_KEY_TEXT)
            ear_key_set_text(key, to, ear_key_get_text(key, from));
        for (size_t which = 0; which < ear_key_numbers(key); which++)
            ear_key_set(key, to, which, ear_key_get(key, from, which));
    }
}

static void inherit(ear_sound *rules, const ear_sound *parent) {
    uint32_t keys = parent->given & ~rules->given & ~NOT_INHERITED;
    copy_keys(ear_sound_keys, keys, rules, parent);
    rules->given |= keys;
    copy_keys(ear_placement_keys, parent->placement.given & ~rules->placement.given,
              &rules->placement, &parent->placement);
    rules->placement.given |= parent->placement.given;
}

ear_sound ear_node_rules(const ear_play_record *play, uint32_t node) {
    ear_sound rules =
        node == EAR_NONE ? ear_sound_defaults() : play->nodes.items[node].sound->sound;
    EAR_EACH_ANCESTOR (above, play, node) {
        inherit(&rules, &above->sound->sound);
    }
    return rules;
}

bool ear_node_is_in_shot(const ear_play_record *play, uint32_t node) {
    EAR_EACH_ANCESTOR (above, play, node) {
        if (above->is_shot)
            return true;
    }
    return false;
}

void ear_node_release(ear_play_record *play, uint32_t node) {
    while (node != EAR_NONE && --play->nodes.items[node].users == 0) {
        ear_loaded_sound_release(play->nodes.items[node].sound);
        node = play->nodes.items[node].parent;
    }
}

// It has one user, the caller.
static uint32_t add_node(ear_engine *engine, ear_play_record *play, ear_node node) {
    uint32_t place = 0;
    while (place < play->nodes.count && play->nodes.items[place].users > 0)
        place++;
    if (place == play->nodes.count && !EAR_ARRAY_PUSH(engine->allocator, play->nodes, node))
        return EAR_NONE;
    node.users = 1;
    play->nodes.items[place] = node;
    ear_loaded_sound_retain(node.sound);
    if (node.parent != EAR_NONE)
        play->nodes.items[node.parent].users++;
    return place;
}

ear_asset_id ear_link_target(ear_engine *engine, const ear_sound_link *link) {
    ear_asset_id id = ear_store_id(&engine->store, link->sound, &(ear_report){0});
    id = id == EAR_NO_NAME ? id : ear_store_resolve(&engine->store, id);
    return id != EAR_NO_NAME && ear_store_sound(&engine->store, id) ? id : EAR_NONE;
}

static bool case_holds(const ear_sound_link *link, ear_parameter_value value) {
    double number;
    if (link->role == EAR_LINK_RANGE)
        return !value.text && value.number >= link->low && value.number <= link->high;
    if (value.text)
        return strcmp(link->text, value.text) == 0;
    return ear_parse_number(link->text, &number) && (float)number == value.number;
}

// Where two ranges meet, the number belongs to the one that begins there.
static const ear_sound_link *choose_case(const ear_engine *engine, const ear_play_record *play,
                                         uint32_t node, const ear_sound *sound, int64_t frame) {
    if (!sound->switch_parameter[0])
        return NULL;
    ear_parameter_value value =
        ear_node_parameter(engine, play, node, sound->switch_parameter, frame);
    const ear_sound_link *at_its_end = NULL;
    for (size_t i = 0; i < sound->links.count; i++) {
        const ear_sound_link *link = &sound->links.items[i];
        if ((link->role != EAR_LINK_CASE && link->role != EAR_LINK_RANGE) ||
            !case_holds(link, value))
            continue;
        if (link->role == EAR_LINK_CASE || value.number < link->high)
            return link;
        at_its_end = at_its_end ? at_its_end : link;
    }
    return at_its_end ? at_its_end : ear_sound_link_for(sound, EAR_LINK_DEFAULT);
}

typedef struct walk {
    ear_engine *engine;
    ear_play_record *play;
    int64_t frame;
    unsigned visits;
    bool is_cut; // by a limit
} walk;

// The next child that plays, from `*place` on; or EAR_NONE. `node` is the sound's, or one above.
static ear_asset_id next_child(walk *self, uint32_t node, const ear_sound *sound, size_t *place,
                               int depth) {
    const ear_sound_link *chosen = choose_case(self->engine, self->play, node, sound, self->frame);
    for (; *place < sound->links.count; ++*place) {
        const ear_sound_link *link = &sound->links.items[*place];
        ear_asset_id child = link->role == EAR_LINK_LAYER || link == chosen
                                 ? ear_link_target(self->engine, link)
                                 : EAR_NONE;
        if (child == EAR_NONE)
            continue;
        if (depth == EAR_TREE_LEVELS_MAX || self->visits == EAR_TREE_LINKS_MAX) {
            self->is_cut = true;
            break;
        }
        self->visits++;
        return child;
    }
    return EAR_NONE;
}

static void survey_from(walk *self, ear_asset_id asset, const ear_sound *above, double pitch,
                        int depth, ear_survey *found) {
    const ear_loaded_sound *loaded = ear_store_sound(&self->engine->store, asset);
    ear_sound rules = loaded->sound;
    inherit(&rules, above);
    pitch *= rules.pitch[0];
    if (!found->bus && (ear_sound_has(&rules, EAR_SOUND_BUS) || loaded->waves.count > 0))
        found->bus = rules.bus;
    if (loaded->waves.count > 0) {
        uint32_t bus = ear_bus_find(self->engine, rules.bus);
        if (bus != EAR_NONE)
            ear_bus_set_add(&found->buses, bus);
        found->parts++;
        found->has_stream |= rules.stream;
        found->pickup = EAR_MAX(found->pickup, rules.entry * EAR_SAMPLE_RATE / pitch);
    }
    ear_asset_id child;
    for (size_t i = 0; (child = next_child(self, EAR_NONE, &rules, &i, depth)) != EAR_NONE; i++)
        survey_from(self, child, &rules, pitch * rules.links.items[i].pitch, depth + 1, found);
}

static void warn_of_size(ear_engine *engine, ear_asset_id asset) {
    ear_sound_history *history = ear_history_of(engine, asset);
    if (!history || history->was_too_large)
        return;
    history->was_too_large = true;
    ear_report report = ear_engine_report(engine);
    ear_warn(&report, EAR_NOWHERE, "only part of '%s' plays: " EAR_TREE_LIMITS_TEXT,
             engine->store.assets.items[asset].name);
}

ear_survey ear_tree_survey(ear_engine *engine, ear_play_record *play, ear_asset_id asset,
                           uint32_t parent, int64_t frame) {
    walk self = {engine, play, frame, 0, false};
    ear_survey found = {0};
    ear_sound above = ear_node_rules(play, parent);
    survey_from(&self, asset, &above, play->wish.pitch, 0, &found);
    if (self.is_cut || found.parts > EAR_TREE_PARTS_MAX)
        warn_of_size(engine, asset);
    found.parts = EAR_MIN(found.parts, EAR_TREE_PARTS_MAX);
    return found;
}

void ear_node_draw(const ear_engine *engine, ear_node *node, const ear_sound *rules,
                   const ear_sound_link *link) {
    const char *name = engine->store.assets.items[node->asset].name;
    ear_draw draw = {0, 0, 1};
    if (!node->is_scatter)
        draw = ear_draw_for(rules, (uint32_t)node->sound->waves.count, engine->options.seed, name,
                            node->play_number, node->wave_before);
    node->gain_db = draw.gain_db + (link ? link->gain_db : 0);
    node->pitch = draw.pitch * (link ? link->pitch : 1);
    node->wave = draw.wave;
}

static void plan_from(walk *self, ear_node node, const ear_sound_link *link, uint32_t delay,
                      int depth, ear_plans *plans);

// On level ground round its play's place; for a play with none, round where the listener is now.
static void place_shot(const walk *self, ear_node *shot, const ear_sound *rules,
                       ear_random *random) {
    double distance =
        ear_random_between(random, rules->scatter_distance[0], rules->scatter_distance[1]);
    if (distance == 0)
        return;
    double bearing = ear_random_between(random, 0, 1);
    shot->is_placed = true;
    shot->offset =
        (ear_vector){distance * ear_sin_turns(bearing), 0, -distance * ear_cos_turns(bearing)};
    if (self->play->emitter == EAR_NONE)
        shot->offset = ear_vector_add(shot->offset,
                                      ear_engine_listening(self->engine, self->frame).at.position);
}

static void plan_shot(walk *self, uint32_t scatter, uint32_t delay, int depth, ear_plans *plans) {
    ear_node *keeper = &self->play->nodes.items[scatter];
    const ear_sound *rules = &keeper->sound->sound;
    const ear_sound_history *history = ear_history_of(self->engine, keeper->asset);
    uint64_t subject =
        ear_hash_text(self->engine->store.assets.items[keeper->asset].name) ^ SCATTER_SALT;
    ear_random random =
        ear_random_start(self->engine->options.seed, subject, history ? history->plays : 0);
    keeper->next_shot = self->frame + delay +
                        ear_seconds_to_frames(ear_random_between(
                            &random, rules->scatter_interval[0], rules->scatter_interval[1]));
    ear_node shot = {.parent = scatter, .link = EAR_NONE, .asset = keeper->asset, .is_shot = true};
    place_shot(self, &shot, rules, &random);
    plan_from(self, shot, NULL, delay, depth, plans);
}

static void plan_from(walk *self, ear_node node, const ear_sound_link *link, uint32_t delay,
                      int depth, ear_plans *plans) {
    ear_play_record *play = self->play;
    ear_sound_history *history = ear_history_of(self->engine, node.asset);
    node.sound = node.is_shot ? play->nodes.items[node.parent].sound
                              : ear_store_sound(&self->engine->store, node.asset);
    // Under a shot it plays once, or each shot would go on for ever.
    node.is_scatter = node.scattering =
        node.sound->sound.scatters && !node.is_shot && !ear_node_is_in_shot(play, node.parent);
    node.play_number = history ? history->plays : 0;
    node.wave_before = history ? history->last_wave : 0;
    uint32_t place = history ? add_node(self->engine, play, node) : EAR_NONE;
    if (place == EAR_NONE)
        return;
    ear_sound rules = ear_node_rules(play, place);
    ear_node_draw(self->engine, &play->nodes.items[place], &rules, link);
    if (node.is_scatter) {
        play->scatter_count++; // which keeps the node's one user
        plan_shot(self, place, delay, depth, plans);
        return;
    }
    history->plays++;
    history->last_wave = play->nodes.items[place].wave;
    if (node.sound->waves.count > 0 && plans->count < EAR_TREE_PARTS_MAX) {
        play->nodes.items[place].users++;
        plans->leaves[plans->count++] = (ear_leaf){place, delay};
    }
    ear_asset_id child;
    for (size_t i = 0; (child = next_child(self, place, &rules, &i, depth)) != EAR_NONE; i++) {
        const ear_sound_link *down = &rules.links.items[i];
        int64_t later = EAR_MIN(delay + ear_seconds_to_frames(down->delay),
                                ear_seconds_to_frames(EAR_SECONDS_MAX));
        plan_from(self, (ear_node){.parent = place, .asset = child, .link = (uint32_t)i}, down,
                  (uint32_t)later, depth + 1, plans);
    }
    ear_node_release(play, place);
}

void ear_tree_plan(ear_engine *engine, ear_play_record *play, ear_asset_id asset, uint32_t before,
                   const ear_launch *how, ear_plans *plans) {
    const ear_node *old = ear_node_at(play, before);
    ear_node node = {.parent = old ? old->parent : EAR_NONE,
                     .asset = asset,
                     .link = old ? old->link : EAR_NONE,
                     .is_sequel = old != NULL};
    plans->count = 0;
    plan_from(&(walk){engine, play, how->frame, 0, false}, node, ear_node_link(play, &node), 0, 0,
              plans);
}

const ear_sound_link *ear_node_link(const ear_play_record *play, const ear_node *node) {
    const ear_node *parent = ear_node_at(play, node->parent);
    bool has_one = parent && node->link < parent->sound->sound.links.count;
    return has_one ? &parent->sound->sound.links.items[node->link] : NULL;
}

void ear_tree_plan_shot(ear_engine *engine, ear_play_record *play, uint32_t scatter, int64_t frame,
                        ear_plans *plans) {
    plans->count = 0;
    plan_shot(&(walk){engine, play, frame, 0, false}, scatter, 0, 0, plans);
}

void ear_node_stop_scattering(ear_play_record *play, uint32_t node) {
    if (play->nodes.items[node].users == 0 || !play->nodes.items[node].scattering)
        return;
    play->nodes.items[node].scattering = false;
    play->scatter_count--;
    ear_node_release(play, node);
}
