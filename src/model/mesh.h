// Triangles that own their arrays.
#ifndef EAR_MODEL_MESH_H
#define EAR_MODEL_MESH_H

#include "model/triangles.h"

// Laid out as ear_triangles is. Zeroed, it is empty.
typedef struct ear_mesh {
    uint32_t vertex_count, count;
    float *vertices;
    uint32_t *corners;
    uint16_t *materials;
} ear_mesh;

// Zeroed room for so many of each. False, and empty, when out of memory.
bool ear_mesh_create(const ear_allocator *allocator, ear_mesh *mesh, uint32_t vertex_count,
                     uint32_t count);
void ear_mesh_free(const ear_allocator *allocator, ear_mesh *mesh);

static inline ear_triangles ear_mesh_triangles(const ear_mesh *mesh) {
    return (ear_triangles){mesh->vertex_count, mesh->count, mesh->vertices, mesh->corners,
                           mesh->materials};
}

static inline ear_vector ear_mesh_vertex(const ear_mesh *mesh, size_t vertex) {
    const float *at = &mesh->vertices[3 * vertex];
    return (ear_vector){at[0], at[1], at[2]};
}

static inline void ear_mesh_set_vertex(ear_mesh *mesh, size_t vertex, ear_vector to) {
    float *at = &mesh->vertices[3 * vertex];
    at[0] = (float)to.x;
    at[1] = (float)to.y;
    at[2] = (float)to.z;
}

#endif
