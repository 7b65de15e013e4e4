#include "synth/foley_layers.h"

#include "synth/foley_signal.h"

enum {
    BLOCK = EAR_FOLEY_BLOCK,
    LANES = 8, // modes that run side by side
};

// How hard a layer is driven, block by block.
typedef struct force {
    const ear_foley_gesture *gesture;
    double held, value;
    double fall, rise;
    uint32_t next_contact;
} force;

static force force_start(const ear_foley_layer *layer, const ear_foley_gesture *gesture) {
    return (force){
        .gesture = gesture,
        .fall = ear_foley_decay(layer->decay_ms * gesture->linger / BLOCK),
        .rise = layer->attack_ms > 0 ? 1 - ear_foley_decay(layer->attack_ms / BLOCK) : 1,
    };
}

static double force_next(force *f, uint32_t frame) {
    const ear_foley_gesture *gesture = f->gesture;
    if (gesture->contact_count == 0) {
        // The slow part is slight, since a swell would give away the loop's period.
        double phase = (double)frame / gesture->frames;
        return 1 + 0.1 * ear_foley_drift(gesture->body, 13, phase) +
               0.3 * ear_foley_drift(gesture->body + 1, 53, phase);
    }
    f->held = ear_foley_cut(f->held * f->fall);
    while (f->next_contact < gesture->contact_count &&
           gesture->contacts[f->next_contact].frame <= frame)
        f->held += gesture->contacts[f->next_contact++].force;
    f->value = ear_foley_cut(f->value + (f->held - f->value) * f->rise);
    return f->value;
}

// Frames to the next of some events that come at random, `rate` times a second.
static double wait_for_event(ear_random *random, double rate) {
    return -0.6931471805599453 * ear_log2(ear_random_between(random, 1e-6, 1)) * EAR_SAMPLE_RATE /
           rate;
}

// Either sign; small ones are common and large ones rare, as when anything crumbles.
static double event_size(ear_random *random) {
    double x = ear_random_between(random, -1, 1);
    return x / (1.15 - fabs(x));
}

// Half sines. The gentler the contact the longer it lasts, and so the duller it is.
static void add_pulses(const ear_foley_gesture *gesture, double hertz, double size,
                       float *samples) {
    for (uint32_t c = 0; c < gesture->contact_count; c++) {
        const ear_foley_contact *contact = &gesture->contacts[c];
        uint32_t width = 1 + (uint32_t)(EAR_SAMPLE_RATE / hertz * (0.9 - 0.5 * contact->sharpness));
        double height = size * contact->force * contact->sharpness / width;
        for (uint32_t i = 0; i < width && contact->frame + i < gesture->frames; i++)
            samples[contact->frame + i] += (float)(height * ear_sin_turns((i + 0.5) / width / 2));
    }
}

static void add_hiss(const ear_foley_layer *layer, double flutter_hz, ear_foley_gesture *gesture,
                     float *samples) {
    force f = force_start(layer, gesture);
    ear_random random = gesture->random;
    uint64_t seed = ear_random_next(&random);
    uint32_t knots = 1 + (uint32_t)(flutter_hz * gesture->frames / EAR_SAMPLE_RATE);
    for (uint32_t block = 0; block < gesture->frames; block += BLOCK) {
        double gain = force_next(&f, block);
        if (gain < 1e-4)
            continue;
        gain *= 1 + 0.5 * ear_foley_drift(seed, knots, (double)block / gesture->frames);
        for (uint32_t i = block; i < block + BLOCK; i++)
            samples[i] += (float)(gain * ear_foley_noise(&random));
    }
    gesture->random = random;
}

// A damped sine from a rotating phasor, whose turn can itself turn to make it glide upwards.
static void add_ping(float *samples, uint32_t room, double size, double hertz, double cycles,
                     double glide) {
    double turns = EAR_MIN(hertz, 18000) / EAR_SAMPLE_RATE, life = cycles / turns;
    double keep = 1 - 1 / life;
    double c = keep * ear_cos_turns(turns), s = keep * ear_sin_turns(turns), re = size, im = 0;
    uint32_t frames = EAR_MIN(room, (uint32_t)(5 * life));
    double bend = 2 * EAR_PI * turns * glide / life;
    for (uint32_t i = 0; i < frames; i++) {
        samples[i] += (float)im;
        double next = re * c - im * s;
        im = re * s + im * c;
        re = next;
        if (glide > 0) {
            c -= bend * s;
            s += bend * c;
        }
    }
}

static void add_particle(const ear_foley_layer *layer, ear_foley_gesture *gesture, double size,
                         uint32_t frame, float *samples) {
    double octaves = ear_random_between(&gesture->random, 0, 1);
    octaves *= ear_log2(layer->high_hz / layer->low_hz);
    double hertz = layer->low_hz * gesture->pitch * ear_exp2(octaves);
    double cycles = layer->ring * ear_random_between(&gesture->random, 0.5, 1.3);
    uint32_t room = gesture->frames + gesture->overhang - frame;
    if (layer->source == EAR_FOLEY_BUBBLES) {
        add_ping(samples + frame, room, size, hertz, cycles, 0.15);
        return;
    }
    // A second, unrelated partial makes a click of what would be a note.
    double ratio = ear_random_between(&gesture->random, 1.15, 1.8);
    add_ping(samples + frame, room, size, hertz, cycles, 0);
    add_ping(samples + frame, room, -0.6 * size, hertz * ratio, cycles * 0.7, 0);
}

// Events grow both fewer and fainter as the force fades. A contact starts with one.
static void add_events(const ear_foley_layer *layer, ear_foley_gesture *gesture, float *samples) {
    force f = force_start(layer, gesture);
    double wait = 0, rate = layer->count;
    bool first = gesture->contact_count > 0;
    if (gesture->contact_count == 0)
        rate += EAR_MIN(2 * rate, 600); // sliding stirs up more of what is sparse
    for (uint32_t block = 0; block < gesture->frames; block += BLOCK) {
        double drive = force_next(&f, block), pace = sqrt(sqrt(drive));
        if (drive < 1e-3)
            continue;
        while (wait < BLOCK * pace) {
            uint32_t frame = block + EAR_MIN((uint32_t)(wait / pace), BLOCK - 1U);
            double size = drive * (first ? 4 : event_size(&gesture->random));
            first = false;
            if (layer->source == EAR_FOLEY_CRACKLE)
                samples[frame] += (float)size;
            else
                add_particle(layer, gesture, size, frame, samples);
            wait += wait_for_event(&gesture->random, rate);
        }
        wait -= BLOCK * pace;
    }
}

// Slips come nearly evenly, at a rate that wanders and that falls with the force.
static void add_creak(const ear_foley_layer *layer, ear_foley_gesture *gesture, float *samples) {
    force f = force_start(layer, gesture);
    uint64_t seed = ear_random_next(&gesture->random);
    uint32_t knots = 1 + gesture->frames / 1800;
    double strain = 1;
    for (uint32_t block = 0; block < gesture->frames; block += BLOCK) {
        double drive = force_next(&f, block);
        double wander = ear_foley_drift(seed, knots, (double)block / gesture->frames);
        double step = layer->count * (0.4 + 0.6 * drive) * (1 + 0.45 * wander) / EAR_SAMPLE_RATE;
        for (uint32_t i = block; i < block + BLOCK; i++) {
            strain += step;
            if (strain < 1)
                continue;
            double slip = ear_random_between(&gesture->random, 0.6, 1.4);
            strain -= slip;
            samples[i] += (float)(drive * slip * slip);
        }
    }
}

static void pass_band(const ear_foley_layer *layer, const ear_foley_gesture *gesture,
                      float *samples) {
    ear_foley_filter lower = {0}, upper = {0};
    ear_foley_filter_tune(&lower, layer->low_hz * gesture->pitch, 0.8);
    ear_foley_filter_tune(&upper, layer->high_hz * gesture->pitch, layer->ring);
    for (uint32_t block = 0; block < gesture->frames + gesture->overhang; block += BLOCK) {
        for (uint32_t i = block; i < block + BLOCK; i++) {
            double high = ear_foley_filter_run(&lower, samples[i]).high;
            samples[i] = (float)ear_foley_cut(ear_foley_filter_run(&upper, high).low);
        }
        ear_foley_filter_cut(&lower);
        ear_foley_filter_cut(&upper);
    }
}

typedef struct modes {
    float gain[LANES], a1[LANES], a2[LANES], y1[LANES], y2[LANES];
} modes;

// The body sets the pitches. Where it is struck sets how much of each is heard.
static void tune_modes(const ear_foley_layer *layer, ear_foley_gesture *gesture, modes *banks) {
    uint32_t count = (uint32_t)layer->count;
    double span = ear_log2(layer->high_hz / layer->low_hz);
    ear_random body = ear_random_start(gesture->body, count, (uint64_t)layer->low_hz);
    for (uint32_t m = 0; m < count; m++) {
        double octaves = span * (m + ear_random_between(&body, 0.05, 0.95)) / count;
        double ms = layer->ring * gesture->ring * ear_exp2(-0.45 * octaves);
        ms *= ear_foley_spread(&body, 0.5);
        double turns = layer->low_hz * gesture->pitch * ear_exp2(octaves) / EAR_SAMPLE_RATE;
        turns *= ear_foley_spread(&gesture->random, 0.03);
        double share = ear_random_between(&gesture->random, 0.3, 1);
        double sign = ear_random_below(&gesture->random, 2) ? 1 : -1, keep = ear_foley_decay(ms);
        modes *bank = &banks[m / LANES];
        bank->gain[m % LANES] = (float)(sign * share * ear_sin_turns(turns));
        bank->a1[m % LANES] = (float)(2 * keep * ear_cos_turns(turns));
        bank->a2[m % LANES] = (float)(-keep * keep);
    }
}

static void run_modes(modes *state, const float *in, float sums[BLOCK][LANES]) {
    modes bank = *state;
    for (int i = 0; i < BLOCK; i++) {
        float x = in[i];
        for (int m = 0; m < LANES; m++) {
            float y = bank.gain[m] * x + bank.a2[m] * bank.y2[m] + bank.a1[m] * bank.y1[m];
            bank.y2[m] = bank.y1[m];
            bank.y1[m] = y;
            sums[i][m] += y;
        }
    }
    for (int m = 0; m < LANES; m++)
        if (fabsf(bank.y1[m]) + fabsf(bank.y2[m]) < 1e-9F)
            bank.y1[m] = bank.y2[m] = 0;
    *state = bank;
}

static void pass_modes(const ear_foley_layer *layer, ear_foley_gesture *gesture, float *samples) {
    modes banks[EAR_FOLEY_MODES_MAX / LANES] = {0};
    tune_modes(layer, gesture, banks);
    for (uint32_t block = 0; block < gesture->frames + gesture->overhang; block += BLOCK) {
        float sums[BLOCK][LANES] = {0};
        for (uint32_t b = 0; b * LANES < (uint32_t)layer->count; b++)
            run_modes(&banks[b], samples + block, sums);
        for (uint32_t i = 0; i < BLOCK; i++) {
            const float *s = sums[i];
            samples[block + i] = ((s[0] + s[4]) + (s[1] + s[5])) + ((s[2] + s[6]) + (s[3] + s[7]));
        }
    }
}

void ear_foley_layer_render(const ear_foley_layer *layer, ear_foley_gesture *gesture,
                            float *samples) {
    switch (layer->source) {
    case EAR_FOLEY_NONE:
        break;
    case EAR_FOLEY_THUD:
        add_pulses(gesture, layer->high_hz * gesture->pitch, 1, samples);
        pass_band(layer, gesture, samples);
        break;
    case EAR_FOLEY_HISS:
        add_hiss(layer, layer->count, gesture, samples);
        pass_band(layer, gesture, samples);
        break;
    case EAR_FOLEY_CRACKLE:
        add_events(layer, gesture, samples);
        pass_band(layer, gesture, samples);
        break;
    case EAR_FOLEY_CREAK:
        add_creak(layer, gesture, samples);
        pass_band(layer, gesture, samples);
        break;
    case EAR_FOLEY_GRAINS:
    case EAR_FOLEY_BUBBLES:
        add_events(layer, gesture, samples);
        break;
    case EAR_FOLEY_MODES:
        // The blow is about as strong as the rubbing that follows it.
        add_pulses(gesture, layer->high_hz * gesture->pitch, 6 * sqrt((double)layer->decay_ms),
                   samples);
        add_hiss(layer, 150, gesture, samples);
        pass_modes(layer, gesture, samples);
        break;
    }
}
