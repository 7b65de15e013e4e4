#include "acoustics/lattice.h"

#include "acoustics/heap.h"
#include "base/maths.h"
#include "base/memory.h"

#define FINEST 0.5 // metres: a doorway always has a link through it
enum {
    DEPTH_MAX = 22
};

static double size_at(const ear_lattice *lattice, unsigned depth) {
    return lattice->size / (1U << depth);
}

static ear_box box_of(const ear_lattice *lattice, uint32_t cell, double margin) {
    double half = size_at(lattice, lattice->cells[cell].depth) / 2 + margin;
    ear_vector centre = ear_cell_centre(lattice, cell);
    return (ear_box){ear_vector_along(centre, (ear_vector){1, 1, 1}, -half),
                     ear_vector_along(centre, (ear_vector){1, 1, 1}, half)};
}

// It has room round the triangles, for ways over the top.
static void enclose(ear_lattice *lattice, ear_box bounds) {
    // Levels are built on round numbers, and no centre should lie in a wall's very plane.
    const ear_vector askew = {0.0437, 0.0291, 0.0613};
    ear_vector extent = ear_vector_subtract(bounds.high, bounds.low);
    double needed = 1.25 * EAR_MAX(extent.x, EAR_MAX(extent.y, extent.z)) + 4;
    lattice->size = FINEST;
    while (lattice->size < needed)
        lattice->size *= 2;
    lattice->origin = ear_vector_add(ear_vector_blend(bounds.low, bounds.high, 0.5), askew);
}

// What looks largest from the focus is split first.
static void consider(ear_lattice *lattice, const ear_scene *scene, uint32_t place, ear_heap *heap) {
    ear_cell *cell = &lattice->cells[place];
    double size = size_at(lattice, cell->depth);
    cell->empty = !ear_scene_touches(scene, box_of(lattice, place, 0.001));
    if (cell->empty || size <= FINEST || cell->depth == DEPTH_MAX)
        return;
    double distance =
        ear_vector_length(ear_vector_subtract(ear_cell_centre(lattice, place), lattice->focus));
    ear_heap_push(heap, (ear_keyed){(float)((distance + 2) / size), place});
}

static void split(ear_lattice *lattice, const ear_scene *scene, uint32_t place, ear_heap *heap) {
    ear_cell *parent = &lattice->cells[place];
    float quarter = (float)(size_at(lattice, parent->depth) / 4);
    parent->children = lattice->cell_count;
    for (uint32_t octant = 0; octant < 8; octant++) {
        ear_cell *child = &lattice->cells[lattice->cell_count];
        for (size_t axis = 0; axis < 3; axis++)
            child->centre[axis] = parent->centre[axis] + (octant >> axis & 1 ? quarter : -quarter);
        child->depth = (uint8_t)(parent->depth + 1);
        consider(lattice, scene, lattice->cell_count++, heap);
    }
}

static uint32_t descend(const ear_lattice *lattice, const float *point, unsigned deepest) {
    uint32_t place = 0;
    for (const ear_cell *cell; (cell = &lattice->cells[place])->children && cell->depth < deepest;)
        place = cell->children + (point[0] > cell->centre[0]) + 2U * (point[1] > cell->centre[1]) +
                4U * (point[2] > cell->centre[2]);
    return place;
}

// Each pair is found from its smaller side, or from the lower of two equals. 0 for none.
static uint32_t neighbour_of(const ear_lattice *lattice, uint32_t place, unsigned face) {
    const ear_cell *cell = &lattice->cells[place];
    float size = (float)size_at(lattice, cell->depth);
    float beyond[3] = {cell->centre[0], cell->centre[1], cell->centre[2]};
    beyond[face / 2] += face % 2 ? size : -size;
    if (cell->children || fabsf(beyond[face / 2]) > lattice->size / 2)
        return 0;
    uint32_t found = descend(lattice, beyond, cell->depth);
    const ear_cell *other = &lattice->cells[found];
    return !other->children && (other->depth < cell->depth || face % 2) ? found : 0;
}

static void add_link(ear_lattice *lattice, uint32_t from, uint32_t to) {
    const ear_cell *other = &lattice->cells[to];
    ear_cell *cell = &lattice->cells[from];
    lattice->links[--cell->first_link] = to;
    if (cell->empty && other->empty && cell->depth == other->depth)
        lattice->link_states[cell->first_link] = EAR_LINK_OPEN;
}

static bool link_cells(ear_lattice *lattice, uint32_t *neighbours) {
    ear_cell *cells = lattice->cells;
    uint32_t faces = 6 * lattice->cell_count;
    for (uint32_t i = 0; i < faces; i++) {
        neighbours[i] = neighbour_of(lattice, i / 6, i % 6);
        cells[i / 6].first_link += neighbours[i] != 0;
        cells[neighbours[i]].first_link += neighbours[i] != 0;
    }
    // Each holds the end of its links for now, and they are filled in backwards.
    for (uint32_t i = 1; i <= lattice->cell_count; i++)
        cells[i].first_link += cells[i - 1].first_link;
    size_t count = cells[lattice->cell_count].first_link + 1;
    lattice->links = ear_alloc(lattice->allocator, count, sizeof *lattice->links);
    lattice->link_states = ear_alloc(lattice->allocator, count, 1);
    if (!lattice->links || !lattice->link_states)
        return false;
    for (uint32_t i = 0; i < faces; i++) {
        if (!neighbours[i])
            continue;
        add_link(lattice, i / 6, neighbours[i]);
        add_link(lattice, neighbours[i], i / 6);
    }
    return true;
}

static void grow(ear_lattice *lattice, const ear_scene *scene, ear_heap *heap,
                 uint32_t most_cells) {
    enclose(lattice, ear_scene_bounds(scene));
    consider(lattice, scene, lattice->cell_count++, heap);
    while (heap->count > 0 && lattice->cell_count + 8 <= most_cells)
        split(lattice, scene, ear_heap_pop(heap).item, heap);
    lattice->coarsened = heap->count > 0;
}

ear_lattice *ear_lattice_build(const ear_allocator *allocator, const ear_scene *scene,
                               ear_vector focus, uint32_t most_cells) {
    ear_lattice *lattice = ear_alloc(allocator, 1, sizeof *lattice);
    if (!lattice)
        return NULL;
    *lattice = (ear_lattice){.allocator = allocator, .users = 1, .focus = focus};
    lattice->cells = ear_alloc(allocator, most_cells + 1, sizeof *lattice->cells);
    void *scratch = ear_alloc(allocator, most_cells, 6 * sizeof(uint32_t));
    if (lattice->cells && scratch)
        grow(lattice, scene, &(ear_heap){scratch, 0}, most_cells);
    bool built = lattice->cells && scratch && link_cells(lattice, scratch);
    ear_free(allocator, scratch);
    if (built)
        return lattice;
    ear_lattice_release(lattice);
    return NULL;
}

void ear_lattice_release(ear_lattice *lattice) {
    if (!lattice || --lattice->users > 0)
        return;
    ear_free(lattice->allocator, lattice->cells);
    ear_free(lattice->allocator, lattice->links);
    ear_free(lattice->allocator, lattice->link_states);
    ear_free(lattice->allocator, lattice);
}

uint32_t ear_lattice_find(const ear_lattice *lattice, ear_vector point) {
    ear_vector own = ear_vector_subtract(point, lattice->origin);
    return descend(lattice, (float[]){(float)own.x, (float)own.y, (float)own.z}, DEPTH_MAX);
}

static bool overlaps(ear_box a, ear_box b) {
    return a.low.x <= b.high.x && a.low.y <= b.high.y && a.low.z <= b.high.z &&
           b.low.x <= a.high.x && b.low.y <= a.high.y && b.low.z <= a.high.z;
}

static void doubt_links(ear_lattice *lattice, uint32_t place) {
    const ear_cell *cells = lattice->cells;
    for (uint32_t link = cells[place].first_link; link < cells[place + 1].first_link; link++) {
        uint32_t other = lattice->links[link];
        lattice->link_states[link] = EAR_LINK_UNTESTED;
        for (uint32_t back = cells[other].first_link; back < cells[other + 1].first_link; back++)
            if (lattice->links[back] == place)
                lattice->link_states[back] = EAR_LINK_UNTESTED;
    }
}

// A link between cells of two sizes cuts through others beside the smaller, hence the margin.
static void doubt_under(ear_lattice *lattice, uint32_t place, ear_box box) {
    const ear_cell *cell = &lattice->cells[place];
    if (!overlaps(box_of(lattice, place, size_at(lattice, cell->depth)), box))
        return;
    doubt_links(lattice, place);
    for (uint32_t octant = 0; cell->children && octant < 8; octant++)
        doubt_under(lattice, cell->children + octant, box);
}

void ear_lattice_doubt(ear_lattice *lattice, ear_box box) {
    doubt_under(lattice, 0, box);
}

bool ear_lattice_holds(const ear_lattice *lattice, ear_box box) {
    ear_box inside = box_of(lattice, 0, -1);
    return overlaps(inside, (ear_box){box.low, box.low}) &&
           overlaps(inside, (ear_box){box.high, box.high});
}
