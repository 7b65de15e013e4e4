#include "cook/level/measure.h"

#include "base/maths.h"

// Heights are tallied in quarters of an octave, from a micrometre to a thousand kilometres.
enum {
    BINS_PER_OCTAVE = 4,
    METRE_BIN = 20 * BINS_PER_OCTAVE,
    BINS = 2 * METRE_BIN
};

typedef struct area_tally {
    double all, upright, by_height[BINS];
} area_tally;

static void widen(ear_extent *extent, ear_vector point) {
    ear_vector low = extent->low, high = extent->high;
    extent->low =
        (ear_vector){EAR_MIN(low.x, point.x), EAR_MIN(low.y, point.y), EAR_MIN(low.z, point.z)};
    extent->high =
        (ear_vector){EAR_MAX(high.x, point.x), EAR_MAX(high.y, point.y), EAR_MAX(high.z, point.z)};
}

void ear_extent_add(ear_extent *whole, const ear_extent *part) {
    if (whole->triangles == 0)
        whole->low = whole->high = part->low;
    widen(whole, part->low);
    widen(whole, part->high);
    whole->triangles += part->triangles;
}

static void tally_triangle(area_tally *tally, const ear_vector corners[3], double height) {
    ear_vector normal = ear_vector_cross(ear_vector_subtract(corners[1], corners[0]),
                                         ear_vector_subtract(corners[2], corners[0]));
    double area = ear_vector_length(normal);
    tally->all += area;
    if (height <= 0 || fabs(normal.y) > 0.05 * area)
        return;
    int64_t bin = METRE_BIN + ear_round(BINS_PER_OCTAVE * ear_log2(height));
    tally->by_height[EAR_CLAMP(bin, 0, BINS - 1)] += area;
    tally->upright += area;
}

static double median_height(const area_tally *tally) {
    if (tally->upright <= 0.01 * tally->all)
        return 0;
    int bin = BINS;
    for (double sum = 0; bin > 0 && sum < tally->upright / 2;)
        sum += tally->by_height[--bin];
    return ear_exp2((double)(bin - METRE_BIN) / BINS_PER_OCTAVE);
}

bool ear_measure_part(const ear_allocator *allocator, const ear_level_spec *level,
                      const ear_level_part *part, ear_part_measure *measure,
                      uint32_t *by_material) {
    ear_mesh mesh;
    if (!ear_part_build(allocator, level, part, &mesh))
        return false;
    ear_part_pose pose = ear_part_pose_of(part);
    area_tally tally = {0};
    *measure = (ear_part_measure){0};
    for (size_t i = 0; i < mesh.count; i++) {
        ear_vector corners[3];
        for (size_t j = 0; j < 3; j++)
            corners[j] = ear_part_place(&pose, ear_mesh_vertex(&mesh, mesh.corners[3 * i + j]));
        ear_extent own = {1, corners[0], corners[0]};
        widen(&own, corners[1]);
        widen(&own, corners[2]);
        ear_extent_add(&measure->extent, &own);
        tally_triangle(&tally, corners, own.high.y - own.low.y);
        if (by_material)
            by_material[mesh.materials[i]]++;
    }
    measure->wall_height = median_height(&tally);
    ear_mesh_free(allocator, &mesh);
    return true;
}
