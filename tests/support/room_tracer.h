// A plain ray tracer, as the reference for the engine's acoustics, with which it shares no code.
// Rays leave the source, try every triangle, and are counted as they cross a sphere.
#ifndef EAR_TESTS_ROOM_TRACER_H
#define EAR_TESTS_ROOM_TRACER_H

#include "support/room.h"

typedef struct room_tracing {
    ear_vector source;
    const ear_vector *receivers;
    size_t receiver_count;
    double radius; // of each receiver, which must be clear of the walls
    bool no_air;
} room_tracing;

// Energy is relative to the direct sound at 1 m. Time counts from when sound would arrive in a
// straight line, whether or not that is blocked.
typedef struct room_response {
    double direct[ROOM_OCTAVES];
    room_histogram reflected[ROOM_OCTAVES];
} room_response;

// One for each receiver. They last until the test ends.
room_response *room_trace(const test_room *room, room_tracing tracing);

// A copy, with the direct sound in its first bin.
room_histogram room_whole_response(const room_response *response, size_t octave);

// In nepers of energy a metre, by ISO 9613-1 at 20 C and 50% humidity.
double room_air_loss(size_t octave);

#endif
