// Usage: earshot_runtime_tests SUITE
//        earshot_runtime_tests PACK TAKE OUT.f32
#include "base/file.h"
#include "base/program.h"
#include "take/run.h"

#include <stdio.h>
#include <string.h>

#define SUITE(name, function) int function(void);
#include "suites.inc"
#undef SUITE

static void print_line(void *user, ear_log_level level, const char *message) {
    (void)user, (void)level;
    fprintf(stderr, "%s\n", message);
}

static bool keep_stereo(void *out, const float *samples, size_t frames) {
    ear_put_bytes(out, samples, 2 * frames * sizeof *samples);
    return true;
}

static bool render(const char *pack, const char *take_path, const char *out_path) {
    ear_engine_options options;
    ear_engine_defaults(&options, sizeof options);
    options.output = EAR_OUTPUT_MANUAL;
    options.jobs = EAR_JOBS_INLINE;
    options.log = print_line;
    ear_engine *engine = ear_create(&options);
    ear_report report = ear_engine_report(engine);
    ear_take take = {0};
    ear_buffer out = {0};
    ear_stats stats = {0};
    bool good = ear_mount_pack(engine, pack) && ear_take_read(&take, NULL, take_path, &report) &&
                ear_take_prepare(&take, engine, &report) &&
                ear_take_render(&take, engine, 480,
                                &(ear_take_listener){.samples = keep_stereo, .user = &out}, &report)
                    .completed &&
                ear_file_write_all(NULL, out_path, out.data, out.size, &report);
    ear_get_stats(engine, &stats, sizeof stats);
    ear_destroy(engine);
    ear_take_free(&take);
    ear_buffer_free(&out);
    return good && report.errors == 0 && stats.kernels != EAR_KERNELS_SCALAR;
}

int main(int argc, char **argv) {
    if (!ear_program_use_utf8(&argc, &argv))
        return 2;
#define SUITE(name, function)                                                                      \
    if (argc == 2 && strcmp(argv[1], name) == 0)                                                   \
        return function();
#include "suites.inc"
    return argc == 4 ? !render(argv[1], argv[2], argv[3]) : 2;
}
