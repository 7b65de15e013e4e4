#include "engine/state.h"

enum {
    EVENTS_MAX = 65536
};

ear_event ear_part_event(const ear_engine *engine, const ear_part *part, ear_event_kind kind,
                         int64_t frame) {
    const ear_play_record *play = &engine->plays.items[part->play];
    const ear_asset *assets = engine->store.assets.items;
    ear_event event = {.kind = kind, .frame = frame, .wave = part->wave ? part->wave->name : NULL};
    EAR_EACH_ANCESTOR (node, play, part->node) {
        if (!event.sound && (node->is_sequel || node->parent == EAR_NONE))
            event.sound = assets[node->asset].name;
    }
    if (part->node != EAR_NONE && assets[play->nodes.items[part->node].asset].name != event.sound)
        event.layer = assets[play->nodes.items[part->node].asset].name;
    return event;
}

void ear_emit_event(ear_engine *engine, const ear_event *event) {
    ear_queue *events = &engine->events;
    if (events->count == EVENTS_MAX ||
        (!ear_queue_reserve(events, events->count + 1) && events->count > 0))
        ear_queue_pop(events);
    ear_queue_push(events, event);
    if (engine->attachment.event)
        engine->attachment.event(engine->attachment.user, event);
}

void ear_emit(ear_engine *engine, const ear_play_record *play, ear_event event) {
    event.voice = play->id;
    event.sound = event.sound ? event.sound : play->wish.subject;
    ear_emit_event(engine, &event);
}

void ear_emit_cause(ear_engine *engine, ear_play_record *play) {
    if (!play->has_cause)
        return;
    const ear_part *part = ear_first_part(engine, play);
    play->cause.wave = part && part->wave ? part->wave->name : NULL;
    play->has_cause = false;
    ear_emit(engine, play, play->cause);
}

bool ear_poll_event(ear_engine *engine, ear_event *event, size_t size) {
    if (!engine || !event)
        return false;
    ear_lock(engine->mutex);
    const ear_event *oldest = ear_queue_front(&engine->events);
    if (oldest) {
        ear_export_struct(event, size, oldest, sizeof *oldest);
        ear_queue_pop(&engine->events);
    }
    ear_unlock(engine->mutex);
    return oldest != NULL;
}

const char *ear_event_kind_name(ear_event_kind kind) {
    static const char *const names[] = {"play",   "suppressed", "stolen", "ended",
                                        "marker", "beat",       "bar",    "step",
                                        "jump",   "land",       "pain",   "impact"};
    return (size_t)kind < EAR_COUNT(names) ? names[kind] : "unknown";
}
