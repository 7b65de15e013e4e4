#include "assets/load.h"

#include "base/path.h"
#include "base/random.h"
#include "pack/sound_format.h"
#include "pack/wave_format.h"

#include <string.h>

static ear_source *find_wave(const ear_load *load, const char *file, uint64_t *stamp) {
    ear_source *source = ear_mounts_find(load->mounts, EAR_ASSET_WAVE, file, stamp);
    *stamp = source ? ear_scramble(*stamp) + source->id : 0;
    return source;
}

static uint64_t waves_stamp_of(const ear_load *load, const ear_sound *sound) {
    uint64_t all = 0;
    for (size_t i = 0; i < sound->waves.count; i++) {
        uint64_t stamp;
        find_wave(load, sound->waves.items[i].file, &stamp);
        all = ear_scramble(all + stamp);
    }
    return all;
}

static ear_loaded_wave *read_wave(ear_load *load, ear_source *source, const char *file,
                                  uint64_t stamp) {
    uint64_t unused;
    ear_blob *blob = source->ops->open(source, EAR_ASSET_WAVE, file, &unused, &load->report);
    if (!blob)
        return NULL;
    ear_wave wave;
    if (!ear_wave_decode(&wave, blob->bytes, (size_t)blob->size)) {
        ear_report_error(&load->report, EAR_ERROR_FORMAT, EAR_IN_FILE(source->root),
                         "the wave '%s' is damaged", file);
        ear_blob_close(blob);
        return NULL;
    }
    const char *dot = strrchr(ear_path_name(file), '.');
    return ear_wave_cache_add(load->waves, file, dot ? (size_t)(dot - file) : strlen(file), stamp,
                              &wave, blob);
}

static ear_loaded_wave *load_wave(ear_load *load, const char *file) {
    uint64_t stamp;
    ear_source *source = find_wave(load, file, &stamp);
    if (!source) {
        ear_report_error(&load->report, EAR_ERROR_NOT_FOUND, EAR_NOWHERE,
                         "the wave '%s' is not in any mount", file);
        return NULL;
    }
    ear_loaded_wave *shared = ear_wave_cache_find(load->waves, file, stamp);
    return shared ? shared : read_wave(load, source, file, stamp);
}

static bool load_waves(ear_load *load, const ear_source *source, ear_loaded_sound *loaded) {
    const ear_sound *sound = &loaded->sound;
    char document[EAR_PATH_MAX];
    bool has_document =
        sound->document[0] && ear_path_join(document, source->root, sound->document);
    ear_place origin = load->report.origin;
    bool all = true;
    for (size_t i = 0; all && i < sound->waves.count; i++) {
        if (has_document)
            load->report.origin = EAR_AT_LINE(document, sound->waves.items[i].line);
        all = ear_loaded_sound_add_wave(loaded, load_wave(load, sound->waves.items[i].file));
    }
    load->report.origin = origin;
    return all;
}

static bool read_sound(ear_load *load, ear_source *source, ear_loaded_sound *loaded) {
    loaded->blob =
        source->ops->open(source, EAR_ASSET_SOUND, load->name, &loaded->stamp, &load->report);
    if (!loaded->blob)
        return false;
    ear_result result = ear_sound_decode(loaded->allocator, &loaded->sound, loaded->blob->bytes,
                                         (size_t)loaded->blob->size);
    loaded->waves_stamp = waves_stamp_of(load, &loaded->sound);
    if (result == EAR_ERROR_FORMAT)
        return EAR_FAIL(&load->report, result, EAR_IN_FILE(source->root),
                        "the sound '%s' is damaged", load->name);
    return result == EAR_OK && load_waves(load, source, loaded);
}

static void report_missing(ear_load *load) {
    ear_nearest nearest = ear_nearest_start(load->name, false);
    for (size_t i = 0; i < load->mounts->count; i++)
        load->mounts->sources[i]->ops->suggest(load->mounts->sources[i], &nearest);
    ear_report_error(&load->report, EAR_ERROR_NOT_FOUND, EAR_NOWHERE, "no sound is named '%s'%s",
                     load->name, load->mounts->count ? nearest.hint : ": nothing is mounted");
}

ear_loaded_sound *ear_load_sound(ear_load *load) {
    load->report.first_error_only = true;
    uint64_t stamp;
    ear_source *source = ear_mounts_find(load->mounts, EAR_ASSET_SOUND, load->name, &stamp);
    ear_mount mount = source ? source->id : 0;
    ear_loaded_sound *last = load->last;
    if (last && last->mount == mount && last->stamp == stamp &&
        last->waves_stamp == waves_stamp_of(load, &last->sound))
        return ear_loaded_sound_retain(last);

    ear_loaded_sound *loaded = ear_loaded_sound_create(load->waves->allocator);
    if (loaded && !source) {
        if (!load->quiet_if_missing)
            report_missing(load);
        return loaded;
    }
    if (loaded) {
        loaded->mount = mount;
        loaded->usable = read_sound(load, source, loaded);
    }
    // Every other failure has said why.
    if (!(loaded && loaded->usable) && load->report.errors == 0)
        (void)EAR_FAIL_MEMORY(&load->report);
    return loaded;
}
