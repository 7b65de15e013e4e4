// What buses cost while nothing plays on them.
#include "cases.h"

#include "base/thread.h"
#include "pack/pack_writer.h"
#include "pack/project_format.h"

#include <earshot/earshot.h>

#include <stdio.h>

#define PACK BENCH_SCRATCH "-buses.earpack"

enum {
    BUSES = 100,
    BLOCKS_A_ROUND = 200
};

// Each has a low-pass, a send, a compressor and a reverb: all that an idle bus might waste time on.
static void write_pack(void) {
    static char names[BUSES][16];
    static ear_bus_spec buses[BUSES];
    static ear_send_spec send = {"music", -12};
    static ear_effect_spec effects[2];
    effects[0] = ear_effect_spec_defaults(EAR_EFFECT_COMPRESSOR);
    effects[1] = ear_effect_spec_defaults(EAR_EFFECT_REVERB);
    for (size_t i = 0; i < BUSES; i++) {
        snprintf(names[i], sizeof names[i], "bus%zu", i);
        buses[i] = ear_bus_spec_defaults(names[i]);
        buses[i].lowpass = 5000;
        buses[i].given = EAR_BIT(ear_key_find(ear_bus_keys, "lowpass"));
        buses[i].sends.items = &send;
        buses[i].sends.count = 1;
        buses[i].effects.items = effects;
        buses[i].effects.count = EAR_COUNT(effects);
    }
    ear_buffer bytes = {0};
    ear_report report = {0};
    ear_project_encode(&bytes, &(ear_project){.mix.buses = {buses, BUSES, BUSES}});
    ear_pack_writer *writer = ear_pack_writer_open(NULL, PACK, &report);
    if (!writer ||
        !ear_pack_writer_add(writer, EAR_ASSET_PROJECT, "", bytes.data, bytes.size, &report) ||
        !ear_pack_writer_commit(writer, &(uint64_t){0}, &report))
        bench_fail("Cannot write %s", PACK);
    ear_buffer_free(&bytes);
}

static double microseconds_a_block(ear_engine *engine) {
    float samples[2 * BENCH_BLOCK_FRAMES];
    double start = ear_monotonic_seconds();
    for (int i = 0; i < BLOCKS_A_ROUND; i++) {
        ear_update(engine, 0);
        ear_render(engine, samples, BENCH_BLOCK_FRAMES);
    }
    return (ear_monotonic_seconds() - start) * 1e6 / BLOCKS_A_ROUND;
}

bool bench_buses(const bench_options *options) {
    write_pack();
    ear_engine_options manual;
    ear_engine_defaults(&manual, sizeof manual);
    manual.output = EAR_OUTPUT_MANUAL;
    ear_engine *engines[2] = {ear_create(&manual), ear_create(&manual)};
    if (!engines[0] || !ear_mount_pack(engines[1], PACK) ||
        ear_set_bus_volume(engines[1], "bus99", 0.5F) != EAR_OK)
        bench_fail("Cannot set up the buses");
    double best[2] = {1e9, 1e9};
    for (unsigned round = 0; round < 2 * options->rounds; round++) {
        double took = microseconds_a_block(engines[round % 2]);
        best[round % 2] = took < best[round % 2] ? took : best[round % 2];
    }
    printf("  the standard four: %.2f us per 512 frames; with %d more: %.2f us\n", best[0], BUSES,
           best[1]);
    printf("  an idle bus with its effects: %.3f us\n", (best[1] - best[0]) / BUSES);
    ear_destroy(engines[0]);
    ear_destroy(engines[1]);
    return true;
}
