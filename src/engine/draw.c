// A sound's random choices. Each depends on the seed, the sound's name and its play count alone.
#include "engine/state.h"

#include "base/random.h"

// Keeps the orders of a shuffle apart from the draws of single plays.
#define SHUFFLE_SALT 0x73687566666C65U

static void shuffle(uint16_t *order, uint32_t count, ear_random random) {
    for (uint32_t i = 0; i < count; i++) {
        uint32_t other = ear_random_below(&random, i + 1);
        order[i] = other == i ? 0 : order[other];
        order[other] = (uint16_t)i;
    }
}

// Every wave once in each round, and never the same on both sides of a round's end.
static uint32_t shuffled_wave(uint32_t count, uint64_t seed, uint64_t subject, uint64_t plays) {
    uint16_t order[EAR_SOUND_WAVES_MAX] = {0};
    uint64_t round = count == 2 ? 0 : plays / count; // two can only alternate
    uint32_t place = (uint32_t)(plays % count);
    uint32_t last_before = EAR_NONE;
    if (round > 0) {
        shuffle(order, count, ear_random_start(seed, subject ^ SHUFFLE_SALT, round - 1));
        last_before = order[count - 1];
    }
    shuffle(order, count, ear_random_start(seed, subject ^ SHUFFLE_SALT, round));
    return order[order[0] == last_before && place < 2 ? 1 - place : place];
}

static uint32_t choose_wave(const ear_loaded_sound *sound, uint64_t seed, uint64_t subject,
                            const ear_sound_history *history, ear_random *random) {
    uint32_t count = (uint32_t)sound->waves.count;
    if (count == 1 || sound->sound.select == EAR_SELECT_SEQUENTIAL)
        return (uint32_t)(history->plays % count);
    if (sound->sound.select == EAR_SELECT_SHUFFLE)
        return shuffled_wave(count, seed, subject, history->plays);
    if (history->plays == 0)
        return ear_random_below(random, count);
    return (history->last_wave + 1 + ear_random_below(random, count - 1)) % count;
}

static double levelling_db(const ear_sound *sound, const ear_wave *wave) {
    if (!ear_sound_has(sound, EAR_SOUND_LOUDNESS) || wave->loudness_lufs <= EAR_SILENT_DB)
        return 0;
    return EAR_MIN(sound->loudness - wave->loudness_lufs, EAR_GAIN_DB_MAX);
}

ear_draw ear_draw_next(const ear_loaded_sound *sound, uint64_t seed, const char *name,
                       ear_sound_history *history) {
    const ear_sound *rules = &sound->sound;
    uint64_t subject = ear_hash_text(name);
    ear_random random = ear_random_start(seed, subject, history->plays);
    ear_draw draw;
    draw.gain_db = ear_random_between(&random, rules->gain_db[0], rules->gain_db[1]);
    draw.pitch = ear_random_between(&random, rules->pitch[0], rules->pitch[1]);
    draw.wave = choose_wave(sound, seed, subject, history, &random);

    history->last_wave = draw.wave;
    history->plays++;
    return draw;
}

void ear_part_take_draw(const ear_engine *engine, ear_part *plan, ear_loaded_sound *sound,
                        ear_draw draw) {
    plan->sound = sound;
    plan->wave = sound->waves.items[draw.wave];
    if (draw.gain_db > EAR_SILENT_DB)
        draw.gain_db += levelling_db(&sound->sound, &plan->wave->wave);
    plan->gain = (float)ear_db_to_gain(draw.gain_db);
    plan->pitch = (float)draw.pitch;
    plan->strength = ear_part_gain(plan, &engine->plays.items[plan->play]);
}
