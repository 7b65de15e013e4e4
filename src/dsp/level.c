#include "dsp/level.h"

#include "base/maths.h"

#define NEAR_SILENCE 1.01e-4 // -80 dB

void ear_level_to(ear_level *level, float target, uint32_t frames) {
    if (frames == 0) {
        *level = ear_level_at(target);
    } else if (target != level->target) {
        bool in_decibels = EAR_MIN(level->value, target) > NEAR_SILENCE;
        level->factor = in_decibels ? ear_exp2(ear_log2(target / level->value) / frames) : 1;
        level->slope = in_decibels ? 0 : (target - level->value) / frames;
        level->target = target;
        level->frames_left = frames;
    }
}

void ear_level_draw(ear_level *level, float *curve, uint32_t frames) {
    uint32_t moving = EAR_MIN(frames, level->frames_left);
    for (uint32_t i = 0; i < moving; i++) {
        curve[i] *= (float)level->value;
        level->value = level->value * level->factor + level->slope;
    }
    level->frames_left -= moving;
    if (level->frames_left == 0)
        level->value = level->target;
    for (uint32_t i = moving; i < frames; i++)
        curve[i] *= level->target;
}
