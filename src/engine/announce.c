// Beats, bars and markers, as events with the frames on which they were mixed.
#include "engine/state.h"

// A part has the markers of its own sound, and those above it too if it leads them.
static bool marks(const ear_play_record *play, const ear_part *part, const ear_node *node) {
    return !node->is_scatter && (part->leads || node == &play->nodes.items[part->node]);
}

bool ear_part_has_markers(const ear_play_record *play, const ear_part *part) {
    EAR_EACH_ANCESTOR (node, play, part->node) {
        if (marks(play, part, node) && node->sound->sound.markers.count > 0)
            return true;
    }
    return part->wave->wave.cue_bytes > 0;
}

static void announce_beats(ear_engine *engine, ear_part *part, ear_timeline line) {
    ear_meter *meter = &part->meter;
    const ear_play_record *play = &engine->plays.items[part->play];
    for (;; meter->next_beat++) {
        double place = meter->entry + (double)meter->next_beat * meter->beat;
        ear_event event =
            ear_part_event(engine, part, EAR_EVENT_BAR, ear_round(ear_timeline_frame(line, place)));
        if ((double)event.frame >= line.frame - meter->skew ||
            (!part->loops && place >= meter->exit - 0.5))
            return;
        if (part->stop.ramp_frames && event.frame >= part->stop.frame)
            continue;
        event.bar = meter->next_beat / meter->beats_per_bar + 1;
        event.beat = (int32_t)(meter->next_beat % meter->beats_per_bar) + 1;
        if (event.beat == 1)
            ear_emit(engine, play, event);
        event.kind = EAR_EVENT_BEAT;
        ear_emit(engine, play, event);
    }
}

typedef struct stretch {
    ear_part *part;
    ear_timeline line;
    int64_t end; // the place up to which it has played
    bool is_last;
} stretch;

static void announce_marker(ear_engine *engine, const stretch *played, const char *name,
                            int64_t frame) {
    const ear_part *part = played->part;
    const ear_wave *wave = &part->wave->wave;
    int64_t length = wave->loop_end - wave->loop_start;
    bool repeats = part->loops && frame >= wave->loop_start && frame < wave->loop_end;
    if (part->loops && frame >= wave->loop_end)
        return;
    if (repeats && frame < part->told)
        frame += (part->told - frame + length - 1) / length * length;
    for (; frame >= part->told && frame < played->end + played->is_last; frame += length) {
        double place = (double)(frame - played->end) + played->line.place;
        ear_event event = ear_part_event(engine, part, EAR_EVENT_MARKER,
                                         ear_round(ear_timeline_frame(played->line, place)));
        event.marker = ear_names_keep(&engine->names, name);
        ear_emit(engine, &engine->plays.items[part->play], event);
        if (!repeats)
            return;
    }
}

void ear_part_announce(ear_engine *engine, ear_part *part, ear_timeline line, bool finished) {
    const ear_play_record *play = &engine->plays.items[part->play];
    if (!part->begun)
        return;
    if (part->leads && part->meter.beat > 0)
        announce_beats(engine, part, line);
    stretch played = {part, line, part->place, finished};
    const ear_wave *wave = &part->wave->wave;
    EAR_EACH_ANCESTOR (node, play, part->node) {
        const ear_sound *sound = &node->sound->sound;
        for (size_t i = 0; marks(play, part, node) && i < sound->markers.count; i++)
            announce_marker(engine, &played, sound->markers.items[i].name,
                            ear_round(sound->markers.items[i].seconds * wave->rate));
    }
    for (ear_cursor cues = {.data = wave->cues, .size = wave->cue_bytes};
         cues.offset < cues.size && !cues.failed;) {
        uint32_t frame = ear_get_u32(&cues);
        announce_marker(engine, &played, ear_get_string(&cues), frame);
    }
    part->told = EAR_MAX(part->told, part->place);
}
