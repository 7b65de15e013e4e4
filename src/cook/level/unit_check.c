// Width cannot tell a town from a flat in centimetres, but the height of their walls can.
#include "cook/level/unit_check.h"

#include "base/maths.h"
#include "base/text.h"
#include "cook/level/measure.h"

#include <stdio.h>

#define USUAL_WALL_METRES 2.7
#define TALLEST_WALL_METRES 70.0
#define LOWEST_WALL_METRES 0.25
#define SMALLEST_LEVEL_METRES 3.0
#define LARGEST_MESH_METRES 50000.0

static double span_of(const ear_extent *extent) {
    ear_vector size = ear_vector_subtract(extent->high, extent->low);
    return EAR_MAX(EAR_MAX(size.x, size.y), size.z);
}

// Of the usual slips, the one whose undoing brings a length nearest to what it should be.
// Centimetres and inches are too alike to tell apart, so the commoner is offered.
static double mending_factor(double length, double usual) {
    static const double factors[] = {0.001, 0.01, 100, 1000};
    double best = factors[0];
    for (size_t i = 1; i < EAR_COUNT(factors); i++)
        if (fabs(ear_log2(length * factors[i] / usual)) < fabs(ear_log2(length * best / usual)))
            best = factors[i];
    return best;
}

static void warn_of_unit(const ear_level_spec *level, const ear_level_part *part,
                         const ear_part_measure *measure, const char *path, ear_report *report) {
    double span = span_of(&measure->extent);
    double factor = measure->wall_height > 0
                        ? mending_factor(measure->wall_height, USUAL_WALL_METRES)
                        : mending_factor(span, span > 1000 ? 1000 : 30);
    ear_vector scale = ear_vector_scale(part->scale, factor);
    ear_number_text x = ear_format_float((float)scale.x);
    char advice[128];
    if (scale.x == scale.y && scale.y == scale.z)
        snprintf(advice, sizeof advice, "%s", x.text);
    else
        snprintf(advice, sizeof advice, "[%s, %s, %s]", x.text,
                 ear_format_float((float)scale.y).text, ear_format_float((float)scale.z).text);
    ear_warn(report, EAR_AT_LINE(path, part->line),
             "'%s' looks to be in the wrong unit: it is %s m across and %s m high; scale = %s "
             "would make that %s m across",
             level->geometries.items[part->geometry].file, ear_format_digits(span, 4).text,
             ear_format_digits(measure->extent.high.y - measure->extent.low.y, 4).text, advice,
             ear_format_digits(span * factor, 4).text);
}

static bool is_mesh(const ear_level_spec *level, const ear_level_part *part) {
    return level->geometries.items[part->geometry].file[0] != '\0';
}

// A small mesh may be a prop, so only the largest is blamed, and only if the whole level is small.
bool ear_check_level_units(const ear_allocator *allocator, const ear_level_spec *level,
                           const char *path, ear_report *report) {
    ear_extent whole = {0};
    ear_part_measure largest = {0};
    const ear_level_part *largest_part = NULL;
    for (size_t i = 0; level->files.count > 0 && i < level->parts.count; i++) {
        const ear_level_part *part = &level->parts.items[i];
        ear_part_measure measure;
        if (!ear_measure_part(allocator, level, part, &measure, NULL))
            return EAR_FAIL_MEMORY(report);
        ear_extent_add(&whole, &measure.extent);
        if (!is_mesh(level, part))
            continue;
        double span = span_of(&measure.extent);
        if (measure.wall_height > TALLEST_WALL_METRES || span > LARGEST_MESH_METRES)
            warn_of_unit(level, part, &measure, path, report);
        if (span > span_of(&largest.extent)) {
            largest = measure;
            largest_part = part;
        }
    }
    if (largest_part && span_of(&whole) < SMALLEST_LEVEL_METRES &&
        largest.wall_height < LOWEST_WALL_METRES)
        warn_of_unit(level, largest_part, &largest, path, report);
    return true;
}
