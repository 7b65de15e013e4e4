#include "cook/head/coverage.h"

#include "base/maths.h"
#include "base/vector.h"

#include <stdlib.h>
#include <string.h>

enum {
    DIRECTIONS_MIN = 24,
    NEAR_DEGREES = 25,
    NEAR_PERCENT_MIN = 65,   // of the sphere: its upper half passes, and one ring does not
    HORIZON_DEGREES_MAX = 45 // no filling can stand in for a whole side, the front or the back
};

#define SHELL_DEPTH 0.9 // the nearest distance in a shell, over its farthest

typedef struct coverage {
    double near_percent;
    double horizon_degrees; // the farthest that a point on the horizon is from a measurement
} coverage;

static coverage coverage_of(const ear_sofa_measurement *items, size_t count,
                            const ear_head_point *points) {
    coverage found = {0};
    for (size_t point = 0; point < EAR_HEAD_POINTS; point++) {
        double cosine = -1;
        for (size_t i = 0; i < count; i++) {
            double candidate = ear_vector_dot(items[i].direction, points[point].direction);
            cosine = EAR_MAX(cosine, candidate);
        }
        double degrees = acos(EAR_MIN(cosine, 1)) * 180 / EAR_PI;
        if (degrees <= NEAR_DEGREES)
            found.near_percent += 100 * points[point].share;
        if (points[point].direction.y == 0)
            found.horizon_degrees = EAR_MAX(found.horizon_degrees, degrees);
    }
    return found;
}

static bool check_enough(const ear_sofa_measurement *items, size_t count,
                         const ear_head_point *points, ear_place place, ear_report *report) {
    if (count < DIRECTIONS_MIN)
        return EAR_FAIL(report, EAR_ERROR_FORMAT, place,
                        "it has too few directions: %zu, and a head needs at least %d", count,
                        DIRECTIONS_MIN);
    coverage found = coverage_of(items, count, points);
    if (found.near_percent < NEAR_PERCENT_MIN)
        return EAR_FAIL(report, EAR_ERROR_FORMAT, place,
                        "its directions cover too little: %d%% of the sphere is within %d degrees "
                        "of one, and a head needs %d%%",
                        (int)found.near_percent, NEAR_DEGREES, NEAR_PERCENT_MIN);
    return found.horizon_degrees <= HORIZON_DEGREES_MAX ||
           EAR_FAIL(report, EAR_ERROR_FORMAT, place,
                    "its directions cover too little: part of the horizon is %.0f degrees from "
                    "any, and a head needs all of it within %d",
                    ceil(found.horizon_degrees), HORIZON_DEGREES_MAX);
}

// Ties keep the file's order, whatever the C library's sort.
static int farthest_first(const void *a, const void *b) {
    const ear_sofa_measurement *first = a, *second = b;
    if (first->distance != second->distance)
        return first->distance > second->distance ? -1 : 1;
    return (first->responses[0] > second->responses[0]) -
           (first->responses[0] < second->responses[0]);
}

bool ear_sofa_choose_shell(ear_sofa *sofa, const ear_head_point points[EAR_HEAD_POINTS],
                           ear_place place, ear_report *report) {
    ear_sofa_measurement *items = sofa->measurements;
    qsort(items, sofa->count, sizeof *items, farthest_first);
    for (size_t start = 0, end = 0; start < sofa->count; start = end) {
        while (end < sofa->count && items[end].distance >= SHELL_DEPTH * items[start].distance)
            end++;
        if (check_enough(items + start, end - start, points, place, &(ear_report){0})) {
            sofa->count = end - start;
            memmove(items, items + start, sofa->count * sizeof *items);
            return true;
        }
    }
    return check_enough(items, sofa->count, points, place, report);
}
