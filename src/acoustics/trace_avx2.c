// Rays with AVX2.
#include "acoustics/trace.h"

#if EAR_X86

#if defined(__GNUC__)
#define KERNEL __attribute__((target("avx2")))
#else
#define KERNEL
#endif
#define TRACE ear_trace_avx2

#include "acoustics/trace_bundle_x86.h"

KERNEL static EAR_ALWAYS_INLINE unsigned enter_boxes(const ear_ray *ray, const ear_tree_node *node,
                                                     float limit, float *entries) {
    __m256 in = _mm256_setzero_ps();
    __m256 out = _mm256_set1_ps(limit);
    EAR_UNROLLED
    for (int axis = 0; axis < 3; axis++) {
        unsigned side = ray->entry_sides[axis];
        __m256 origin = _mm256_set1_ps(ray->origin[axis]);
        __m256 front = _mm256_sub_ps(_mm256_loadu_ps(node->planes[axis][side]), origin);
        __m256 back = _mm256_sub_ps(_mm256_loadu_ps(node->planes[axis][side ^ 1]), origin);
        in = _mm256_max_ps(_mm256_mul_ps(front, _mm256_set1_ps(ray->inward[axis])), in);
        out = _mm256_min_ps(_mm256_mul_ps(back, _mm256_set1_ps(ray->outward[axis])), out);
    }
    _mm256_storeu_ps(entries, in);
    return (unsigned)_mm256_movemask_ps(_mm256_cmp_ps(in, out, _CMP_LE_OQ));
}

#include "acoustics/trace_walk.h"

#endif
