// Steps, impacts and scrapes: the gestures, and the mixing of a recipe's layers under them.
#include "base/memory.h"
#include "synth/foley_layers.h"
#include "synth/foley_makers.h"
#include "synth/foley_signal.h"

#include <string.h>

static const double scrape_ms = 1400, scrape_lufs = -20;

// Variants are spaced out by these tables, since draws at random can fall close together.
static const struct stride {
    double pitch, linger;
    double toe_ms, toe_force;
    double scuff_ms, scuff_force; // as the sole leaves
} strides[EAR_FOLEY_STEP_VARIANTS] = {
    {1.00, 1.00, 72, 1.00, 112, 0.12}, {0.91, 1.10, 92, 0.85, 126, 0.08},
    {1.09, 0.90, 58, 1.10, 120, 0.16}, {0.95, 0.85, 46, 0.80, 96, 0.20},
    {1.05, 1.12, 82, 1.15, 104, 0.10},
};

static const struct drop {
    double pitch;
    double flight_ms; // of the first bounce, were no speed lost
} drops[EAR_FOLEY_IMPACT_VARIANTS] = {{1.00, 190}, {0.87, 240}, {1.13, 140}};

static void touch(ear_foley_gesture *gesture, double ms, double force, double sharpness) {
    gesture->contacts[gesture->contact_count++] =
        (ear_foley_contact){ear_foley_frames(ms), force, sharpness};
}

// The heel strikes, the sole rolls down, the toe slaps and then scuffs.
static void plan_step(const ear_foley_recipe *recipe, const struct stride *stride,
                      ear_foley_gesture *gesture) {
    gesture->frames = ear_foley_frames(recipe->step_ms);
    gesture->pitch = stride->pitch;
    gesture->linger = stride->linger;
    touch(gesture, 0, 1, 1);
    touch(gesture, ear_random_between(&gesture->random, 9, 20), 0.3, 0.4);
    touch(gesture, stride->toe_ms, recipe->toe * stride->toe_force, 0.75);
    touch(gesture, stride->scuff_ms, stride->scuff_force, 0);
}

// A corner hits, the face follows, and it bounces twice if the surface lets it.
static void plan_impact(const ear_foley_recipe *recipe, const struct drop *drop,
                        ear_foley_gesture *gesture) {
    gesture->frames = ear_foley_frames(recipe->impact_ms);
    gesture->pitch = drop->pitch;
    gesture->linger = recipe->bounce > 0.2F ? 1.3 : 0.75; // what yields is packed at once
    gesture->ring = 1.5;
    touch(gesture, 0, 1, 1);
    touch(gesture, ear_random_between(&gesture->random, 6, 12), 0.5, 0.8);
    double speed = 1, ms = 12;
    for (int i = 0; i < 2; i++) {
        speed *= recipe->bounce;
        ms += drop->flight_ms * speed;
        touch(gesture, ms, 0.8 * speed, 0.9);
    }
}

static void plan_scrape(ear_foley_gesture *gesture) {
    gesture->frames = ear_foley_frames(scrape_ms);
    gesture->overhang = EAR_FOLEY_OVERHANG;
    gesture->ring = 0.5; // the body damps what it slides on
}

// Each layer is scaled to its share of the energy, whatever chance made of it.
static void mix_layer(float *samples, const float *layer, uint32_t frames, double db) {
    double energy = 0;
    for (uint32_t i = 0; i < frames; i++)
        energy += (double)layer[i] * layer[i];
    float gain = energy > 0 ? (float)(ear_db_to_gain(db) / sqrt(energy)) : 0;
    for (uint32_t i = 0; i < frames; i++)
        samples[i] += gain * layer[i];
}

float *ear_foley_make_contact(const ear_allocator *allocator, ear_foley foley,
                              ear_surface_kind surface, uint32_t variant, uint32_t *frames) {
    const ear_foley_recipe *recipe = ear_foley_recipe_of(surface);
    ear_foley_gesture gesture = {
        .pitch = 1,
        .linger = 1,
        .ring = 1,
        .body = ear_scramble((uint64_t)surface + 1),
        .random = ear_random_start(foley, surface, variant),
    };
    if (foley == EAR_FOLEY_STEP)
        plan_step(recipe, &strides[variant], &gesture);
    else if (foley == EAR_FOLEY_IMPACT)
        plan_impact(recipe, &drops[variant], &gesture);
    else
        plan_scrape(&gesture);

    uint32_t total = gesture.frames + gesture.overhang;
    float *samples = ear_alloc(allocator, total, sizeof(float));
    float *scratch = ear_alloc(allocator, total, sizeof(float));
    if (!samples || !scratch) {
        ear_free(allocator, samples);
        ear_free(allocator, scratch);
        return NULL;
    }
    uint64_t seed = ear_random_next(&gesture.random);
    for (uint32_t i = 0; i < EAR_FOLEY_LAYERS; i++) {
        const ear_foley_layer *layer = &recipe->layers[i];
        if (layer->source == EAR_FOLEY_NONE || layer->db[foley] == EAR_FOLEY_OFF)
            continue;
        gesture.random = ear_random_start(seed, i, 0); // so that editing one leaves the others be
        double db = layer->db[foley] + ear_random_between(&gesture.random, -1, 1);
        memset(scratch, 0, total * sizeof(float));
        ear_foley_layer_render(layer, &gesture, scratch);
        mix_layer(samples, scratch, total, db);
    }
    ear_free(allocator, scratch);

    *frames = gesture.frames;
    if (foley == EAR_FOLEY_SCRAPE)
        ear_foley_finish_loop(samples, *frames, scrape_lufs);
    else
        ear_foley_finish_shot(samples, *frames,
                              foley == EAR_FOLEY_STEP ? recipe->step_lufs : recipe->impact_lufs);
    return samples;
}
