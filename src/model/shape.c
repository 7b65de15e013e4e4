#include "model/shape.h"

#include "base/maths.h"
#include "base/memory.h"
#include "base/vector.h"

const char *const ear_shape_names[] = {"box",      "sheet", "disc",  "uv_sphere", "ico_sphere",
                                       "cylinder", "cone",  "torus", "capsule",   NULL};

ear_shape_recipe ear_shape_defaults(ear_shape_kind kind) {
    bool is_round = kind != EAR_SHAPE_BOX && kind != EAR_SHAPE_SHEET;
    return (ear_shape_recipe){kind, is_round ? 24 : 0, kind == EAR_SHAPE_TORUS ? 0.25F : 0};
}

bool ear_shape_is_valid(ear_shape_recipe recipe) {
    if ((unsigned)recipe.kind >= EAR_SHAPE_KINDS)
        return false;
    ear_shape_recipe usual = ear_shape_defaults(recipe.kind);
    bool has_segments = recipe.segments >= EAR_SEGMENTS_MIN && recipe.segments <= EAR_SEGMENTS_MAX;
    bool has_tube = recipe.tube_ratio >= (float)EAR_TUBE_RATIO_MIN &&
                    recipe.tube_ratio <= (float)EAR_TUBE_RATIO_MAX;
    return (usual.segments ? has_segments : recipe.segments == 0) &&
           (usual.tube_ratio > 0 ? has_tube : recipe.tube_ratio == 0);
}

// Each shape is traced twice: once to count, while the mesh has no arrays, and once to fill them.
typedef struct tracer {
    ear_mesh mesh;
    ear_vector size;
} tracer;

static void add_vertex(tracer *self, ear_vector unit) {
    ear_vector sized = {unit.x * self->size.x, unit.y * self->size.y, unit.z * self->size.z};
    if (self->mesh.vertices)
        ear_mesh_set_vertex(&self->mesh, self->mesh.vertex_count, sized);
    self->mesh.vertex_count++;
}

// One that names a vertex twice, as at a pole, is left out.
static void add_triangle(tracer *self, uint32_t a, uint32_t b, uint32_t c) {
    if (a == b || b == c || c == a)
        return;
    if (self->mesh.corners) {
        uint32_t *corners = &self->mesh.corners[3 * (size_t)self->mesh.count];
        corners[0] = a;
        corners[1] = b;
        corners[2] = c;
    }
    self->mesh.count++;
}

static void add_quad(tracer *self, uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
    add_triangle(self, a, b, c);
    add_triangle(self, a, c, d);
}

static void add_square(tracer *self, double y) {
    add_vertex(self, (ear_vector){-0.5, y, -0.5});
    add_vertex(self, (ear_vector){-0.5, y, 0.5});
    add_vertex(self, (ear_vector){0.5, y, 0.5});
    add_vertex(self, (ear_vector){0.5, y, -0.5});
    uint32_t first = self->mesh.vertex_count - 4;
    add_quad(self, first, first + 1, first + 2, first + 3);
}

static void trace_box(tracer *self) {
    add_square(self, -0.5);
    add_square(self, 0.5);
    for (uint32_t i = 0; i < 4; i++)
        add_quad(self, i, (i + 1) % 4, 4 + (i + 1) % 4, 4 + i);
}

// Vertices round the Y axis; a single one where it has no radius.
typedef struct ring {
    uint32_t first, count;
} ring;

static ring add_ring(tracer *self, uint32_t segments, double radius, double y) {
    ring added = {self->mesh.vertex_count, radius > 0 ? segments : 1};
    for (uint32_t i = 0; i < added.count; i++) {
        double turns = (double)i / segments;
        add_vertex(self,
                   (ear_vector){radius * ear_cos_turns(turns), y, radius * ear_sin_turns(turns)});
    }
    return added;
}

// Past its last, it is back at the first.
static uint32_t ring_vertex(ring of, uint32_t place) {
    return of.first + (place < of.count ? place : 0);
}

static void join_rings(tracer *self, ring a, ring b) {
    for (uint32_t i = 0; i < EAR_MAX(a.count, b.count); i++)
        add_quad(self, ring_vertex(a, i), ring_vertex(b, i), ring_vertex(b, i + 1),
                 ring_vertex(a, i + 1));
}

static ring extend(tracer *self, ring from, uint32_t segments, double radius, double y) {
    ring to = add_ring(self, segments, radius, y);
    join_rings(self, from, to);
    return to;
}

static ring add_disc(tracer *self, uint32_t segments, double y) {
    return extend(self, add_ring(self, segments, 0, y), segments, 0.5, y);
}

// With caps of half the height, it is a sphere.
static void trace_capsule(tracer *self, uint32_t segments, double cap_height) {
    uint32_t steps = (segments + 3) / 4;
    double waist = 0.5 - cap_height;
    ring last = add_ring(self, segments, 0, -0.5);
    for (uint32_t i = 1; i <= steps; i++) {
        double turns = 0.25 * i / steps;
        last = extend(self, last, segments, 0.5 * ear_sin_turns(turns),
                      -waist - cap_height * ear_cos_turns(turns));
    }
    for (uint32_t i = waist > 0 ? 0 : 1; i <= steps; i++) {
        double turns = 0.25 * i / steps;
        last = extend(self, last, segments, 0.5 * ear_cos_turns(turns),
                      waist + cap_height * ear_sin_turns(turns));
    }
}

// A waist too short for floats to tell its ends apart is left out.
static double round_cap_height(ear_vector size) {
    double height = 0.5 * EAR_MIN(size.x, size.z) / size.y;
    return height < 0.4999 ? height : 0.5;
}

// The tube's sides come in fours, so that it reaches the top and the bottom.
static void trace_torus(tracer *self, uint32_t segments, double tube_ratio) {
    uint32_t sides = 4 * ((segments + 7) / 8);
    double tube = tube_ratio / 2;
    ring first = add_ring(self, segments, 0.5, 0);
    ring last = first;
    for (uint32_t i = 1; i < sides; i++) {
        double turns = (double)i / sides;
        last = extend(self, last, segments, 0.5 - tube + tube * ear_cos_turns(turns),
                      0.5 * ear_sin_turns(turns));
    }
    join_rings(self, last, first);
}

// A point on an edge is a sum of two terms, so the faces on both sides find the same bits for it.
static void add_geodesic_face(tracer *self, ear_vector a, ear_vector b, ear_vector c,
                              uint32_t steps) {
    for (uint32_t row = 0; row <= steps; row++) {
        uint32_t first = self->mesh.vertex_count;
        for (uint32_t i = 0; i <= row; i++) {
            ear_vector point = ear_vector_along(ear_vector_scale(a, steps - row), b, row - i);
            add_vertex(self, ear_vector_scale(ear_vector_unit(ear_vector_along(point, c, i)), 0.5));
        }
        for (uint32_t i = 0, above = first - row; i < row; i++) {
            add_triangle(self, above + i, first + i, first + i + 1);
            if (i > 0)
                add_triangle(self, above + i - 1, first + i, above + i);
        }
    }
}

// The corners of three golden rectangles, whose short sides are as long as an edge: 2.
static ear_vector icosahedron_corner(uint32_t number) {
    const double golden = 1.6180339887498949;
    double axes[3] = {0};
    axes[number / 4] = number & 1 ? 1 : -1;
    axes[(number / 4 + 1) % 3] = number & 2 ? golden : -golden;
    return (ear_vector){axes[0], axes[1], axes[2]};
}

static bool share_an_edge(ear_vector a, ear_vector b) {
    return ear_vector_length(ear_vector_subtract(a, b)) < 2.5;
}

// An even number of steps along each edge puts a vertex on every axis.
static void trace_ico_sphere(tracer *self, uint32_t segments) {
    for (uint32_t i = 0; i < 12; i++)
        for (uint32_t j = 0; j < i; j++)
            for (uint32_t k = 0; k < j; k++) {
                ear_vector a = icosahedron_corner(i), b = icosahedron_corner(j),
                           c = icosahedron_corner(k);
                if (share_an_edge(a, b) && share_an_edge(b, c) && share_an_edge(c, a))
                    add_geodesic_face(self, a, b, c, 2 * ((segments + 9) / 10));
            }
}

static void trace(tracer *self, ear_shape_recipe recipe) {
    uint32_t segments = recipe.segments;
    switch (recipe.kind) {
    case EAR_SHAPE_SHEET:
        add_square(self, 0);
        break;
    case EAR_SHAPE_DISC:
        add_disc(self, segments, 0);
        break;
    case EAR_SHAPE_UV_SPHERE:
        trace_capsule(self, segments, 0.5);
        break;
    case EAR_SHAPE_ICO_SPHERE:
        trace_ico_sphere(self, segments);
        break;
    case EAR_SHAPE_CYLINDER:
        extend(self, extend(self, add_disc(self, segments, -0.5), segments, 0.5, 0.5), segments, 0,
               0.5);
        break;
    case EAR_SHAPE_CONE:
        extend(self, add_disc(self, segments, -0.5), segments, 0, 0.5);
        break;
    case EAR_SHAPE_TORUS:
        trace_torus(self, segments, recipe.tube_ratio);
        break;
    case EAR_SHAPE_CAPSULE:
        trace_capsule(self, segments, round_cap_height(self->size));
        break;
    default:
        trace_box(self);
    }
}

static ear_mesh count_of(ear_shape_recipe recipe, ear_vector size) {
    tracer counter = {.size = size};
    trace(&counter, recipe);
    return counter.mesh;
}

uint32_t ear_shape_triangle_count(ear_shape_recipe recipe) {
    const ear_vector tall = {1, 2, 1};
    return count_of(recipe, tall).count;
}

bool ear_shape_build(const ear_allocator *allocator, ear_shape_recipe recipe, ear_vector size,
                     ear_mesh *mesh) {
    ear_mesh counts = count_of(recipe, size);
    if (!ear_mesh_create(allocator, mesh, counts.vertex_count, counts.count))
        return false;
    tracer filler = {*mesh, size};
    filler.mesh.vertex_count = filler.mesh.count = 0;
    trace(&filler, recipe);
    return true;
}
