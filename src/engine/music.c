// Musical time: starts on the beat, segments that follow one another, and loops that keep to their
// tempo. Times are kept as fractions of a frame and rounded only to act, so that nothing drifts.
#include "engine/state.h"

#include <math.h>

// An exit this near to a beat is meant to be on it: people round, and so do files.
#define SNAP_FRAMES 48.0
// A loop this near to a whole number of beats was only rounded to frames.
#define ROUNDING_FRAMES 1.5

static double snapped(double length, double beat, double tolerance) {
    double whole = beat > 0 ? (double)ear_round(length / beat) * beat : 0;
    return whole > 0 && fabs(whole - length) <= tolerance ? whole : length;
}

static const ear_node *node_with_next(const ear_play_record *play, const ear_part *part) {
    EAR_EACH_ANCESTOR (node, play, part->node) {
        if (node->is_shot)
            return NULL;
        if (ear_sound_link_for(&node->sound->sound, EAR_LINK_NEXT))
            return node;
    }
    return NULL;
}

void ear_music_set_meter(const ear_engine *engine, ear_part *part) {
    const ear_play_record *play = &engine->plays.items[part->play];
    const ear_wave *wave = &part->wave->wave;
    ear_sound rules = ear_node_rules(play, part->node);
    ear_meter *meter = &part->meter;
    meter->beat = ear_sound_has(&rules, EAR_SOUND_TEMPO) ? 60 / rules.tempo * wave->rate : 0;
    meter->beats_per_bar = rules.beats_per_bar;
    meter->entry = rules.entry * wave->rate;
    meter->lap = snapped(wave->loop_end - wave->loop_start, meter->beat, ROUNDING_FRAMES);
    double end = part->loops ? wave->loop_start + meter->lap : wave->frames;
    double exit = ear_sound_has(&rules, EAR_SOUND_EXIT) ? rules.exit * wave->rate : end;
    meter->exit = meter->entry + snapped(exit - meter->entry, meter->beat, SNAP_FRAMES);
}

void ear_music_go_to(ear_part *part, int64_t place) {
    ear_meter *meter = &part->meter;
    part->place = part->told = place;
    part->nudged = part->last_nudge = 0;
    meter->next_beat =
        meter->beat > 0
            ? (int64_t)EAR_MAX(ceil(((double)place - 0.5 - meter->entry) / meter->beat), 0)
            : 0;
}

static double length_of(const ear_part *part) {
    return part->loops ? INFINITY
                       : part->delay + part->wave->wave.frames / (double)part->drive.pitch;
}

// The one that starts first and lasts longest.
static bool keeps_better_time(const ear_part *part, const ear_part *than) {
    return !than || part->delay < than->delay ||
           (part->delay == than->delay && length_of(part) > length_of(than));
}

static bool hands_on(const ear_play_record *play, const ear_part *part, const ear_part *parts,
                     uint32_t count) {
    const ear_node *node = node_with_next(play, part);
    const ear_part *best = NULL;
    for (const ear_part *other = parts; node && other < parts + count; other++)
        if (node_with_next(play, other) == node && keeps_better_time(other, best))
            best = other;
    return best == part && !part->loops;
}

void ear_music_prepare(ear_engine *engine, ear_part *parts, uint32_t count, const ear_launch *how) {
    if (count == 0 || !parts[0].wave) // pushed PCM, which plays alone and keeps no time
        return;
    ear_part *lead = NULL;
    for (ear_part *part = parts; part < parts + count; part++) {
        ear_music_set_meter(engine, part);
        ear_music_go_to(part, part->offset);
        part->meter.skew = how->skew;
        part->is_sequel = how->is_sequel;
        part->segment = parts[0].sequence;
        // A layer with a tempo is a better guide than a longer one without.
        bool has_tempo = part->meter.beat > 0;
        if (!lead || has_tempo == (lead->meter.beat > 0) ? keeps_better_time(part, lead)
                                                         : has_tempo)
            lead = part;
    }
    for (ear_part *part = parts; part < parts + count; part++) {
        const ear_play_record *play = &engine->plays.items[part->play];
        part->leads = part == lead && !how->in_background;
        part->hands_on = hands_on(play, part, parts, count);
        part->meter.followed = !part->hands_on;
        part->tracked = part->meter.beat > 0 || part->hands_on || ear_part_has_markers(play, part);
    }
}

ear_timeline ear_part_timeline(ear_engine *engine, ear_part *part) {
    const ear_play_record *play = &engine->plays.items[part->play];
    ear_timeline line = {
        (double)part->born + part->meter.skew, (double)(part->place - part->nudged),
        (double)ear_part_pitch(part, play) * part->source.wave->rate / EAR_SAMPLE_RATE};
    ear_slot_status status;
    bool seen = ear_part_status(engine, part, &status);
    if (!seen || (!part->begun && status.state < EAR_SLOT_FINISHED)) {
        int64_t from = EAR_MAX(EAR_MAX(part->born, part->resumed),
                               seen && status.state == EAR_SLOT_WAITING ? status.as_of : 0);
        line.frame = (double)from + part->meter.skew;
        return line;
    }
    uint32_t frame = status.frame + (part->stream ? part->stream->first_frame : 0);
    part->place = part->tracked || part->stream
                      ? part->place + (int32_t)(frame - (uint32_t)part->place)
                      : frame;
    int32_t nudged = part->nudged - (status.as_of > part->nudged_at ? 0 : part->last_nudge);
    line.place = (double)(part->place - nudged);
    line.frame = (double)EAR_MAX(status.as_of, part->resumed) + part->meter.skew;
    return line;
}

// The first place at or after `least` on which such a start can fall; infinity if there is none.
static double boundary_from(const ear_part *part, ear_sync sync, double least) {
    const ear_meter *meter = &part->meter;
    if (sync == EAR_SYNC_EXIT || meter->beat == 0) {
        double laps = part->loops ? EAR_MAX(ceil((least - meter->exit) / meter->lap), 0) : 0;
        return meter->exit + laps * meter->lap >= least ? meter->exit + laps * meter->lap
                                                        : INFINITY;
    }
    double step = meter->beat * (sync == EAR_SYNC_BAR ? meter->beats_per_bar : 1);
    double place = meter->entry + EAR_MAX(ceil((least - meter->entry) / step), 0) * step;
    if (part->loops || place <= meter->exit)
        return place;
    return meter->exit >= least ? meter->exit : INFINITY;
}

static bool can_lead(ear_engine *engine, const ear_play_record *play, ear_sync sync,
                     int64_t frame) {
    if (play->phase != EAR_PLAY_ACTIVE || play->stop_reason || ear_play_end(engine, play) < frame)
        return false;
    EAR_EACH_PART (part, engine, play) {
        if (part->leads && (part->meter.beat > 0 ||
                            (sync == EAR_SYNC_EXIT && part->meter.exit < part->wave->wave.frames)))
            return true;
    }
    return false;
}

// The voice that was named, else the one that it replaces, else the latest that had a tempo when it
// began to wait.
static ear_play_record *leader_of(ear_engine *engine, const ear_play_record *play, int64_t frame) {
    if (play->wish.leader)
        return ear_play_find(engine, play->wish.leader);
    if (ear_play_find(engine, play->wish.replaces))
        return ear_play_find(engine, play->wish.replaces);
    ear_play_record *chosen = ear_play_find(engine, play->leader);
    if (chosen && !chosen->stop_reason)
        return chosen;
    for (ear_play_record *other = ear_play_at(engine, engine->last_play); other;
         other = ear_play_at(engine, other->earlier))
        if (can_lead(engine, other, (ear_sync)play->wish.sync, frame))
            return other;
    return NULL;
}

typedef struct boundary {
    double frame;
    bool paused;
    bool goes_on; // a segment is still to follow, with boundaries of its own
} boundary;

static boundary first_boundary(ear_engine *engine, const ear_play_record *leader, ear_sync sync,
                               double earliest) {
    boundary found = {INFINITY, false, false};
    EAR_EACH_PART (part, engine, leader) {
        if (!part->leads || (part->stop.ramp_frames && !leader->stop_reason) ||
            (part->meter.beat == 0 && sync != EAR_SYNC_EXIT))
            continue;
        ear_timeline line = ear_part_timeline(engine, part);
        double place = boundary_from(part, sync, ear_timeline_place(line, earliest - 0.5));
        found.frame = EAR_MIN(found.frame, ear_timeline_frame(line, place));
        found.paused |= part->held;
        found.goes_on |= !part->meter.followed && !leader->ends_at_exit && !leader->stop_reason;
    }
    return found;
}

// A start that is late for its pickup joins it part of the way through, and so stays in time.
static void aim(ear_launch *how, double ideal, int64_t earliest, double pitch) {
    how->frame = EAR_MAX(ear_round(ideal), earliest);
    double late = (double)(how->frame - ear_round(ideal));
    how->skew = ideal + late - (double)how->frame;
    how->offset_seconds += late * pitch / EAR_SAMPLE_RATE;
}

// It joins the segment that is playing by then, at the same distance from its entry.
static void take_place(ear_engine *engine, const ear_play_record *leader, double entry_seconds,
                       ear_launch *how) {
    double least = INFINITY;
    double seconds = 0;
    EAR_EACH_PART (part, engine, leader) {
        const ear_meter *meter = &part->meter;
        double place =
            ear_timeline_place(ear_part_timeline(engine, part), (double)how->frame + how->skew);
        double since_entry = place - meter->entry;
        if (!part->leads || since_entry < -0.5 || since_entry >= least)
            continue;
        least = since_entry;
        if (part->loops && place > part->wave->wave.loop_start)
            since_entry -=
                floor((place + 0.5 - part->wave->wave.loop_start) / meter->lap) * meter->lap;
        seconds = EAR_MAX(since_entry, 0) / part->wave->wave.rate;
    }
    how->offset_seconds += entry_seconds + seconds;
}

// The next segment may have been started already, for its pickup. If the crossfade is then called
// off, it is started again.
static void end_at(ear_engine *engine, ear_play_record *play, int64_t exit) {
    if (play->ends_at_exit)
        return;
    play->ends_at_exit = true;
    EAR_EACH_PART (part, engine, play) {
        ear_timeline line = ear_part_timeline(engine, part);
        if (part->is_sequel && ear_timeline_frame(line, part->meter.entry) >= (double)exit - 1)
            ear_part_stop(engine, part, ear_timing_of(engine, ear_mixer_clock(engine->mixer), -1));
        else if (ear_timeline_frame(line, part->meter.exit) >= (double)exit - 1)
            part->meter.followed = !part->hands_on;
    }
}

static bool find_beat(ear_engine *engine, const ear_play_record *play, ear_play_record *leader,
                      double pickup, ear_launch *how, int64_t *downbeat) {
    ear_sync sync = (ear_sync)play->wish.sync;
    boundary found = first_boundary(engine, leader, sync, (double)how->frame + pickup);
    if (isinf(found.frame) && found.goes_on && sync != EAR_SYNC_EXIT)
        return false;
    if (isinf(found.frame))
        found = first_boundary(engine, leader, sync, (double)how->frame);
    if (isinf(found.frame))
        return true;
    if (sync == EAR_SYNC_EXIT && leader->id == play->wish.replaces)
        end_at(engine, leader, ear_round(found.frame));
    if (found.paused || found.frame - pickup > (double)ear_rules_horizon(engine))
        return false;
    aim(how, found.frame - pickup, how->frame, play->wish.pitch);
    *downbeat = ear_round(found.frame);
    return true;
}

bool ear_music_find_start(ear_engine *engine, ear_play_record *play, double pickup, ear_launch *how,
                          int64_t *downbeat) {
    const ear_command *wish = &play->wish;
    ear_play_record *leader = wish->sync != EAR_SYNC_NONE || wish->keep_place
                                  ? leader_of(engine, play, how->frame)
                                  : NULL;
    if (!leader || leader == play)
        return true;
    play->leader = leader->id;
    if (leader->phase != EAR_PLAY_ACTIVE || wish->paused || ear_bus_is_paused(engine, play->bus))
        return false;
    double heard = wish->keep_place
                       ? 0
                       : EAR_MAX(pickup - how->offset_seconds * EAR_SAMPLE_RATE / wish->pitch, 0);
    if (wish->sync != EAR_SYNC_NONE && !find_beat(engine, play, leader, heard, how, downbeat))
        return false;
    if (wish->keep_place)
        take_place(engine, leader, pickup * wish->pitch / EAR_SAMPLE_RATE, how);
    return true;
}

// The node whose place in the tree its segments share, or null.
static const ear_node *chain_of(const ear_play_record *play, const ear_part *part) {
    EAR_EACH_ANCESTOR (node, play, part->node) {
        if (node->is_sequel || ear_sound_link_for(&node->sound->sound, EAR_LINK_NEXT))
            return node;
    }
    return NULL;
}

static bool has_entered(ear_engine *engine, ear_part *part, int64_t frame) {
    return !part->is_sequel ||
           ear_timeline_frame(ear_part_timeline(engine, part), part->meter.entry) <= (double)frame;
}

static bool is_current(ear_engine *engine, const ear_play_record *play, ear_part *part,
                       int64_t frame) {
    const ear_node *chain = chain_of(play, part);
    EAR_EACH_PART (other, engine, play) {
        const ear_node *own = chain ? chain_of(play, other) : NULL;
        if (own && own->parent == chain->parent && own->link == chain->link &&
            other->segment > part->segment && other->stop.ramp_frames == 0 &&
            has_entered(engine, other, frame))
            return false;
    }
    return has_entered(engine, part, frame);
}

void ear_music_keep_current(ear_engine *engine, ear_play_record *play, int64_t frame) {
    EAR_EACH_PART (part, engine, play) {
        if (is_current(engine, play, part, frame))
            part->meter.followed = !part->hands_on;
        else
            ear_part_stop(engine, part, ear_timing_of(engine, frame, -1));
    }
}

static void watch_for_circle(const ear_engine *engine, ear_play_record *play, ear_asset_id next) {
    bool goes_on = play->probe_span > 0 && play->probe_epoch == engine->parameter_changes;
    play->circles = goes_on && (play->circles || play->probe == next);
    if (goes_on && ++play->probe_steps < play->probe_span)
        return;
    play->probe = next;
    play->probe_steps = 0;
    play->probe_span = goes_on ? play->probe_span * 2 : 1;
    play->probe_epoch = engine->parameter_changes;
}

void ear_music_follow(ear_engine *engine, ear_part *part, ear_timeline line, bool at_once) {
    ear_play_record *play = &engine->plays.items[part->play];
    if (part->meter.followed || part->held || part->stop.ramp_frames || play->ends_at_exit)
        return;
    const ear_node *node = node_with_next(play, part);
    ear_asset_id next =
        node ? ear_link_target(engine, ear_sound_link_for(&node->sound->sound, EAR_LINK_NEXT))
             : EAR_NONE;
    double exit = ear_timeline_frame(line, part->meter.exit);
    int64_t now = ear_mixer_read_status(engine->mixer)->frame;
    part->meter.followed = next == EAR_NONE;
    if (!node || next == EAR_NONE)
        return;
    uint32_t before = (uint32_t)(node - play->nodes.items);
    double start = exit - ear_tree_survey(engine, play, next, node->parent, now).pickup;
    if (!at_once && start > (double)ear_rules_horizon(engine))
        return;
    part->meter.followed = true;
    // After a seek past the exit, there is no time left to stay in.
    ear_launch how = {.punctual = true, .is_sequel = true, .in_background = !part->leads};
    aim(&how, exit < (double)now ? (double)now : start, now, play->wish.pitch);
    ear_plans plans;
    watch_for_circle(engine, play, next);
    ear_tree_plan(engine, play, next, before, &how, &plans);
    ear_launch_plans(engine, play, &plans, &how);
}

// A loop is a whole number of frames and a bar seldom is, so now and then it slips by one.
void ear_music_keep_to_tempo(ear_engine *engine, ear_part *part, ear_timeline line) {
    const ear_wave *wave = &part->wave->wave;
    double length = wave->loop_end - wave->loop_start;
    if (!part->loops || part->held || part->meter.lap == length ||
        line.frame <= (double)part->nudged_at)
        return;
    // It aims at the start of the next lap, and acts in the middle of this one, clear of downbeats.
    double laps = floor((line.place - wave->loop_start) / part->meter.lap + 0.42);
    int32_t wanted = (int32_t)ear_round(EAR_MAX(laps, 0) * (length - part->meter.lap));
    if (wanted == part->nudged)
        return;
    part->last_nudge = wanted > part->nudged ? 1 : -1;
    part->nudged += part->last_nudge;
    part->nudged_at = ear_round(line.frame - part->meter.skew);
    ear_order_part(engine, part, EAR_OP_NUDGE, (float)part->last_nudge,
                   (ear_timing){.frame = part->nudged_at});
}
