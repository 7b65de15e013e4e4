// The calls of assets.h that mount a pack.
#include "base/memory.h"
#include "engine/internal.h"
#include "pack/pack_reader.h"

static const ear_reader default_reader = {.size = sizeof(ear_reader), .name = EAR_PACK_UNNAMED};

ear_mount ear_mount_pack(ear_engine *engine, const char *path) {
    if (!engine)
        return 0;
    ear_report report = ear_engine_report(engine);
    ear_source *source = NULL;
    if (path && path[0])
        source = ear_pack_open_file(ear_engine_allocator(engine), path, &report);
    else
        ear_report_error(&report, EAR_ERROR_ARGUMENT, EAR_NOWHERE, "no pack was named");
    return ear_engine_mount(engine, source);
}

void ear_reader_defaults(ear_reader *reader, size_t size) {
    ear_export_struct(reader, size, &default_reader, sizeof default_reader);
}

ear_mount ear_mount_reader(ear_engine *engine, const ear_reader *reader) {
    ear_reader ours = default_reader;
    bool usable = reader && ear_import_struct(&ours, sizeof ours, reader);
    if (!engine) {
        if (ours.close)
            ours.close(ours.user);
        return 0;
    }
    ear_report report = ear_engine_report(engine);
    ear_source *source = NULL;
    if (usable)
        source = ear_pack_open_reader(ear_engine_allocator(engine), &ours, &report);
    else
        ear_report_error(&report, EAR_ERROR_ARGUMENT, EAR_NOWHERE,
                         "the reader must come from ear_reader_defaults");
    return ear_engine_mount(engine, source);
}

ear_mount ear_mount_memory(ear_engine *engine, const void *bytes, size_t count,
                           void (*release)(void *user), void *user) {
    if (!engine) {
        if (release)
            release(user);
        return 0;
    }
    ear_report report = ear_engine_report(engine);
    return ear_engine_mount(engine, ear_pack_open_memory(ear_engine_allocator(engine), bytes, count,
                                                         release, user, &report));
}
