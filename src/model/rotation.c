#include "model/rotation.h"

#include "base/maths.h"

static void turn_in_plane(double *first, double *second, double degrees) {
    double cosine = ear_cos_turns(degrees / 360), sine = ear_sin_turns(degrees / 360);
    double moved = *first * cosine - *second * sine;
    *second = *first * sine + *second * cosine;
    *first = moved;
}

static ear_vector turned(ear_vector axis, ear_vector degrees) {
    turn_in_plane(&axis.x, &axis.y, degrees.z);
    turn_in_plane(&axis.y, &axis.z, degrees.x);
    turn_in_plane(&axis.z, &axis.x, degrees.y);
    return axis;
}

ear_rotation ear_rotation_from_degrees(ear_vector degrees) {
    return (ear_rotation){turned((ear_vector){1, 0, 0}, degrees),
                          turned((ear_vector){0, 1, 0}, degrees),
                          turned((ear_vector){0, 0, 1}, degrees)};
}
