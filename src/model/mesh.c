#include "model/mesh.h"

#include "base/memory.h"

bool ear_mesh_create(const ear_allocator *allocator, ear_mesh *mesh, uint32_t vertex_count,
                     uint32_t count) {
    *mesh = (ear_mesh){vertex_count, count,
                       ear_alloc(allocator, (size_t)vertex_count + 1, 3 * sizeof(float)),
                       ear_alloc(allocator, (size_t)count + 1, 3 * sizeof(uint32_t)),
                       ear_alloc(allocator, (size_t)count + 1, sizeof(uint16_t))};
    if (mesh->vertices && mesh->corners && mesh->materials)
        return true;
    ear_mesh_free(allocator, mesh);
    return false;
}

void ear_mesh_free(const ear_allocator *allocator, ear_mesh *mesh) {
    ear_free(allocator, mesh->vertices);
    ear_free(allocator, mesh->corners);
    ear_free(allocator, mesh->materials);
    *mesh = (ear_mesh){0};
}
