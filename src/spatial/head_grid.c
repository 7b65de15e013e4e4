#include "spatial/head_grid.h"

#include "base/maths.h"
#include "base/vector.h"

#include <float.h>
#include <stdlib.h>

enum {
    STEPS = EAR_HEAD_GRID_STEPS
};

// Rings about the x axis, from the left as far as the middle. Those on the right count back from
// the end.
static inline unsigned number_of(int x, int y, bool is_ahead) {
    int radius = STEPS - abs(x);
    int inside = radius == 0 ? 0 : 1 + 2 * radius * (radius - 1);
    int along = is_ahead && abs(y) < radius ? 3 * radius - y : radius + y;
    return (unsigned)(x > 0 ? EAR_HEAD_POINTS - 1 - inside - along : inside + along);
}

ear_head_cell ear_head_cell_of(ear_vector direction) {
    double span = fabs(direction.x) + fabs(direction.y) + fabs(direction.z);
    if (!(span >= FLT_MIN && span <= FLT_MAX)) {
        direction = (ear_vector){0, 0, -1};
        span = 1;
    }
    double scale = STEPS / span;
    double across = fabs(direction.x) * scale;
    double up = fabs(direction.y) * scale;
    int column = EAR_MIN((int)across, STEPS - 1);
    int row = EAR_MIN((int)up, STEPS - 1 - column);
    float past_column = (float)(across - column);
    float past_row = (float)(up - row);

    // Each square has two triangles, but for those that the edge of the face cuts in half.
    float rest = 1 - past_column - past_row;
    int outer = rest < 0 && column + row < STEPS - 1;
    const int columns[3] = {column + outer, column + 1, column};
    const int rows[3] = {row + outer, row, row + 1};
    ear_head_cell cell = {.weights = {fabsf(rest), outer ? 1 - past_row : past_column,
                                      outer ? 1 - past_column : past_row}};
    for (size_t i = 0; i < 3; i++) {
        int x = direction.x < 0 ? -columns[i] : columns[i];
        int y = direction.y < 0 ? -rows[i] : rows[i];
        unsigned number = number_of(x, y, direction.z < 0);
        cell.corners[0][i] = number;
        cell.corners[1][i] = x == 0 ? number : EAR_HEAD_POINTS - 1 - number;
    }
    return cell;
}

// A patch of a flat face looks smaller by the cube of its distance. Four triangles meet on an axis,
// and six everywhere else.
static ear_head_point point_at(int x, int y, int z) {
    ear_vector place = {x, y, z};
    double distance = ear_vector_length(place);
    bool is_on_axis = abs(x) == STEPS || abs(y) == STEPS || abs(z) == STEPS;
    return (ear_head_point){ear_vector_unit(place),
                            (is_on_axis ? 4 : 6) / (distance * distance * distance),
                            number_of(-x, y, z < 0)};
}

void ear_head_list_points(ear_head_point points[EAR_HEAD_POINTS]) {
    for (int x = -STEPS; x <= STEPS; x++) {
        for (int y = abs(x) - STEPS; y <= STEPS - abs(x); y++) {
            int z = STEPS - abs(x) - abs(y);
            points[number_of(x, y, false)] = point_at(x, y, z);
            points[number_of(x, y, true)] = point_at(x, y, -z);
        }
    }
    double total = 0;
    for (size_t i = 0; i < EAR_HEAD_POINTS; i++)
        total += points[i].share;
    for (size_t i = 0; i < EAR_HEAD_POINTS; i++)
        points[i].share /= total;
}
