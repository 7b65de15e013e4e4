#include "level_pack.h"

#include "harness.h"

#include "base/bytes.h"
#include "base/file.h"
#include "base/memory.h"
#include "base/path.h"
#include "base/random.h"

#include <stdio.h>
#include <stdlib.h>

#define FOLDER BENCH_SCRATCH "/level"
#define PROJECT FOLDER "/project"
#define PACK FOLDER "/level.earpack"
#define NAME "apartment"

static void write_whole(const char *path, const void *bytes, size_t size) {
    if (!ear_file_write_all(NULL, path, bytes, size, &(ear_report){0}))
        bench_fail("Cannot write %s", path);
}

static bool copy_apartment(void) {
    const char *shared = getenv("EARSHOT_SHARED");
    char path[EAR_PATH_MAX];
    ear_file *file = shared && ear_path_join(path, shared, "samples/levels/apartment.glb")
                         ? ear_file_open(NULL, path, &(ear_report){0})
                         : NULL;
    if (!file)
        return false;
    size_t size = (size_t)ear_file_size(file);
    void *bytes = bench_alloc(size, 1);
    if (!ear_file_read_at(file, 0, bytes, size))
        bench_fail("Cannot read %s", path);
    write_whole(PROJECT "/apartment.glb", bytes, size);
    ear_file_close(file);
    free(bytes);
    return true;
}

static void put_shape(ear_buffer *document, const char *kind, ear_vector at, ear_vector size) {
    ear_put_text(document, "[[shape]]\nkind = '%s'\nposition = [%f, %f, %f]\nsize = [%f, %f, %f]\n",
                 kind, at.x, at.y, at.z, size.x, size.y, size.z);
}

// Three rooms with doorways between them, strewn with finely divided things.
static void put_flat(ear_buffer *document) {
    put_shape(document, "box", (ear_vector){0, 1.5, 0}, (ear_vector){15, 3, 8});
    put_shape(document, "box", (ear_vector){-2.5, 1.5, -0.5}, (ear_vector){0.1, 3, 7});
    put_shape(document, "box", (ear_vector){2.5, 1.5, 0.5}, (ear_vector){0.1, 3, 7});
    ear_random random = {1};
    for (int i = 0; i < 120; i++) {
        ear_vector at;
        at.x = ear_random_between(&random, -7, 7);
        at.y = ear_random_between(&random, 0.2, 0.8);
        at.z = ear_random_between(&random, -3.5, 3.5);
        double size = ear_random_between(&random, 0.1, 0.8);
        put_shape(document, i % 2 ? "torus" : "uv_sphere", at, (ear_vector){size, 0.4, size});
        ear_put_text(document, "segments = 40\nmaterial = '%s'\n", i % 2 ? "wood" : "fabric");
    }
}

bench_level bench_level_cook(void) {
    if (!ear_folder_make(PROJECT, &(ear_report){0}))
        bench_fail("Cannot make %s", PROJECT);
    bench_level level = {PACK, NAME, copy_apartment()};
    ear_buffer document = {0};
    if (level.is_apartment) {
        ear_put_text(&document, "[[mesh]]\nfile = 'apartment.glb'\n");
    } else {
        printf("  EARSHOT_SHARED has no samples/levels/apartment.glb, so a generated flat stands "
               "in\n");
        put_flat(&document);
    }
    write_whole(PROJECT "/" NAME ".level.toml", document.data, document.size);
    ear_buffer_free(&document);
    fflush(stdout);
    // NOLINTNEXTLINE(cert-env33-c): the line is fixed
    if (system("EARSHOT_CACHE='" FOLDER "/cache' '" BENCH_CLI "' cook '" PROJECT "' -o '" PACK
               "' >'" FOLDER "/output.txt' 2>&1") != 0)
        bench_fail("Cannot cook the level: see " FOLDER "/output.txt");
    return level;
}
