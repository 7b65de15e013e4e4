// Works out each zone's decay, from rays that build up over successive updates.
#ifndef EAR_ACOUSTICS_ROOMS_H
#define EAR_ACOUSTICS_ROOMS_H

#include "acoustics/tracing.h"
#include "acoustics/vantage.h"

typedef struct ear_room {
    ear_zone zone; // as it was when last traced
    ear_detours detours;
    ear_ways ways;
    ear_surroundings around;
    ear_tally heard;        // at the listener
    ear_tally own;          // beside the anchor, where that is hidden from the listener
    uint32_t quiet_updates; // in which nothing has changed
    bool changed;           // `decay` has, in this update
    ear_decay decay;
} ear_room;

typedef struct ear_rooms {
    ear_room items[EAR_ZONES];
    ear_tally own; // beside the listener
    uint32_t quiet_updates, updates_to_forget, turn;
    int32_t listener_credit, anchor_credit; // bounces; what one update overspends, the next lacks
    ear_random random;
} ear_rooms;

typedef struct ear_room_update {
    const ear_zone *zones;
    double listener_moved; // metres, since the last
    bool scene_changed;
    int32_t bounces;
    float air;
} ear_room_update;

// Fills in the vantage's decay and views. The rest of it must be ready.
void ear_rooms_update(ear_rooms *rooms, ear_vantage *vantage, const ear_room_update *update);

#endif
