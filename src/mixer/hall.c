// Takes in what the simulation has found, and rings the rooms.
#include "mixer/state.h"

enum {
    DECAY_RECORDS = 32
};

ear_hall *ear_hall_create(const ear_allocator *allocator, const ear_kernels *kernels,
                          uint32_t voices) {
    ear_hall *hall = ear_alloc(allocator, 1, sizeof *hall);
    if (!hall)
        return NULL;
    for (size_t i = EAR_ECHO_LINES; i-- > 0;) {
        hall->lines[i].next = hall->free_lines;
        hall->free_lines = &hall->lines[i];
    }
    hall->reverberator = ear_reverberator_create(allocator, kernels);
    if (hall->reverberator &&
        ear_ring_init(&hall->heard, allocator, 2 * voices, sizeof(ear_heard_news)) &&
        ear_ring_init(&hall->decays, allocator, DECAY_RECORDS, sizeof(ear_decay_news)))
        return hall;
    ear_hall_destroy(hall, allocator);
    return NULL;
}

void ear_hall_destroy(ear_hall *hall, const ear_allocator *allocator) {
    if (!hall)
        return;
    ear_reverberator_destroy(hall->reverberator);
    ear_ring_free(&hall->heard, allocator);
    ear_ring_free(&hall->decays, allocator);
    ear_free(allocator, hall);
}

void ear_hall_take_news(ear_mixer *mixer) {
    ear_hall *hall = mixer->hall;
    for (ear_decay_news news; ear_ring_take(&hall->decays, &news, 1) == 1;)
        ear_reverberator_set(hall->reverberator, news.zone, &news.decay);
    for (ear_heard_news news; ear_ring_take(&hall->heard, &news, 1) == 1;) {
        const ear_mixer_voice *voice = ear_live_voice(mixer, news.slot, news.serial);
        if (!voice)
            continue;
        voice->placed->indoors = news.indoors;
        ear_indoors_hear(news.indoors, &news.heard);
    }
}

bool ear_hall_ring(ear_mixer *mixer, ear_lanes *lanes) {
    const float *inputs[EAR_ZONES];
    for (uint32_t zone = 0; zone < EAR_ZONES; zone++)
        inputs[zone] = lanes->active & EAR_BIT(EAR_ZONE_LANE + zone)
                           ? lanes->samples[EAR_ZONE_LANE + zone]
                           : NULL;
    lanes->active &= EAR_BIT(EAR_ZONE_LANE) - 1;
    return mixer->hall && ear_reverberator_run(mixer->hall->reverberator, inputs, lanes);
}
