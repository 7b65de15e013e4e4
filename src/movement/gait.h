// What a character's motion should sound like. It plays nothing, and knows no engine.
// `settings` are by ear_setting_id; speeds are in metres a second, with Y up.
#ifndef EAR_MOVEMENT_GAIT_H
#define EAR_MOVEMENT_GAIT_H

#include "model/surface.h"

#include <earshot/movement.h>

typedef struct ear_footing {
    ear_surface_kind kind;
    float hardness;
} ear_footing;

typedef struct ear_gait {
    ear_vector velocity;
    ear_mover_state state;
    double stride;     // metres since the last footfall
    double fall_speed; // as it last was off the ground
    double recovering; // seconds out of the air since a landing hurt
    bool is_hurt;      // by this fall
} ear_gait;

// One sound that is called for. It is too slow to be heard if its speed is under its threshold.
typedef struct ear_footfall {
    double gain, pitch;
    double speed, threshold;
} ear_footfall;

typedef struct ear_landing {
    ear_footfall thud, grunt;
    double severity;
    bool hurts;
} ear_landing;

// The wind off the ground, or the scrape on it.
typedef struct ear_rush {
    double speed;
    double ramp; // 0 to 1
    double gain, pitch;
} ear_rush;

ear_footing ear_footing_of(ear_surface_kind kind);

void ear_gait_set(ear_gait *gait, ear_vector velocity, ear_mover_state state);

// Lets time pass. True if that completes a stride; a long time still counts as one.
bool ear_gait_advance(ear_gait *gait, const double *settings, double seconds);

// Seconds until it would, at this pace; or infinity.
double ear_gait_next_step(const ear_gait *gait, const double *settings);

ear_footfall ear_gait_step(const ear_gait *gait, const double *settings);
ear_footfall ear_gait_jump(ear_gait *gait, const double *settings);
ear_landing ear_gait_land(ear_gait *gait, const double *settings, double speed,
                          ear_footing footing);
ear_rush ear_gait_rush(const ear_gait *gait, const double *settings);

// The sound of one of the two things that meet. A mass of 0 kg is unknown.
ear_footfall ear_impact_on(const double *settings, double speed, ear_surface_kind own,
                           ear_surface_kind other, double mass);

#endif
