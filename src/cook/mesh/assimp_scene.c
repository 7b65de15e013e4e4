#include "cook/mesh/assimp_scene.h"

#include "base/maths.h"
#include "base/thread.h"

#include <assimp/cfileio.h>
#include <assimp/postprocess.h>
#include <stdatomic.h>
#include <string.h>

typedef struct memory_file {
    struct aiFile file;
    const char *bytes;
    size_t size, offset;
} memory_file;

typedef struct memory_files {
    struct aiFileIO io;
    const ear_mesh_source *source;
} memory_files;

static size_t read_items(struct aiFile *file, char *out, size_t item_size, size_t count) {
    memory_file *self = (memory_file *)file;
    count = item_size ? EAR_MIN(count, (self->size - self->offset) / item_size) : 0;
    memcpy(out, self->bytes + self->offset, count * item_size);
    self->offset += count * item_size;
    return count;
}

static size_t tell(struct aiFile *file) {
    return ((memory_file *)file)->offset;
}

static size_t size_of(struct aiFile *file) {
    return ((memory_file *)file)->size;
}

static enum aiReturn seek(struct aiFile *file, size_t offset, enum aiOrigin origin) {
    memory_file *self = (memory_file *)file;
    offset += origin == aiOrigin_CUR ? self->offset : origin == aiOrigin_END ? self->size : 0;
    if (offset > self->size)
        return aiReturn_FAILURE;
    self->offset = offset;
    return aiReturn_SUCCESS;
}

static const char *find_bytes(const ear_mesh_source *source, const char *name, size_t *size) {
    if (strcmp(name, source->stand_in) == 0) {
        *size = source->is_obj ? source->plain_obj.size : source->size;
        return source->is_obj ? (const char *)source->plain_obj.data : source->bytes;
    }
    for (size_t i = 0; i < source->companions.count; i++) {
        const ear_companion *companion = &source->companions.items[i];
        *size = companion->size;
        if (strcmp(name, companion->written) == 0 || strcmp(name, companion->path) == 0)
            return companion->bytes;
    }
    return NULL;
}

static struct aiFile *open_file(struct aiFileIO *io, const char *name, const char *mode) {
    (void)mode;
    const ear_mesh_source *source = ((memory_files *)io)->source;
    size_t size;
    const char *bytes = find_bytes(source, name, &size);
    memory_file *self = bytes ? ear_alloc(source->allocator, 1, sizeof *self) : NULL;
    if (!self)
        return NULL;
    *self = (memory_file){
        {.ReadProc = read_items, .TellProc = tell, .FileSizeProc = size_of, .SeekProc = seek},
        bytes,
        size,
        0};
    return &self->file;
}

static void close_file(struct aiFileIO *io, struct aiFile *file) {
    ear_free(((memory_files *)io)->source->allocator, file);
}

// assimp would refuse these too, but without naming the file or closing it.
static bool check_sizes(const ear_mesh_source *source) {
    for (size_t i = 0; i < source->companions.count; i++) {
        const ear_companion *companion = &source->companions.items[i];
        if (companion->size < companion->least_size)
            return EAR_FAIL_MESH(source, "'%s' has %zu of its %zu bytes; export it again",
                                 companion->path, companion->size, companion->least_size);
    }
    return true;
}

const struct aiScene *ear_read_assimp_scene(const ear_mesh_source *source) {
    if (!check_sizes(source))
        return NULL;
    // assimp keeps its last error in one string for the whole process.
    static atomic_flag is_busy = ATOMIC_FLAG_INIT;
    while (atomic_flag_test_and_set(&is_busy))
        ear_sleep(0.002);
    memory_files files = {{.OpenProc = open_file, .CloseProc = close_file}, source};
    const struct aiScene *scene =
        aiImportFileEx(source->stand_in, aiProcess_Triangulate, &files.io);
    if (!scene)
        (void)EAR_FAIL_MESH(source, "it cannot be read (%.500s); export it again",
                            aiGetErrorString());
    atomic_flag_clear(&is_busy);
    return scene;
}
