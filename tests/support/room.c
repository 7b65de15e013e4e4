#include "support/room.h"

#define DOOR_WIDTH 1.0
#define DOOR_HEIGHT 2.0

room_material room_material_of(double absorption, double scattering) {
    room_material material;
    for (size_t octave = 0; octave < ROOM_OCTAVES; octave++) {
        material.absorption[octave] = absorption;
        material.scattering[octave] = scattering;
    }
    return material;
}

// Between opposite corners, which agree on one axis.
static void add_rectangle(test_room *room, ear_vector low, ear_vector high,
                          room_material material) {
    ear_vector one = {high.x, low.y, low.z}, other = {low.x, high.y, high.z};
    if (low.x == high.x) {
        one.y = high.y;
        other.y = low.y;
    }
    assert_true(room->count + 2 <= ROOM_TRIANGLES_MAX);
    room->triangles[room->count++] = (room_triangle){{low, one, high}, material};
    room->triangles[room->count++] = (room_triangle){{low, high, other}, material};
}

static void add_end(test_room *room, ear_vector size, double x, room_material material) {
    add_rectangle(room, (ear_vector){x, 0, 0}, (ear_vector){x, size.y, size.z}, material);
}

// The floor, the ceiling and two walls, from `start` on X to `end.x`.
static void add_sides(test_room *room, double start, ear_vector end, const room_material sides[4]) {
    ear_vector low = {start, 0, 0};
    add_rectangle(room, low, (ear_vector){end.x, 0, end.z}, sides[0]);
    add_rectangle(room, (ear_vector){start, end.y, 0}, end, sides[1]);
    add_rectangle(room, low, (ear_vector){end.x, end.y, 0}, sides[2]);
    add_rectangle(room, (ear_vector){start, 0, end.z}, end, sides[3]);
}

test_room *room_box_of(ear_vector size, const room_material faces[ROOM_FACES]) {
    test_room *room = test_keep(1, sizeof(test_room));
    add_end(room, size, 0, faces[0]);
    add_end(room, size, size.x, faces[1]);
    add_sides(room, 0, size, faces + 2);
    return room;
}

test_room *room_box(ear_vector size, room_material material) {
    room_material faces[ROOM_FACES] = {material, material, material, material, material, material};
    return room_box_of(size, faces);
}

test_room *room_corridor(double length, room_material material) {
    return room_box((ear_vector){length, 2.5, 2}, material);
}

test_room *room_coupled(ear_vector size, double wall, room_material first, room_material second) {
    test_room *room = test_keep(1, sizeof(test_room));
    add_end(room, size, 0, first);
    add_sides(room, 0, (ear_vector){wall, size.y, size.z},
              (room_material[]){first, first, first, first});
    add_sides(room, wall, size, (room_material[]){second, second, second, second});
    add_end(room, size, size.x, second);
    double left = (size.z - DOOR_WIDTH) / 2, right = left + DOOR_WIDTH;
    add_rectangle(room, (ear_vector){wall, 0, 0}, (ear_vector){wall, size.y, left}, first);
    add_rectangle(room, (ear_vector){wall, 0, right}, (ear_vector){wall, size.y, size.z}, first);
    add_rectangle(room, (ear_vector){wall, DOOR_HEIGHT, left}, (ear_vector){wall, size.y, right},
                  first);
    return room;
}

static bool same_material(const room_material *a, const room_material *b) {
    for (size_t octave = 0; octave < ROOM_OCTAVES; octave++)
        if (a->absorption[octave] != b->absorption[octave] ||
            a->scattering[octave] != b->scattering[octave])
            return false;
    return true;
}

// A material is named for the first triangle that has it.
static size_t material_number(const test_room *room, size_t triangle) {
    size_t first = 0;
    while (!same_material(&room->triangles[first].material, &room->triangles[triangle].material))
        first++;
    return first;
}

static const char *octave_list(const double values[ROOM_OCTAVES]) {
    const char *text = test_text("%.6f", values[0]);
    for (size_t octave = 1; octave < ROOM_OCTAVES; octave++)
        text = test_text("%s, %.6f", text, values[octave]);
    return text;
}

static const char *mesh_text(const test_room *room, const char *name) {
    const char *text = test_text("mtllib %s.mtl\n", name);
    for (size_t n = 0; n < room->count; n++) {
        for (size_t corner = 0; corner < 3; corner++) {
            ear_vector at = room->triangles[n].corners[corner];
            text = test_text("%sv %.6f %.6f %.6f\n", text, at.x, at.y, at.z);
        }
        text = test_text("%susemtl lining_%zu\nf %zu %zu %zu\n", text, material_number(room, n),
                         3 * n + 1, 3 * n + 2, 3 * n + 3);
    }
    return text;
}

void room_write_level(const test_room *room, const char *name) {
    const char *level = test_text("[[mesh]]\nfile = '%s.obj'\n", name), *library = "";
    for (size_t n = 0; n < room->count; n++) {
        const room_material *material = &room->triangles[n].material;
        if (material_number(room, n) != n)
            continue;
        library = test_text("%snewmtl lining_%zu\n", library, n);
        level = test_text("%s[materials.lining_%zu]\nabsorption = [%s]\nscattering = [%s]\n"
                          "transmission_loss_db = 90\n",
                          level, n, octave_list(material->absorption),
                          octave_list(material->scattering));
    }
    test_write(test_text("%s.level.toml", name), level);
    test_write(test_text("%s.obj", name), mesh_text(room, name));
    test_write(test_text("%s.mtl", name), library);
}
