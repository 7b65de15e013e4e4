// A mesh file on its way in: what is given to assimp, and what comes of it.
#ifndef EAR_COOK_MESH_SOURCE_H
#define EAR_COOK_MESH_SOURCE_H

#include "base/bytes.h"
#include "base/names.h"
#include "model/mesh.h"

enum {
    EAR_MESH_FILE_MAX = 1 << 30, // bytes
    EAR_MESH_COMPANIONS_MAX = 1024,
    EAR_MESH_LABELS_MAX = 65535,
    EAR_MESH_DEPTH_MAX = 256 // of nodes inside nodes
};

// Triangles that were left out, by cause.
typedef struct ear_dropped {
    uint32_t not_numbers, no_area, bad_indices, tangled;
} ear_dropped;

// A label is a material's name, a line feed, and a layer's name. Either may be empty.
typedef struct ear_imported_mesh {
    ear_mesh mesh; // each triangle's material is the number of its label
    ear_names labels;
    ear_dropped dropped;
} ear_imported_mesh;

// A file that the mesh file refers to.
typedef struct ear_companion {
    const char *written; // as the mesh file spells it
    const char *path;    // from the mesh file's folder
    char *bytes;         // null until it is read, and if it is absent
    size_t size;
    size_t least_size; // that the mesh says it has
} ear_companion;

typedef struct ear_mesh_source {
    const ear_allocator *allocator;
    ear_report *report;
    const char *path; // for messages
    const char *bytes;
    size_t size;

    // The rest is filled in by ear_survey_gltf or ear_survey_obj.
    const char *stand_in; // the name that tells assimp the format
    bool is_obj;
    // Given in place of an OBJ's bytes. Its texture coordinates are labels' numbers, since a
    // material costs assimp 36 kB.
    ear_buffer plain_obj;
    uint64_t triangles; // that assimp should give, counting each instance
    EAR_ARRAY(ear_companion) companions;
    ear_names strings;
    ear_imported_mesh imported;
} ear_mesh_source;

#define EAR_FAIL_MESH(source, ...)                                                                 \
    EAR_FAIL((source)->report, EAR_ERROR_FORMAT, EAR_IN_FILE((source)->path), __VA_ARGS__)

bool ear_add_companion(ear_mesh_source *source, const char *written, const char *path,
                       size_t least_size);

// The label's number; or EAR_NO_NAME, with an error.
uint32_t ear_add_label(ear_mesh_source *source, const char *material, const char *layer);

// Whether a level could hold so many.
bool ear_check_triangle_count(const ear_mesh_source *source, uint64_t count);

void ear_imported_mesh_free(ear_imported_mesh *imported);
void ear_mesh_source_free(ear_mesh_source *source);

#endif
