// The directions at which a head is stored: the points (x, y, z) of whole numbers for which
// |x| + |y| + |z| is EAR_HEAD_GRID_STEPS. They cut an octahedron into triangles, so there is no
// pole or seam, and finding a direction among them takes one division. They lie closest along the
// axes.
#ifndef EAR_SPATIAL_HEAD_GRID_H
#define EAR_SPATIAL_HEAD_GRID_H

#include "model/head.h"

// The triangle that a direction passes through.
typedef struct ear_head_cell {
    unsigned corners[2][3]; // the numbers of its points, then those of their mirror images
    float weights[3];
} ear_head_cell;

// Of any length. What has no direction is taken to be straight ahead.
ear_head_cell ear_head_cell_of(ear_vector direction);

typedef struct ear_head_point {
    ear_vector direction; // a unit vector
    double share;         // of the sphere's area
    unsigned mirror;      // the number of the point with the opposite x
} ear_head_point;

void ear_head_list_points(ear_head_point points[EAR_HEAD_POINTS]);

#endif
