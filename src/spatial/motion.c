#include "spatial/motion.h"

#include "base/maths.h"

ear_motion ear_motion_at_rest(ear_vector position, ear_orientation orientation) {
    return (ear_motion){.to = position, .turn_from = orientation, .turn_to = orientation};
}

static double share_gone(int64_t start, uint32_t frames, int64_t frame) {
    if (frame - start >= frames)
        return 1;
    return frame <= start ? 0 : (double)(frame - start) / frames;
}

ear_orientation ear_motion_orientation(const ear_motion *motion, int64_t frame) {
    double share = share_gone(motion->turn_start, motion->turn_frames, frame);
    return share == 1 ? motion->turn_to
                      : ear_orientation_blend(motion->turn_from, motion->turn_to, share);
}

float ear_motion_blocked(const ear_motion *motion, int64_t frame) {
    if (motion->blocked_from == motion->blocked_to)
        return motion->blocked_to;
    double share = share_gone(motion->blocked_start, motion->blocked_frames, frame);
    return (float)(motion->blocked_from * (1 - share) + motion->blocked_to * share);
}

void ear_motion_travel(ear_motion *motion, ear_vector to, int64_t frame, uint32_t frames) {
    ear_kinematics now = ear_motion_at(motion, frame);
    motion->to = to;
    motion->travel = ear_vector_subtract(to, now.position);
    motion->earlier = now.velocity;
    motion->start = frame;
    motion->frames = motion->coast_frames = frames;
    motion->eases = false;
    motion->velocity =
        ear_vector_scale(motion->travel, frames ? (double)EAR_SAMPLE_RATE / frames : 0);
    if (ear_vector_dot(motion->velocity, motion->velocity) >=
        EAR_SPEED_OF_SOUND * EAR_SPEED_OF_SOUND)
        motion->velocity = (ear_vector){0};
}

void ear_motion_set_velocity(ear_motion *motion, ear_vector velocity, uint32_t coast_frames) {
    motion->velocity = velocity;
    motion->coast_frames = coast_frames;
    motion->eases = true;
}

void ear_motion_turn(ear_motion *motion, ear_orientation to, int64_t frame, uint32_t frames) {
    motion->turn_from = ear_motion_orientation(motion, frame);
    motion->turn_to = to;
    motion->turn_start = frame;
    motion->turn_frames = frames;
}

void ear_motion_block(ear_motion *motion, float share, int64_t frame, uint32_t frames) {
    motion->blocked_from = ear_motion_blocked(motion, frame);
    motion->blocked_to = share;
    motion->blocked_start = frame;
    motion->blocked_frames = frames;
}
