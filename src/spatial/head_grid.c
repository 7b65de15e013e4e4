#include "spatial/head_grid.h"

#include "base/vector.h"

#include <float.h>
#include <stdlib.h>

enum {
    STEPS = EAR_HEAD_GRID_STEPS,
    UNIT = EAR_HEAD_WEIGHT_UNIT
};

// The voices' directions follow no pattern, so a branch on one would often be mispredicted.
static inline int choose(bool condition, int then, int otherwise) {
    return otherwise + ((then - otherwise) & -(int)condition);
}

// Rings about the x axis, from the left as far as the middle. Those on the right count back from
// the end. `column` is the magnitude of x.
static inline unsigned number_of(int column, bool is_right, int y, bool is_ahead) {
    int radius = STEPS - column;
    int inside = (radius > 0) + 2 * radius * (radius - 1);
    int left = inside + choose(is_ahead & (abs(y) < radius), 3 * radius - y, radius + y);
    return (unsigned)choose(is_right & (column > 0), EAR_HEAD_POINTS - 1 - left, left);
}

static inline void set_corner(ear_head_cell *cell, size_t corner, const ear_vector *direction,
                              int column, int row) {
    int y = choose(direction->y < 0, -row, row);
    cell->corners[0][corner] = number_of(column, direction->x > 0, y, direction->z < 0);
    cell->corners[1][corner] = number_of(column, direction->x <= 0, y, direction->z < 0);
}

void ear_head_find_cell(const ear_vector *direction, ear_head_cell *cell) {
    static const ear_vector ahead = {0, 0, -1};
    double span = fabs(direction->x) + fabs(direction->y) + fabs(direction->z);
    if (!(span >= FLT_MIN && span <= FLT_MAX)) {
        direction = &ahead;
        span = 1;
    }
    // Just short of the face's edge, so that no triangle beyond it is ever chosen.
    double scale = (STEPS * UNIT - 0.5) / span;
    unsigned across = (unsigned)(fabs(direction->x) * scale);
    unsigned up = (unsigned)(fabs(direction->y) * scale);
    int column = (int)(across / UNIT), past_column = (int)(across % UNIT);
    int row = (int)(up / UNIT), past_row = (int)(up % UNIT);

    // Each square is an inner and an outer triangle, which share two corners.
    int rest = UNIT - past_column - past_row;
    bool is_outer = rest < 0;
    cell->weights[0] = abs(rest);
    cell->weights[1] = choose(is_outer, UNIT - past_row, past_column);
    cell->weights[2] = choose(is_outer, UNIT - past_column, past_row);
    set_corner(cell, 0, direction, column + is_outer, row + is_outer);
    set_corner(cell, 1, direction, column + 1, row);
    set_corner(cell, 2, direction, column, row + 1);
}

// A patch of a flat face looks smaller by the cube of its distance. Four triangles meet on an axis,
// and six everywhere else.
static ear_head_point point_at(int x, int y, int z) {
    ear_vector place = {x, y, z};
    double distance = ear_vector_length(place);
    bool is_on_axis = abs(x) == STEPS || abs(y) == STEPS || abs(z) == STEPS;
    return (ear_head_point){ear_vector_unit(place),
                            (is_on_axis ? 4 : 6) / (distance * distance * distance),
                            number_of(abs(x), x < 0, y, z < 0)};
}

void ear_head_list_points(ear_head_point points[EAR_HEAD_POINTS]) {
    for (int x = -STEPS; x <= STEPS; x++) {
        for (int y = abs(x) - STEPS; y <= STEPS - abs(x); y++) {
            int z = STEPS - abs(x) - abs(y);
            points[number_of(abs(x), x > 0, y, false)] = point_at(x, y, z);
            points[number_of(abs(x), x > 0, y, true)] = point_at(x, y, -z);
        }
    }
    double total = 0;
    for (size_t i = 0; i < EAR_HEAD_POINTS; i++)
        total += points[i].share;
    for (size_t i = 0; i < EAR_HEAD_POINTS; i++)
        points[i].share /= total;
}
