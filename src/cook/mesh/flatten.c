#include "cook/mesh/flatten.h"

#include "base/maths.h"
#include "base/random.h"
#include "cook/mesh/assimp_scene.h"
#include "model/level.h"

#include <string.h>

typedef struct flattener {
    ear_mesh_source *source;
    const struct aiScene *scene;
    uint64_t triangles, vertices; // in the scene, counting each instance
    uint32_t *table;              // open addressing: a vertex's number plus one
    size_t table_size;
} flattener;

static void count_node(flattener *self, const struct aiNode *node) {
    for (unsigned i = 0; i < node->mNumMeshes; i++) {
        const struct aiMesh *mesh = self->scene->mMeshes[node->mMeshes[i]];
        uint64_t triangles = 0;
        for (unsigned face = 0; mesh->mVertices && face < mesh->mNumFaces; face++)
            triangles += mesh->mFaces[face].mNumIndices == 3;
        self->triangles += triangles;
        self->vertices += EAR_MIN(mesh->mNumVertices, 3 * triangles);
    }
    for (unsigned i = 0; i < node->mNumChildren; i++)
        count_node(self, node->mChildren[i]);
}

// A pose's columns need not be of unit length, so it holds a node's scale and shear too.
static ear_part_pose pose_within(const ear_part_pose *parent, const struct aiMatrix4x4 *m) {
    const ear_rotation *axes = &parent->rotation;
    return (ear_part_pose){ear_part_place(parent, (ear_vector){m->a4, m->b4, m->c4}),
                           {ear_rotate(axes, (ear_vector){m->a1, m->b1, m->c1}),
                            ear_rotate(axes, (ear_vector){m->a2, m->b2, m->c2}),
                            ear_rotate(axes, (ear_vector){m->a3, m->b3, m->c3})}};
}

static bool is_in_range(ear_vector point) {
    return fabs(point.x) <= EAR_LEVEL_VERTEX_MAX && fabs(point.y) <= EAR_LEVEL_VERTEX_MAX &&
           fabs(point.z) <= EAR_LEVEL_VERTEX_MAX;
}

// Adding zero turns -0 into 0, so that equal points have equal bits.
static ear_vector as_stored(ear_vector point) {
    return (ear_vector){(float)point.x + 0.0F, (float)point.y + 0.0F, (float)point.z + 0.0F};
}

static uint32_t weld(flattener *self, ear_vector point) {
    ear_mesh *mesh = &self->source->imported.mesh;
    uint64_t bits[3];
    memcpy(bits, &point, sizeof bits);
    uint64_t hash = ear_scramble(ear_scramble(ear_scramble(bits[0]) + bits[1]) + bits[2]);
    size_t slot = (size_t)(hash % self->table_size);
    for (; self->table[slot]; slot = (slot + 1) % self->table_size)
        if (ear_vector_equal(ear_mesh_vertex(mesh, self->table[slot] - 1), point))
            return self->table[slot] - 1;
    ear_mesh_set_vertex(mesh, mesh->vertex_count, point);
    self->table[slot] = ++mesh->vertex_count;
    return mesh->vertex_count - 1;
}

static bool drop(uint32_t *count) {
    ++*count;
    return false;
}

// False for a face that is dropped, which is counted.
static bool find_corners(ear_dropped *dropped, const struct aiMesh *mesh, const struct aiFace *face,
                         const ear_part_pose *pose, ear_vector corners[3]) {
    for (size_t i = 0; i < 3; i++) {
        if (face->mIndices[i] >= mesh->mNumVertices)
            return drop(&dropped->bad_indices);
        struct aiVector3D vertex = mesh->mVertices[face->mIndices[i]];
        ear_vector point = ear_part_place(pose, (ear_vector){vertex.x, vertex.y, vertex.z});
        if (!is_in_range(point))
            return drop(&dropped->not_numbers);
        corners[i] = as_stored(point);
    }
    ear_vector normal = ear_vector_cross(ear_vector_subtract(corners[1], corners[0]),
                                         ear_vector_subtract(corners[2], corners[0]));
    return !ear_vector_is_zero(normal) || drop(&dropped->no_area);
}

static void add_face(flattener *self, const struct aiMesh *from, const struct aiFace *face,
                     const ear_part_pose *pose, uint32_t label) {
    ear_mesh *mesh = &self->source->imported.mesh;
    ear_vector corners[3];
    if (!find_corners(&self->source->imported.dropped, from, face, pose, corners))
        return;
    for (size_t i = 0; i < 3; i++)
        mesh->corners[3 * (size_t)mesh->count + i] = weld(self, corners[i]);
    if (self->source->is_obj && from->mTextureCoords[0])
        label = (uint32_t)from->mTextureCoords[0][face->mIndices[0]].x;
    mesh->materials[mesh->count++] = (uint16_t)label;
}

static uint32_t label_of(flattener *self, const struct aiNode *node, const struct aiMesh *mesh) {
    if (self->source->is_obj)
        return 0; // each face has its own
    struct aiString name = {0};
    if (mesh->mMaterialIndex < self->scene->mNumMaterials)
        aiGetMaterialString(self->scene->mMaterials[mesh->mMaterialIndex], AI_MATKEY_NAME, &name);
    return ear_add_label(self->source, name.data, node->mName.data);
}

static bool add_node(flattener *self, const struct aiNode *node, const ear_part_pose *parent) {
    ear_part_pose pose = pose_within(parent, &node->mTransformation);
    for (unsigned i = 0; i < node->mNumMeshes; i++) {
        const struct aiMesh *mesh = self->scene->mMeshes[node->mMeshes[i]];
        uint32_t label = label_of(self, node, mesh);
        if (label == EAR_NO_NAME)
            return false;
        for (unsigned face = 0; mesh->mVertices && face < mesh->mNumFaces; face++)
            if (mesh->mFaces[face].mNumIndices == 3)
                add_face(self, mesh, &mesh->mFaces[face], &pose, label);
    }
    for (unsigned i = 0; i < node->mNumChildren; i++)
        if (!add_node(self, node->mChildren[i], &pose))
            return false;
    return true;
}

// assimp says nothing of a glTF's faces with bad indices, or of polygons that it cannot cut up.
static void count_the_missing(const flattener *self) {
    ear_mesh_source *source = self->source;
    ear_dropped *dropped = &source->imported.dropped;
    if (source->triangles > self->triangles)
        *(source->is_obj ? &dropped->tangled : &dropped->bad_indices) +=
            (uint32_t)(source->triangles - self->triangles);
}

static bool flatten_scene(flattener *self) {
    static const ear_part_pose unmoved = {.rotation = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    ear_mesh_source *source = self->source;
    count_node(self, self->scene->mRootNode);
    count_the_missing(self);
    if (!ear_check_triangle_count(source, self->triangles))
        return false;
    ear_mesh *mesh = &source->imported.mesh;
    self->table_size = 2 * (size_t)self->vertices + 1;
    self->table = ear_alloc(source->allocator, self->table_size, sizeof *self->table);
    if (!self->table || !ear_mesh_create(source->allocator, mesh, (uint32_t)self->vertices,
                                         (uint32_t)self->triangles))
        return EAR_FAIL_MEMORY(source->report);
    mesh->vertex_count = mesh->count = 0;
    return add_node(self, self->scene->mRootNode, &unmoved);
}

bool ear_flatten_mesh(ear_mesh_source *source) {
    if (source->triangles == 0)
        return true;
    flattener self = {.source = source, .scene = ear_read_assimp_scene(source)};
    bool good = self.scene && (!self.scene->mRootNode || flatten_scene(&self));
    ear_free(source->allocator, self.table);
    aiReleaseImport(self.scene);
    return good;
}
