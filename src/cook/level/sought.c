#include "cook/level/sought.h"

#include "base/random.h"
#include "cook/level/library.h"

#include <string.h>

#define LIBRARY "**" EAR_MATERIAL_ENDING // stands for them all among the files

static bool add_to_stamp(const ear_allocator *allocator, ear_tree *tree, const char *file,
                         uint64_t *stamp) {
    uint64_t own;
    bool exists = strcmp(file, LIBRARY) == 0 ? ear_library_stamp(allocator, tree, &own)
                                             : ear_tree_has_file(tree, file, &own);
    *stamp = ear_scramble(*stamp + own + 1);
    return exists;
}

bool ear_level_seek(ear_level_job *job, const char *file) {
    ear_put_string(&job->sought, file);
    return add_to_stamp(job->sought.allocator, job->tree, file, &job->sought_stamp);
}

void ear_level_seek_library(ear_level_job *job) {
    ear_level_seek(job, LIBRARY);
}

uint64_t ear_sought_stamp(ear_tree *tree, const ear_buffer *sought) {
    uint64_t stamp = 0;
    for (ear_cursor in = {.data = sought->data, .size = sought->size};
         in.offset < in.size && !in.failed;)
        add_to_stamp(sought->allocator, tree, ear_get_string(&in), &stamp);
    return stamp;
}
