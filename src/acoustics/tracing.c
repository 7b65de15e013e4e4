#include "acoustics/tracing.h"

#include "acoustics/sphere.h"
#include "base/memory.h"
#include "spatial/motion.h"

#include <string.h>

enum {
    // Rays go in sheaves that cover the sphere. The first bounces need many rays and the last need
    // few, so a sheaf is halved at the 2nd, the 4th and the 8th, and the rest count double.
    SHEAF = 64,
    HALVINGS = 3,
    BOUNCES_MAX = 4000,
    WEIGHED_BOUNCES = 2,
    VOLUME_RAYS = 48,
};

#define FARTHEST (10.24 * EAR_SPEED_OF_SOUND)
#define FAINT 2e-5F // from here only one ray in four goes on
#define GONE 2e-7F
#define STAND_OFF 0.001

typedef struct ray {
    ear_vector at, direction, first_direction;
    double metres;
    float energy[EAR_OCTAVES];
    float weight; // the rays that it stands for
    uint32_t bounces;
    bool is_echo;
} ray;

static double uniform(ear_random *random) {
    return ear_random_between(random, 0, 1);
}

// A point on a ball that rests on the surface is in a direction that follows Lambert's law.
static ear_vector scattered(ear_random *random, ear_vector normal) {
    for (;;) {
        double a = ear_random_between(random, -1, 1);
        double b = ear_random_between(random, -1, 1);
        double square = a * a + b * b;
        if (square >= 1)
            continue;
        double root = 2 * sqrt(1 - square);
        ear_vector sum = ear_vector_add(normal, (ear_vector){a * root, b * root, 1 - 2 * square});
        if (ear_vector_dot(sum, sum) > 1e-6)
            return ear_vector_unit(sum);
    }
}

static void count_in(const ear_tracing *tracing, const ear_detector *detector, const ray *one,
                     double reach) {
    ear_vector to_centre = ear_vector_subtract(detector->centre, one->at);
    double along = ear_vector_dot(to_centre, one->direction);
    double slack = detector->radius * detector->radius -
                   (ear_vector_dot(to_centre, to_centre) - along * along);
    if (slack <= 0)
        return;
    double enters = EAR_MAX(along - sqrt(slack), 0);
    double leaves = EAR_MIN(along + sqrt(slack), reach);
    if (leaves <= enters)
        return;
    double middle = (enters + leaves) / 2;
    size_t bin =
        ear_decay_bin_at((one->metres + along - detector->direct_metres) / EAR_SPEED_OF_SOUND);
    if (bin == EAR_DECAY_BINS ||
        ear_scene_blocks(tracing->scene, ear_vector_along(one->at, one->direction, middle),
                         detector->centre))
        return;
    ear_tally *tally = detector->tally;
    float share = (float)(4 * EAR_PI * (leaves - enters)) * one->weight;
    float heard = one->energy[EAR_OCTAVE_1_KHZ] * share;
    if (one->is_echo && detector->has_echoes) {
        tally->echoed += heard;
        return;
    }
    for (size_t octave = 0; octave < EAR_OCTAVES; octave++)
        tally->energy[bin][octave] += one->energy[octave] * share;
    tally->direction = detector->is_listener
                           ? ear_vector_along(tally->direction, one->direction, -heard)
                           : ear_vector_along(tally->direction, one->first_direction, heard);
    tally->hits++;
}

// One ray serves all octaves, so it scatters as the middle ones would. Its first bounces are
// weighed for the others; doing that for ever would leave all the energy in a few rays.
static void bounce(const ear_tracing *tracing, ray *one, const ear_hit *hit) {
    const float *scattering = hit->material->scattering;
    float chance = (scattering[2] + scattering[3] + scattering[4]) / 3;
    bool weighs = one->bounces < WEIGHED_BOUNCES;
    chance = weighs ? EAR_CLAMP(chance, 0.1F, 0.9F) : chance;
    bool scatters = uniform(tracing->random) < chance;
    for (size_t octave = 0; octave < EAR_OCTAVES; octave++) {
        float kept = one->energy[octave] * (1 - hit->material->absorption[octave]);
        if (weighs)
            kept *=
                scatters ? scattering[octave] / chance : (1 - scattering[octave]) / (1 - chance);
        one->energy[octave] = kept < 1e-12F ? 0 : kept;
    }
    ear_vector point = ear_vector_along(one->at, one->direction, hit->distance);
    one->is_echo =
        one->bounces == 0 && !scatters && ear_is_on_mirror(tracing->around, point, hit->normal);
    // It backs off along its own path too, since the way out may be blocked in a corner.
    one->at = ear_vector_along(point, one->direction, -EAR_MIN(STAND_OFF, hit->distance / 2));
    one->at = ear_vector_along(one->at, hit->normal, STAND_OFF / 10);
    one->direction = scatters ? scattered(tracing->random, hit->normal)
                              : ear_vector_along(one->direction, hit->normal,
                                                 -2 * ear_vector_dot(one->direction, hit->normal));
    one->metres += hit->distance;
    one->bounces++;
}

static float strongest(const float *energy) {
    float most = 0;
    for (size_t octave = 0; octave < EAR_OCTAVES; octave++)
        most = EAR_MAX(most, energy[octave]);
    return most;
}

static bool goes_on(const ear_tracing *tracing, ray *one, uint32_t rank, float *before) {
    for (uint32_t halving = 0; halving < HALVINGS; halving++) {
        if (one->bounces != 2U << halving)
            continue;
        if (rank >> halving & 1)
            return false;
        one->weight *= 2;
    }
    float left = strongest(one->energy);
    bool fades = left < FAINT && *before >= FAINT;
    *before = left;
    one->weight *= fades ? 4 : 1;
    return (!fades || uniform(tracing->random) < 0.25) && left > GONE && one->metres < FARTHEST &&
           one->bounces < BOUNCES_MAX;
}

// What open ground scatters is too faint and too brief to be a tail, so one bounce counts only as
// far as there is something overhead, or something else for it to meet.
static uint32_t follow(const ear_tracing *tracing, ear_vector direction, uint32_t rank) {
    ray one = {tracing->from, direction, direction, 0, {1, 1, 1, 1, 1, 1, 1, 1}, 1, 0, false};
    float before = 1;
    for (;;) {
        ear_hit hit;
        bool hits = ear_scene_hit(tracing->scene, one.at, one.direction, FARTHEST, &hit);
        if (!hits && one.bounces == 1)
            one.weight *= tracing->around->closed;
        for (size_t i = 0; one.bounces > 0 && one.weight > 0 && i < tracing->detector_count; i++)
            count_in(tracing, &tracing->detectors[i], &one, hits ? hit.distance : FARTHEST);
        if (!hits)
            return one.bounces + 1;
        bounce(tracing, &one, &hit);
        if (!goes_on(tracing, &one, rank, &before))
            return one.bounces;
    }
}

static double volume_of(const ear_tracing *tracing, const ear_detector *detector) {
    double drop = uniform(tracing->random);
    double turn = uniform(tracing->random);
    double cubes = 0;
    for (uint32_t i = 0; i < VOLUME_RAYS; i++) {
        ear_hit hit = {0};
        double reach =
            ear_scene_hit(tracing->scene, detector->centre,
                          ear_sphere_point(i, VOLUME_RAYS, drop, turn), detector->radius, &hit)
                ? hit.distance
                : detector->radius;
        cubes += reach * reach * reach;
    }
    return cubes / VOLUME_RAYS * (4 * EAR_PI / 3);
}

void ear_trace(const ear_tracing *tracing, uint32_t bounces) {
    uint32_t rays = 0;
    for (uint32_t spent = 0; spent < bounces; rays += SHEAF) {
        double drop = uniform(tracing->random);
        double turn = uniform(tracing->random);
        uint32_t first_rank = ear_random_below(tracing->random, SHEAF);
        for (uint32_t i = 0; i < SHEAF; i++)
            spent += follow(tracing, ear_sphere_point(i, SHEAF, drop, turn), first_rank + i);
    }
    for (size_t i = 0; i < tracing->detector_count; i++)
        tracing->detectors[i].tally->exposure += rays * volume_of(tracing, &tracing->detectors[i]);
}

void ear_tally_fade(ear_tally *tally, float kept) {
    if (kept < 0.01F) {
        memset(tally, 0, sizeof *tally);
        return;
    }
    for (size_t bin = 0; bin < EAR_DECAY_BINS; bin++)
        for (size_t octave = 0; octave < EAR_OCTAVES; octave++)
            tally->energy[bin][octave] =
                tally->energy[bin][octave] < 1e-15F ? 0 : tally->energy[bin][octave] * kept;
    tally->echoed = tally->echoed < 1e-15F ? 0 : tally->echoed * kept;
    tally->hits = tally->hits < 1e-3F ? 0 : tally->hits * kept;
    tally->exposure *= kept;
    tally->direction = tally->hits > 0 ? ear_vector_scale(tally->direction, kept) : (ear_vector){0};
}
