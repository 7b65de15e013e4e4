// A bus's `max_voices`, which counts the plays on it and on the buses under it.
#include "engine/state.h"

typedef struct occupancy {
    int32_t count;
    int64_t first_end;
    ear_play_record *weakest; // the lowest in priority, and of those the oldest
} occupancy;

static bool counts_against(const ear_play_record *play, uint32_t bus) {
    return ear_bus_set_has(&play->limited_by, bus);
}

void ear_play_count_against(const ear_engine *engine, ear_play_record *play, uint32_t bus) {
    for (; !counts_against(play, bus); bus = engine->mix.buses[bus].parent)
        ear_bus_set_add(&play->limited_by, bus);
}

void ear_play_set_bus(const ear_engine *engine, ear_play_record *play, uint32_t bus) {
    play->bus = bus;
    play->limited_by = (ear_bus_set){0};
    ear_play_count_against(engine, play, bus);
}

static occupancy occupancy_of(ear_engine *engine, const ear_play_record *wanted, uint32_t bus,
                              int64_t frame) {
    // A queue waits for a fade-out to finish; otherwise a voice that is going is as good as gone.
    bool counts_fading = engine->mix.buses[bus].spec->when_full == EAR_FULL_QUEUE;
    occupancy found = {.first_end = EAR_NEVER};
    EAR_EACH_PLAY (play, engine) {
        if (play->phase != EAR_PLAY_ACTIVE || play->id == wanted->wish.replaces ||
            (play->stop_reason && !counts_fading) || !counts_against(play, bus))
            continue;
        int64_t end = ear_play_end(engine, play);
        if (end <= frame)
            continue;
        found.count++;
        found.first_end = EAR_MIN(found.first_end, end);
        if (!found.weakest || play->priority < found.weakest->priority)
            found.weakest = play;
    }
    return found;
}

// A voice that will end before the next look is followed on its very frame.
static bool find_turn(ear_engine *engine, const ear_play_record *play, uint32_t bus,
                      int64_t *frame) {
    ear_bus_record *record = &engine->mix.buses[bus];
    while (!record->has_queue) {
        occupancy found = occupancy_of(engine, play, bus, *frame);
        if (found.count < record->spec->max_voices)
            return true;
        record->has_queue = found.first_end > ear_rules_horizon(engine);
        *frame = record->has_queue ? *frame : found.first_end;
    }
    return false;
}

static ear_admission admit_to(ear_engine *engine, const ear_play_record *play, uint32_t bus,
                              int64_t *frame, bool steals) {
    const ear_bus_spec *spec = engine->mix.buses[bus].spec;
    if (!spec || spec->max_voices == 0)
        return EAR_ADMITTED;
    if (spec->when_full == EAR_FULL_QUEUE)
        return steals || find_turn(engine, play, bus, frame) ? EAR_ADMITTED : EAR_QUEUED;
    for (occupancy found;
         (found = occupancy_of(engine, play, bus, *frame)).count >= spec->max_voices;) {
        if (spec->when_full == EAR_FULL_REJECT || !found.weakest ||
            found.weakest->priority > play->priority)
            return EAR_REJECTED;
        if (!steals)
            break;
        ear_play_give_way(engine, found.weakest, *frame, "bus");
    }
    return EAR_ADMITTED;
}

// Nothing is stolen until every bus on the way up has agreed.
ear_admission ear_bus_admit(ear_engine *engine, const ear_play_record *play, int64_t *frame) {
    for (int steals = 0; steals < 2; steals++) {
        for (uint32_t i = 0; i < engine->mix.bus_count; i++) {
            uint32_t bus = engine->mix.bus_count - 1 -
                           i; // master last, since a steal lower down makes room there too
            ear_admission admission = counts_against(play, bus)
                                          ? admit_to(engine, play, bus, frame, steals)
                                          : EAR_ADMITTED;
            if (admission != EAR_ADMITTED)
                return admission;
        }
    }
    return EAR_ADMITTED;
}
