#include "acoustics/detour.h"

#include "base/maths.h"

#include <string.h>

#define CLEARANCE 0.004 // metres by which a corner stands off its edge
#define NEAR_CORNER 1.0 // corners closer than this slide together, as those of a thick wall must
#define AMPLE_GAP 0.4   // an opening this wide and this high takes nothing from a sound

enum {
    HALVINGS = 9,
    PASSES = 3
};

static ear_vector vector_of(const float *values) {
    return (ear_vector){values[0], values[1], values[2]};
}

// The source is at -1, and the listener after the last corner.
static ear_vector point_at(const ear_detour *detour, const ear_span *span, int place) {
    if (place < 0)
        return span->source;
    return place < (int)detour->count ? detour->corners[place].at : span->listener;
}

static bool is_clear(const ear_span *span, ear_vector a, ear_vector b) {
    return !ear_scene_blocks(span->scene, a, b);
}

static bool is_whole(const ear_detour *detour, const ear_span *span) {
    for (int i = (int)detour->count; i >= 0; i--)
        if (!is_clear(span, point_at(detour, span, i - 1), point_at(detour, span, i)))
            return false;
    return true;
}

static ear_vector far_neighbour(const ear_detour *detour, const ear_span *span, int place,
                                int way) {
    int other = place + way;
    while (other >= 0 && other < (int)detour->count &&
           ear_vector_distance(detour->corners[other].at, detour->corners[place].at) < NEAR_CORNER)
        other += way;
    return point_at(detour, span, other);
}

// How far along the line the shortest way from a to b touches it: where the two would cross it if
// they were unfolded into one plane.
static double apex_along(ear_vector on_line, ear_vector along, ear_vector a, ear_vector b) {
    ear_vector to_a = ear_vector_subtract(a, on_line);
    ear_vector to_b = ear_vector_subtract(b, on_line);
    double off_a = ear_vector_length(ear_vector_cross(to_a, along));
    double off_b = ear_vector_length(ear_vector_cross(to_b, along));
    return (ear_vector_dot(to_a, along) * off_b + ear_vector_dot(to_b, along) * off_a) /
           (off_a + off_b + 1e-12);
}

typedef struct edge {
    ear_vector start, along, outward;
    double length;
} edge;

static edge edge_nearest(const ear_scene *scene, const ear_hit *hit, ear_vector point) {
    ear_vector corners[3];
    ear_scene_triangle(scene, hit->piece, hit->triangle, corners);
    edge best = {0};
    double least = INFINITY;
    for (size_t i = 0; i < 3; i++) {
        ear_vector side = ear_vector_subtract(corners[(i + 1) % 3], corners[i]);
        double length = ear_vector_length(side) + 1e-12;
        ear_vector along = ear_vector_scale(side, 1 / length);
        ear_vector outward = ear_vector_cross(along, hit->normal);
        if (ear_vector_dot(outward, ear_vector_subtract(corners[(i + 2) % 3], corners[i])) > 0)
            outward = ear_vector_scale(outward, -1);
        double inside = ear_vector_dot(ear_vector_subtract(corners[i], point), outward);
        if (inside < least) {
            least = inside;
            best = (edge){corners[i], along, outward, length};
            if (ear_vector_dot(ear_vector_cross(along, outward), hit->normal) < 0)
                best = (edge){corners[(i + 1) % 3], ear_vector_scale(along, -1), outward, length};
        }
    }
    return best;
}

typedef struct snag {
    int side; // -1 where it is on the way from the corner before, 1 on that to the next; 0 for none
    edge edge;
} snag;

static bool find_snag(const ear_span *span, ear_vector from, ear_vector to, int side, snag *found) {
    double length = ear_vector_distance(from, to);
    ear_vector direction = ear_vector_scale(ear_vector_subtract(to, from), 1 / (length + 1e-12));
    ear_hit hit;
    if (length < 1e-6 || !ear_scene_hit(span->scene, from, direction, length, &hit))
        return false;
    *found = (snag){
        side, edge_nearest(span->scene, &hit, ear_vector_along(from, direction, hit.distance))};
    return true;
}

// Draws a corner in towards the straight way between its neighbours, until one of its legs catches.
static snag draw_in(const ear_span *span, ear_vector before, ear_vector *corner, ear_vector after) {
    double first = ear_vector_distance(before, *corner);
    ear_vector blocked = ear_vector_blend(
        before, after, first / (first + ear_vector_distance(*corner, after) + 1e-12));
    snag found = {0};
    for (int i = 0; i < HALVINGS && (!found.side || ear_vector_distance(*corner, blocked) > 0.03);
         i++) {
        ear_vector middle = ear_vector_blend(*corner, blocked, 0.5);
        if (find_snag(span, before, middle, -1, &found) ||
            find_snag(span, after, middle, 1, &found))
            blocked = middle;
        else
            *corner = middle;
    }
    return found;
}

static ear_corner corner_on(const edge *line, double how_far) {
    ear_vector at = ear_vector_along(line->start, line->along, how_far);
    return (ear_corner){ear_vector_along(at, line->outward, CLEARANCE),
                        {(float)line->along.x, (float)line->along.y, (float)line->along.z},
                        {(float)line->outward.x, (float)line->outward.y, (float)line->outward.z},
                        0};
}

static void insert(ear_detour *detour, int place, ear_corner corner) {
    memmove(&detour->corners[place + 1], &detour->corners[place],
            (detour->count++ - (uint32_t)place) * sizeof corner);
    detour->corners[place] = corner;
}

// Puts the corner on the edge; or, where the way goes on to catch on another, adds one there.
static bool settle_on(ear_detour *detour, const ear_span *span, int place, int side,
                      ear_corner on) {
    ear_vector loose = detour->corners[place].at;
    ear_vector near_end = point_at(detour, span, place + side);
    ear_vector far_end = point_at(detour, span, place - side);
    if (!is_clear(span, near_end, on.at))
        return false;
    double before = ear_vector_distance(near_end, loose) + ear_vector_distance(loose, far_end);
    if (is_clear(span, on.at, far_end)) {
        bool shorter = ear_vector_distance(near_end, on.at) + ear_vector_distance(on.at, far_end) <
                       before + 0.02;
        if (shorter)
            detour->corners[place] = on;
        return shorter;
    }
    bool adds = detour->count < EAR_CORNERS_MAX &&
                ear_vector_distance(near_end, on.at) > 3 * CLEARANCE &&
                is_clear(span, on.at, loose);
    if (adds)
        insert(detour, side < 0 ? place : place + 1, on);
    return adds;
}

static void wrap(ear_detour *detour, const ear_span *span, int place) {
    ear_corner *corner = &detour->corners[place];
    ear_vector was = corner->at;
    snag caught = draw_in(span, point_at(detour, span, place - 1), &corner->at,
                          point_at(detour, span, place + 1));
    if (!ear_vector_equal(was, corner->at))
        *corner = (ear_corner){.at = corner->at};
    if (!caught.side)
        return;
    // A long edge is often made of many, so the best point on its line is tried first.
    const edge *line = &caught.edge;
    double best = apex_along(line->start, line->along, far_neighbour(detour, span, place, -1),
                             far_neighbour(detour, span, place, 1));
    double inside = EAR_CLAMP(best, EAR_MIN(CLEARANCE, line->length / 2),
                              EAR_MAX(line->length - CLEARANCE, line->length / 2));
    if (settle_on(detour, span, place, caught.side, corner_on(line, best)) ||
        (inside != best && settle_on(detour, span, place, caught.side, corner_on(line, inside))))
        return;
    // Where the apex is hidden, the point at which it caught will do.
    double here = ear_vector_dot(ear_vector_subtract(corner->at, line->start), line->along);
    settle_on(detour, span, place, caught.side, corner_on(line, EAR_CLAMP(here, 0, line->length)));
}

// It always leaves one, since the straight way is blocked.
static void drop_needless(ear_detour *detour, const ear_span *span) {
    for (int i = 0; i < (int)detour->count && detour->count > 1;) {
        if (is_clear(span, point_at(detour, span, i - 1), point_at(detour, span, i + 1)))
            memmove(&detour->corners[i], &detour->corners[i + 1],
                    (--detour->count - (uint32_t)i) * sizeof *detour->corners);
        else
            i++;
    }
}

static double length_of(const ear_detour *detour, const ear_span *span) {
    double metres = 0;
    for (int i = 0; i <= (int)detour->count; i++)
        metres += ear_vector_distance(point_at(detour, span, i - 1), point_at(detour, span, i));
    return metres;
}

// False if it is blocked whether or not they slide.
static bool slide(ear_detour *detour, const ear_span *span) {
    ear_detour slid = *detour;
    for (int i = 0; i < (int)slid.count; i++) {
        ear_corner *corner = &slid.corners[i];
        ear_vector along = vector_of(corner->along);
        corner->at =
            ear_vector_along(corner->at, along,
                             apex_along(corner->at, along, far_neighbour(&slid, span, i, -1),
                                        far_neighbour(&slid, span, i, 1)));
    }
    if (length_of(&slid, span) > length_of(detour, span) - 0.001 || !is_whole(&slid, span))
        return is_whole(detour, span);
    *detour = slid;
    return true;
}

// Free metres that way, to the nearest halving. A ray in a wall's own plane would slip past the far
// jamb, so the wall is also felt for across that plane.
static double gap_towards(const ear_span *span, ear_vector from, ear_vector direction,
                          ear_vector across) {
    ear_vector feeler = ear_vector_scale(across, 0.01);
    for (int step = 0; step < 6; step++) {
        double gap = AMPLE_GAP / (1 << step);
        ear_vector beside = ear_vector_along(from, direction, gap);
        if (is_clear(span, from, beside) &&
            is_clear(span, ear_vector_add(beside, feeler), ear_vector_subtract(beside, feeler)))
            return gap;
    }
    return 0.005;
}

// The gap lies either in the plane of the edge's triangle or square to it.
static void measure_gaps(ear_detour *detour, const ear_span *span) {
    detour->aperture = 1;
    for (int i = 0; i < (int)detour->count; i++) {
        ear_corner *corner = &detour->corners[i];
        ear_vector along = vector_of(corner->along);
        ear_vector outward = vector_of(corner->outward);
        if (ear_vector_is_zero(along))
            continue;
        ear_vector normal = ear_vector_cross(along, outward);
        double in_plane = gap_towards(span, corner->at, outward, normal);
        double square = gap_towards(span, corner->at, normal, outward);
        corner->room = (float)EAR_MIN(in_plane, square);
        ear_vector inside =
            ear_vector_along(corner->at, in_plane <= square ? outward : normal, corner->room / 2);
        ear_vector across = in_plane <= square ? normal : outward;
        double height = gap_towards(span, inside, along, across) +
                        gap_towards(span, inside, ear_vector_scale(along, -1), across);
        double share = corner->room / AMPLE_GAP * EAR_MIN(height / AMPLE_GAP, 1);
        detour->aperture = EAR_MIN(detour->aperture, (float)share);
    }
}

static void tighten(ear_detour *detour, const ear_span *span) {
    double before = INFINITY;
    for (int pass = 0; pass < PASSES && length_of(detour, span) < before - 0.005; pass++) {
        before = length_of(detour, span);
        drop_needless(detour, span);
        for (int i = 0; i < (int)detour->count; i++)
            wrap(detour, span, i);
        slide(detour, span);
    }
    drop_needless(detour, span);
    measure_gaps(detour, span);
}

bool ear_detour_follow(ear_detour *detour, const ear_span *span, bool thoroughly) {
    if (detour->count == 0 || !slide(detour, span)) {
        detour->count = 0;
        return false;
    }
    if (thoroughly)
        tighten(detour, span);
    else
        drop_needless(detour, span);
    detour->metres = (float)length_of(detour, span);
    return true;
}

bool ear_detour_through(ear_detour *detour, const ear_span *span, const ear_vector *turns,
                        size_t count) {
    detour->count = (uint32_t)count;
    for (size_t i = 0; i < count; i++)
        detour->corners[i] = (ear_corner){.at = turns[i]};
    return ear_detour_follow(detour, span, true);
}

static bool corners_agree(ear_vector a, ear_vector b, const ear_span *span) {
    ear_vector axis = ear_vector_subtract(span->listener, span->source);
    ear_vector off_a = ear_vector_cross(ear_vector_subtract(a, span->source), axis);
    ear_vector off_b = ear_vector_cross(ear_vector_subtract(b, span->source), axis);
    return ear_vector_dot(off_a, off_b) >=
               0.5 * ear_vector_length(off_a) * ear_vector_length(off_b) &&
           ear_vector_distance(a, b) < 2 + 0.2 * ear_vector_length(axis);
}

bool ear_detours_agree(const ear_detour *a, const ear_detour *b, const ear_span *span) {
    return corners_agree(a->corners[0].at, b->corners[0].at, span) ||
           corners_agree(a->corners[a->count - 1].at, b->corners[b->count - 1].at, span);
}

// Maekawa's 3 + 20 N, with ISO 9613-2's factor for a second edge. The 3 grows from 1 as the
// listener enters the shadow, so that there is no step at its rim and nothing to search for outside
// it.
float ear_barrier_energy(double excess_metres, size_t octave, double spacing_metres) {
    double wavelength = 343 / ear_octave_hertz(octave);
    double fresnel = 2 * EAR_MAX(excess_metres, 0) / wavelength;
    double spaced = spacing_metres * spacing_metres / (25 * wavelength * wavelength);
    double double_edge = (spaced + 1) / (spaced / 3 + 1);
    return (float)(1 / (1 + 2 * fresnel / (fresnel + 0.03) + 20 * fresnel * double_edge));
}

void ear_detour_energy(const ear_detour *detour, const ear_span *span, float energy[EAR_OCTAVES]) {
    double straight = ear_vector_distance(span->source, span->listener);
    double spacing = detour->metres - ear_vector_distance(span->source, detour->corners[0].at) -
                     ear_vector_distance(span->listener, detour->corners[detour->count - 1].at);
    // A barrier's chart counts from the straight way, but a long chain of turns also spreads.
    double spread = EAR_MAX(straight, 1) / EAR_MAX(detour->metres, 1);
    double chained = EAR_MAX(spacing, 0) / (EAR_MAX(spacing, 0) + 2);
    spread += (1 - spread) * (1 - chained);
    for (size_t octave = 0; octave < EAR_OCTAVES; octave++)
        energy[octave] = (float)(spread * spread) * detour->aperture *
                         ear_barrier_energy(detour->metres - straight, octave, spacing);
}

// Deep in the shadow it is the opening that is heard, and not its very edge.
ear_vector ear_detour_mouth(const ear_detour *detour, const ear_span *span) {
    const ear_corner *last = &detour->corners[detour->count - 1];
    double excess = EAR_MAX(detour->metres - ear_vector_distance(span->source, span->listener), 0);
    double reach = EAR_MIN(last->room * 0.6, 0.15 * ear_vector_distance(last->at, span->listener));
    ear_vector leg = ear_vector_subtract(last->at, span->listener);
    ear_vector aside =
        ear_vector_subtract(last->at, point_at(detour, span, (int)detour->count - 2));
    aside = ear_vector_along(aside, leg,
                             -ear_vector_dot(aside, leg) / (ear_vector_dot(leg, leg) + 1e-12));
    return ear_vector_along(last->at, aside,
                            reach * excess / (excess + 0.1) / (ear_vector_length(aside) + 1e-9));
}
