// Rooms that are described once, for both the reference ray tracer and the engine.
#ifndef EAR_TESTS_ROOM_H
#define EAR_TESTS_ROOM_H

#include "base/vector.h"
#include "support/room_measure.h"

enum {
    ROOM_TRIANGLES_MAX = 64,
    ROOM_FACES = 6, // of a box: at the least and the greatest X, then Y (floor, ceiling), then Z
};

// No sound goes through it.
typedef struct room_material {
    double absorption[ROOM_OCTAVES], scattering[ROOM_OCTAVES];
} room_material;

typedef struct room_triangle {
    ear_vector corners[3];
    room_material material;
} room_triangle;

typedef struct test_room {
    room_triangle triangles[ROOM_TRIANGLES_MAX];
    size_t count;
} test_room;

// The same in every octave.
room_material room_material_of(double absorption, double scattering);

// Each reaches from the origin to `size`, and lasts until the test ends.
test_room *room_box(ear_vector size, room_material material);
test_room *room_box_of(ear_vector size, const room_material faces[ROOM_FACES]);

// Along X, 2 m wide and 2.5 m high, with both ends shut.
test_room *room_corridor(double length, room_material material);

// A box with a thin wall across it at X = `wall`, and in the middle of that a doorway 1 m wide and
// 2 m high. The wall is of the first room's material, on both sides.
test_room *room_coupled(ear_vector size, double wall, room_material first, room_material second);

// NAME.level.toml in the current folder, and its mesh beside it.
void room_write_level(const test_room *room, const char *name);

#endif
