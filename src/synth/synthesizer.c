// Lengths and periods are truncated to whole numbers, so one different rounding shifts all that
// follows it. Each formula therefore keeps the precision that sfxr has: where a float is widened
// or a double narrowed here, that is the definition, and not an accident.
#include "synth/synthesizer.h"

#include "base/cpu.h"
#include "base/maths.h"
#include "base/memory.h"
#include "synth/xorshift.h"

#include <math.h>

enum {
    TICKS = 8, // to a sample
    NOISE_VALUES = 32,
    PHASER_TICKS = 1024,
    SHORTEST_PERIOD = 8,
    LONGEST_PERIOD = 1 << 24, // out of reach of any weights that are in range
    NEVER = 0,
};

// The slide, the arpeggio and the duty, which start over at each repeat.
typedef struct pitch {
    double first_period, longest_period, first_slide, slide_step, jump; // periods are in ticks
    uint32_t jump_at, repeat_every;                                     // samples, or NEVER
    float first_duty, duty_step, vibrato_step;

    double period, slide;
    uint32_t in_run; // samples since it started over, this one included
    bool has_jumped, has_hit_limit;
    float duty, vibrato_angle;
    uint32_t whole_period;
} pitch;

typedef struct tone {
    float low_coefficient, low_growth, low_damping, low_position, low_velocity;
    float high_leak, high_growth, high_output;
    float phaser_position, phaser_step;
    uint32_t phase, tick;
    ear_xorshift random;
    float noise[NOISE_VALUES];
    float past[PHASER_TICKS];
} tone;

typedef struct voice {
    ear_sfx sfx;
    uint32_t attack, sustain, decay; // samples
    uint32_t sample;                 // the number of the last, from 1
    pitch pitch;
    tone tone;
} voice;

static double square(double x) {
    return x * x;
}

static double sine(double radians) {
    return ear_sin_turns(radians * (0.5 / EAR_PI));
}

static uint32_t stage_samples(float weight) {
    return (uint32_t)(weight * weight * 100000.0F);
}

static uint32_t timer_samples(float speed) {
    return (uint32_t)(20000 * square(1.0F - speed) + 32);
}

static double period_of(float weight) {
    return 100 / ((double)(weight * weight) + 0.001);
}

static pitch pitch_of(const ear_sfx *sfx) {
    return (pitch){
        .first_period = period_of(sfx->base_freq),
        .longest_period = period_of(sfx->freq_limit),
        .first_slide = 1 - square(sfx->freq_ramp) * sfx->freq_ramp * 0.01,
        .slide_step = -square(sfx->freq_delta_ramp) * sfx->freq_delta_ramp * 0.000001,
        .jump = 1 + square(sfx->arp_mod) * (sfx->arp_mod >= 0 ? -0.9 : 10),
        .jump_at = sfx->arp_speed == 1 ? NEVER : timer_samples(sfx->arp_speed),
        .repeat_every = sfx->repeat_speed == 0 ? NEVER : timer_samples(sfx->repeat_speed),
        .first_duty = 0.5F - 0.5F * sfx->duty,
        .duty_step = -0.00005F * sfx->duty_ramp,
        .vibrato_step = (float)(square(sfx->vibrato_speed) * 0.01F),
    };
}

static void draw_noise(tone *self) {
    for (size_t i = 0; i < NOISE_VALUES; i++)
        self->noise[i] = 2 * ear_xorshift_draw(&self->random) - 1;
}

static void begin(voice *self, const ear_sfx *sfx) {
    float coefficient = (float)(square(sfx->lpf_freq) * sfx->lpf_freq * 0.1F);
    float damping = (float)(5 / (1 + 20 * square(sfx->lpf_resonance)) * (0.01F + coefficient));
    *self = (voice){
        .sfx = *sfx,
        .attack = stage_samples(sfx->attack),
        .sustain = stage_samples(sfx->sustain),
        .decay = stage_samples(sfx->decay),
        .pitch = pitch_of(sfx),
        .tone = {.low_coefficient = coefficient,
                 .low_growth = 1 + sfx->lpf_ramp * 0.0001F,
                 .low_damping = EAR_MIN(damping, 0.8F),
                 .high_leak = (float)(square(sfx->hpf_freq) * 0.1F),
                 .high_growth = 1 + sfx->hpf_ramp * 0.0003F,
                 .phaser_position =
                     (float)(1020.0 * sfx->phaser_offset * fabsf(sfx->phaser_offset)),
                 .phaser_step = sfx->phaser_ramp * fabsf(sfx->phaser_ramp),
                 .random = ear_xorshift_start(sfx->seed)},
    };
    draw_noise(&self->tone);
}

static uint32_t most_samples(const voice *self) {
    return EAR_MIN(self->attack + self->sustain + self->decay + 3, EAR_SFX_FRAMES_MAX);
}

static bool is_time_to_jump(const voice *self) {
    const pitch *now = &self->pitch;
    if (now->jump_at == NEVER || now->has_jumped)
        return false;
    return self->sfx.dialect == EAR_SFX_DIALECT_JSFXR ? self->sample > now->jump_at
                                                      : now->in_run == now->jump_at;
}

static void step_slide(voice *self) {
    pitch *now = &self->pitch;
    if (self->sample == 1 ||
        (now->repeat_every != NEVER && self->sample % now->repeat_every == 0)) {
        now->period = now->first_period;
        now->slide = now->first_slide;
        now->duty = now->first_duty;
        now->in_run = 0;
        now->has_jumped = false;
    }
    now->in_run++;
    if (is_time_to_jump(self)) {
        now->period *= now->jump;
        now->has_jumped = true;
    }
    now->slide += now->slide_step;
    now->period *= now->slide;
    now->has_hit_limit = now->period > now->longest_period && self->sfx.freq_limit > 0;
    now->period = EAR_MIN(now->period, now->longest_period);
    now->duty = EAR_CLAMP(now->duty + now->duty_step, 0.0F, 0.5F);
}

static void step_vibrato(pitch *now, float strength) {
    double period = now->period;
    if (strength > 0) {
        now->vibrato_angle += now->vibrato_step;
        period *= 1 + sine(now->vibrato_angle) * (strength * 0.5);
    }
    now->whole_period = (uint32_t)(float)EAR_CLAMP(period, SHORTEST_PERIOD, LONGEST_PERIOD);
}

static float envelope(const voice *self) {
    uint32_t at = self->sample;
    if (at <= self->attack)
        return (float)at / (float)self->attack;
    at -= self->attack + 1;
    if (at <= self->sustain)
        return self->sustain
                   ? (float)(1 + 2.0 * (1 - (float)at / (float)self->sustain) * self->sfx.punch)
                   : 0;
    at -= self->sustain + 1;
    return at < self->decay ? 1 - (float)at / (float)self->decay : 0;
}

static float shape_at(const voice *self, uint32_t phase) {
    float duty = self->pitch.duty;
    float x = (float)phase / (float)self->pitch.whole_period;
    switch (self->sfx.wave) {
    case EAR_SFX_WAVE_SQUARE:
        return x < duty ? 0.5F : -0.5F;
    case EAR_SFX_WAVE_SAW:
        if (self->sfx.dialect != EAR_SFX_DIALECT_JSFXR)
            return 1 - 2 * x;
        return x < duty ? -1 + 2 * x / duty : 1 - 2 * (x - duty) / (1 - duty);
    case EAR_SFX_WAVE_SINE:
        return (float)sine(2 * x * (float)EAR_PI);
    case EAR_SFX_WAVE_TRIANGLE:
        return x < 0.5F ? 4 * x - 1 : 3 - 4 * x;
    case EAR_SFX_WAVE_NOISE:
        break;
    }
    return self->tone.noise[phase * NOISE_VALUES / self->pitch.whole_period];
}

static void oscillate(voice *self, float ticks[TICKS]) {
    uint32_t phase = self->tone.phase;
    for (size_t i = 0; i < TICKS; i++) {
        if (++phase >= self->pitch.whole_period) {
            phase %= self->pitch.whole_period;
            if (self->sfx.wave == EAR_SFX_WAVE_NOISE)
                draw_noise(&self->tone);
        }
        ticks[i] = shape_at(self, phase);
    }
    self->tone.phase = phase;
}

static void low_pass(tone *self, float ticks[TICKS]) {
    float coefficient = self->low_coefficient, position = self->low_position,
          velocity = self->low_velocity;
    for (size_t i = 0; i < TICKS; i++) {
        coefficient = EAR_CLAMP(coefficient * self->low_growth, 0.0F, 0.1F);
        velocity += (ticks[i] - position) * coefficient;
        velocity -= velocity * self->low_damping;
        ticks[i] = position += velocity;
    }
    self->low_coefficient = coefficient;
    self->low_velocity = velocity;
}

// The high-pass and the phaser, which with no delay doubles the signal. Returns the ticks' mean.
static float finish_ticks(tone *self, const float ticks[TICKS], float level) {
    float leak = self->high_leak = EAR_CLAMP(self->high_leak * self->high_growth, 0.00001F, 0.1F);
    self->phaser_position += self->phaser_step;
    uint32_t delay = (uint32_t)EAR_MIN(fabsf(self->phaser_position), PHASER_TICKS - 1.0F);
    float last = self->low_position, output = self->high_output, sum = 0;
    for (size_t i = 0; i < TICKS; i++, self->tick++) {
        output += ticks[i] - last;
        output -= output * leak;
        last = ticks[i];
        self->past[self->tick % PHASER_TICKS] = output;
        sum += (output + self->past[(self->tick - delay) % PHASER_TICKS]) * level;
    }
    self->low_position = last;
    self->high_output = output;
    return sum / TICKS;
}

static bool has_ended(const voice *self) {
    return self->sample == most_samples(self) || self->pitch.has_hit_limit;
}

static float next_sample(voice *self) {
    float ticks[TICKS];
    self->sample++;
    step_slide(self);
    step_vibrato(&self->pitch, self->sfx.vibrato_strength);
    oscillate(self, ticks);
    if (self->sfx.lpf_freq != 1)
        low_pass(&self->tone, ticks);
    float mean = finish_ticks(&self->tone, ticks, envelope(self));
    float sample = mean * 0.2F * (2 * self->sfx.sound_volume) * self->sfx.master_volume;
    return EAR_CLAMP(sample, -1.0F, 1.0F);
}

// Only the pitch can end it early.
static uint32_t skip_to_end(voice *self) {
    while (self->sfx.freq_limit > 0 && !has_ended(self)) {
        self->sample++;
        step_slide(self);
    }
    return has_ended(self) ? self->sample : most_samples(self);
}

float *ear_sfx_synthesize(const ear_allocator *allocator, const ear_sfx *sfx, uint32_t *frames) {
    uint64_t host_mode = ear_float_mode_enter();
    voice self;
    begin(&self, sfx);
    float *samples = ear_alloc(allocator, most_samples(&self), sizeof *samples);
    for (float *out = samples; out && !has_ended(&self);)
        *out++ = next_sample(&self);
    *frames = self.sample;
    ear_float_mode_leave(host_mode);
    return samples;
}

uint32_t ear_sfx_export(const ear_sfx *sfx, int16_t *samples, uint32_t capacity) {
    uint64_t host_mode = ear_float_mode_enter();
    voice self;
    begin(&self, sfx);
    for (uint32_t i = 0; i < capacity && !has_ended(&self); i++)
        samples[i] = (int16_t)(next_sample(&self) * EAR_SFX_EXPORT_SCALE);
    uint32_t frames = skip_to_end(&self);
    ear_float_mode_leave(host_mode);
    return frames;
}
