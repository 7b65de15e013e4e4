// Every draw is a statement of its own, since C leaves the order within one open.
#include "synth/generators.h"

#include "base/random.h"
#include "synth/xorshift.h"

#include <math.h>

// The width is given, and not the other end, since its rounding is part of the result.
static float from(ear_xorshift *draws, float start, float width) {
    return start + ear_xorshift_draw(draws) * width;
}

static int pick(ear_xorshift *draws, int count) {
    return (int)(ear_xorshift_draw(draws) * (float)count);
}

static bool heads(ear_xorshift *draws) {
    return pick(draws, 2) == 1;
}

static bool one_in(ear_xorshift *draws, int count) {
    return pick(draws, count) == 0;
}

static void maybe_vibrato(ear_sfx *sfx, ear_xorshift *draws) {
    if (!heads(draws))
        return;
    sfx->vibrato_strength = from(draws, 0, 0.7F);
    sfx->vibrato_speed = from(draws, 0, 0.6F);
}

static void maybe_high_pass(ear_sfx *sfx, ear_xorshift *draws) {
    if (heads(draws))
        sfx->hpf_freq = from(draws, 0, 0.3F);
}

static void coin(ear_sfx *sfx, ear_xorshift *draws) {
    sfx->base_freq = from(draws, 0.4F, 0.5F);
    sfx->sustain = from(draws, 0, 0.1F);
    sfx->decay = from(draws, 0.1F, 0.4F);
    sfx->punch = from(draws, 0.3F, 0.3F);
    if (heads(draws)) {
        sfx->arp_speed = from(draws, 0.5F, 0.2F);
        sfx->arp_mod = from(draws, 0.2F, 0.4F);
    }
}

static void laser_pitch(ear_sfx *sfx, ear_xorshift *draws) {
    sfx->base_freq = from(draws, 0.5F, 0.5F);
    sfx->freq_limit = fmaxf(0.2F, sfx->base_freq - 0.2F - from(draws, 0, 0.6F));
    sfx->freq_ramp = from(draws, -0.15F, -0.2F);
    if (one_in(draws, 3)) {
        sfx->base_freq = from(draws, 0.3F, 0.6F);
        sfx->freq_limit = from(draws, 0, 0.1F);
        sfx->freq_ramp = from(draws, -0.35F, -0.3F);
    }
}

static void laser(ear_sfx *sfx, ear_xorshift *draws) {
    sfx->wave = (ear_sfx_wave)pick(draws, 3);
    if (sfx->wave == EAR_SFX_WAVE_SINE && heads(draws))
        sfx->wave = (ear_sfx_wave)pick(draws, 2);
    laser_pitch(sfx, draws);
    bool narrows = heads(draws);
    sfx->duty = from(draws, narrows ? 0 : 0.4F, 0.5F);
    sfx->duty_ramp = from(draws, 0, narrows ? 0.2F : -0.7F);
    sfx->sustain = from(draws, 0.1F, 0.2F);
    sfx->decay = from(draws, 0, 0.4F);
    if (heads(draws))
        sfx->punch = from(draws, 0, 0.3F);
    if (one_in(draws, 3)) {
        sfx->phaser_offset = from(draws, 0, 0.2F);
        sfx->phaser_ramp = from(draws, 0, -0.2F);
    }
    maybe_high_pass(sfx, draws);
}

static void explosion(ear_sfx *sfx, ear_xorshift *draws) {
    sfx->wave = EAR_SFX_WAVE_NOISE;
    bool is_low = heads(draws);
    sfx->base_freq = is_low ? from(draws, 0.1F, 0.4F) : from(draws, 0.2F, 0.7F);
    sfx->base_freq *= sfx->base_freq;
    sfx->freq_ramp = is_low ? from(draws, -0.1F, 0.4F) : from(draws, -0.2F, -0.2F);
    if (one_in(draws, 5))
        sfx->freq_ramp = 0;
    if (one_in(draws, 3))
        sfx->repeat_speed = from(draws, 0.3F, 0.5F);
    sfx->sustain = from(draws, 0.1F, 0.3F);
    sfx->decay = from(draws, 0, 0.5F);
    if (heads(draws)) {
        sfx->phaser_offset = from(draws, -0.3F, 0.9F);
        sfx->phaser_ramp = from(draws, 0, -0.3F);
    }
    sfx->punch = from(draws, 0.2F, 0.6F);
    maybe_vibrato(sfx, draws);
    if (one_in(draws, 3)) {
        sfx->arp_speed = from(draws, 0.6F, 0.3F);
        sfx->arp_mod = from(draws, 0.8F, -1.6F);
    }
}

static void powerup(ear_sfx *sfx, ear_xorshift *draws) {
    if (heads(draws))
        sfx->wave = EAR_SFX_WAVE_SAW;
    else
        sfx->duty = from(draws, 0, 0.6F);
    bool repeats = heads(draws);
    sfx->base_freq = from(draws, 0.2F, 0.3F);
    sfx->freq_ramp = repeats ? from(draws, 0.1F, 0.4F) : from(draws, 0.05F, 0.2F);
    if (repeats)
        sfx->repeat_speed = from(draws, 0.4F, 0.4F);
    else
        maybe_vibrato(sfx, draws);
    sfx->sustain = from(draws, 0, 0.4F);
    sfx->decay = from(draws, 0.1F, 0.4F);
}

static void hit(ear_sfx *sfx, ear_xorshift *draws) {
    static const ear_sfx_wave waves[] = {EAR_SFX_WAVE_SQUARE, EAR_SFX_WAVE_SAW, EAR_SFX_WAVE_NOISE};
    sfx->wave = waves[pick(draws, 3)];
    if (sfx->wave == EAR_SFX_WAVE_SQUARE)
        sfx->duty = from(draws, 0, 0.6F);
    sfx->base_freq = from(draws, 0.2F, 0.6F);
    sfx->freq_ramp = from(draws, -0.3F, -0.4F);
    sfx->sustain = from(draws, 0, 0.1F);
    sfx->decay = from(draws, 0.1F, 0.2F);
    maybe_high_pass(sfx, draws);
}

static void jump(ear_sfx *sfx, ear_xorshift *draws) {
    sfx->duty = from(draws, 0, 0.6F);
    sfx->base_freq = from(draws, 0.3F, 0.3F);
    sfx->freq_ramp = from(draws, 0.1F, 0.2F);
    sfx->sustain = from(draws, 0.1F, 0.3F);
    sfx->decay = from(draws, 0.1F, 0.2F);
    maybe_high_pass(sfx, draws);
    if (heads(draws))
        sfx->lpf_freq = from(draws, 1, -0.6F);
}

static void blip(ear_sfx *sfx, ear_xorshift *draws) {
    sfx->wave = (ear_sfx_wave)pick(draws, 2);
    if (sfx->wave == EAR_SFX_WAVE_SQUARE)
        sfx->duty = from(draws, 0, 0.6F);
    sfx->base_freq = from(draws, 0.2F, 0.4F);
    sfx->sustain = from(draws, 0.1F, 0.1F);
    sfx->decay = from(draws, 0, 0.2F);
    sfx->hpf_freq = 0.1F;
}

// Clamped, and to four decimals, so that it reads well as text.
static void set_tidily(ear_sfx *sfx, size_t weight, float value) {
    ear_sfx_set(sfx, weight, roundf(value * 10000) / 10000, EAR_NOWHERE, &(ear_report){0});
}

ear_sfx ear_sfx_of_family(ear_sfx_family family, uint32_t seed) {
    static void (*const recipes[EAR_SFX_FAMILIES])(ear_sfx *, ear_xorshift *) = {
        coin, laser, explosion, powerup, hit, jump, blip};
    ear_sfx sfx = ear_sfx_initial();
    sfx.seed = seed;
    ear_xorshift draws = ear_xorshift_start(seed);
    recipes[family](&sfx, &draws);
    for (size_t weight = 0; weight < EAR_WEIGHTS; weight++)
        set_tidily(&sfx, weight, ear_sfx_get(&sfx, weight));
    return sfx;
}

static bool is_volume(size_t weight) {
    return weight == EAR_WEIGHT_SOUND_VOLUME || weight == EAR_WEIGHT_MASTER_VOLUME;
}

void ear_sfx_nudge(ear_sfx *sfx, uint64_t seed) {
    ear_random random = ear_random_start(seed, 0, 0);
    for (size_t weight = 0; weight < EAR_WEIGHTS; weight++)
        if (!is_volume(weight) && weight != EAR_WEIGHT_FREQ_LIMIT && ear_random_below(&random, 2))
            set_tidily(sfx, weight,
                       ear_sfx_get(sfx, weight) + (float)ear_random_between(&random, -0.05, 0.05));
}

// A uniform draw from `low` to 1, raised to a power: the higher, the likelier it is to be small.
static float skewed(ear_random *random, double low, int power) {
    double drawn = ear_random_between(random, low, 1), product = 1;
    while (power-- > 0)
        product *= drawn;
    return (float)product;
}

static void draw_weights(float drawn[EAR_WEIGHTS], ear_random *random) {
    static const uint8_t powers[EAR_WEIGHTS] = {
        [EAR_WEIGHT_DUTY] = 1,          [EAR_WEIGHT_VIBRATO_SPEED] = 1,
        [EAR_WEIGHT_VIBRATO_DELAY] = 1, [EAR_WEIGHT_DECAY] = 1,
        [EAR_WEIGHT_LPF_RESONANCE] = 1, [EAR_WEIGHT_REPEAT_SPEED] = 1,
        [EAR_WEIGHT_ARP_SPEED] = 1,     [EAR_WEIGHT_ARP_MOD] = 1,
        [EAR_WEIGHT_SUSTAIN] = 2,       [EAR_WEIGHT_FREQ_DELTA_RAMP] = 3,
        [EAR_WEIGHT_DUTY_RAMP] = 3,     [EAR_WEIGHT_VIBRATO_STRENGTH] = 3,
        [EAR_WEIGHT_ATTACK] = 3,        [EAR_WEIGHT_LPF_RAMP] = 3,
        [EAR_WEIGHT_PHASER_OFFSET] = 3, [EAR_WEIGHT_PHASER_RAMP] = 3,
        [EAR_WEIGHT_FREQ_RAMP] = 5,     [EAR_WEIGHT_HPF_RAMP] = 5};
    for (size_t weight = 0; weight < EAR_WEIGHTS; weight++)
        drawn[weight] = powers[weight] ? skewed(random, -1, powers[weight]) : 0;
    drawn[EAR_WEIGHT_BASE_FREQ] =
        ear_random_below(random, 2) ? skewed(random, -1, 2) : skewed(random, -1, 3) + 0.5F;
    drawn[EAR_WEIGHT_PUNCH] = 0.64F * skewed(random, 0, 2);
    drawn[EAR_WEIGHT_LPF_FREQ] = 1 - skewed(random, 0, 3);
    drawn[EAR_WEIGHT_HPF_FREQ] = skewed(random, 0, 5);
}

// Turns back what would sweep out of hearing, and lengthens a mere click.
static void keep_audible(float drawn[EAR_WEIGHTS], ear_random *random) {
    float pitch = drawn[EAR_WEIGHT_BASE_FREQ], slide = drawn[EAR_WEIGHT_FREQ_RAMP];
    if ((slide > 0.2F && pitch > 0.7F) || (slide < -0.05F && pitch < 0.2F))
        drawn[EAR_WEIGHT_FREQ_RAMP] = -slide;
    if (drawn[EAR_WEIGHT_LPF_RAMP] < -0.05F && drawn[EAR_WEIGHT_LPF_FREQ] < 0.1F)
        drawn[EAR_WEIGHT_LPF_RAMP] *= -1;
    if (drawn[EAR_WEIGHT_ATTACK] + drawn[EAR_WEIGHT_SUSTAIN] + drawn[EAR_WEIGHT_DECAY] < 0.2F) {
        drawn[EAR_WEIGHT_SUSTAIN] += (float)ear_random_between(random, 0.2, 0.5);
        drawn[EAR_WEIGHT_DECAY] += (float)ear_random_between(random, 0.2, 0.5);
    }
}

void ear_sfx_scramble(ear_sfx *sfx, uint64_t seed) {
    ear_random random = ear_random_start(seed, 1, 0);
    float drawn[EAR_WEIGHTS];
    draw_weights(drawn, &random);
    keep_audible(drawn, &random);
    for (size_t weight = 0; weight < EAR_WEIGHTS; weight++)
        if (!is_volume(weight))
            set_tidily(sfx, weight, drawn[weight]);
}
