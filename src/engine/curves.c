// Curves: from parameters to a part's gain, pitch and filters.
#include "engine/state.h"

#include <string.h>

// While a parameter moves, each block's order aims this far ahead, so that the next overlaps it.
enum {
    STEP_FRAMES = 2 * EAR_BLOCK
};

bool ear_curve_drives(const ear_play_record *play, const ear_node *owner, const ear_curve *curve,
                      uint32_t leaf) {
    if (owner->is_scatter || curve->layer == 0)
        return !owner->is_scatter;
    const ear_sound *sound = &owner->sound->sound;
    EAR_EACH_ANCESTOR (node, play, leaf) {
        if (ear_node_at(play, node->parent) != owner || node->link == EAR_NONE)
            continue;
        uint32_t layer = 0;
        for (size_t i = 0; i <= node->link && i < sound->links.count; i++)
            layer += sound->links.items[i].role == EAR_LINK_LAYER;
        return layer == curve->layer;
    }
    return false;
}

double ear_curve_gain(const ear_curve *curve, double value) {
    if (curve->target == EAR_CURVE_FADE)
        return ear_sin_turns(value / 4);
    return curve->target == EAR_CURVE_GAIN_DB ? ear_db_to_gain(value) : 1;
}

static void combine(ear_drive *drive, const ear_curve *curve, double value) {
    drive->gain = (float)EAR_MIN(drive->gain * ear_curve_gain(curve, value), 1e6);
    if (drive->gain < 1e-10F)
        drive->gain = 0;
    if (curve->target == EAR_CURVE_PITCH)
        drive->pitch = (float)EAR_CLAMP(drive->pitch * value, 1e-3, 1e3);
    else if (curve->target == EAR_CURVE_LOWPASS)
        drive->lowpass = EAR_MIN(drive->lowpass, (float)value);
    else if (curve->target == EAR_CURVE_HIGHPASS)
        drive->highpass = EAR_MAX(drive->highpass, (float)value);
}

ear_drive ear_part_drive_at(const ear_engine *engine, ear_part *part, int64_t frame) {
    const ear_play_record *play = &engine->plays.items[part->play];
    ear_drive drive = {1, part->pitch * ear_glide_value(&play->pitch, frame), EAR_LOWPASS_OPEN,
                       EAR_HIGHPASS_OPEN};
    EAR_EACH_ANCESTOR (node, play, part->node) {
        const ear_sound *sound = &node->sound->sound;
        for (size_t i = 0; i < sound->curves.count; i++) {
            const ear_curve *curve = &sound->curves.items[i];
            if (!ear_curve_drives(play, node, curve, part->node))
                continue;
            float input =
                ear_node_parameter(engine, play, part->node, curve->parameter, frame).number;
            combine(&drive, curve, ear_curve_at(curve, input));
            part->hears_distance |= strcmp(curve->parameter, EAR_DISTANCE_PARAMETER) == 0;
            part->hears_enclosure |= strcmp(curve->parameter, EAR_ENCLOSURE_PARAMETER) == 0;
            part->driven = true;
            part->pitch_driven |= curve->target == EAR_CURVE_PITCH;
        }
    }
    drive.pitch = EAR_CLAMP(drive.pitch, (float)EAR_PITCH_MIN, (float)EAR_PITCH_MAX);
    return drive;
}

void ear_part_drive(ear_engine *engine, ear_part *part, ear_timing timing) {
    ear_drive drive = ear_part_drive_at(engine, part, timing.frame + timing.ramp_frames);
    if (drive.gain != part->drive.gain)
        ear_order_part(engine, part, EAR_OP_CURVE_GAIN, drive.gain, timing);
    if (drive.pitch != part->drive.pitch && part->pitch_driven)
        ear_order_part(engine, part, EAR_OP_PITCH, drive.pitch, timing);
    if (drive.lowpass != part->drive.lowpass)
        ear_order_part(engine, part, EAR_OP_LOWPASS, drive.lowpass, timing);
    if (drive.highpass != part->drive.highpass)
        ear_order_part(engine, part, EAR_OP_HIGHPASS, drive.highpass, timing);
    part->drive = drive;
}

void ear_play_drive(ear_engine *engine, ear_play_record *play, int64_t frame, int64_t until) {
    ear_timing timing = ear_timing_of(engine, EAR_MAX(frame, play->last_order), -1);
    if (until > timing.frame + timing.ramp_frames)
        timing.ramp_frames = (uint32_t)EAR_MIN(until - timing.frame, STEP_FRAMES);
    EAR_EACH_PART (part, engine, play) {
        if (part->driven)
            ear_part_drive(engine, part, ear_play_in_order(play, timing));
    }
}
