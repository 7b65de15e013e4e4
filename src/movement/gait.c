#include "movement/gait.h"

#include "base/maths.h"
#include "base/vector.h"
#include "model/settings.h"

#include <math.h>

#define SETTING(name) settings[EAR_SETTING_##name]

// Hardness and a command's speed are floats, so 11 m/s on stone would miss 9.9 by a rounding.
#define ROUNDING 1e-6

#define SOFTEST_BLOW 0.35  // the share of its gain that a thing keeps against pure softness
#define REFERENCE_MASS 2.0 // kg that sound at their own pitch

// Where the ends meet or are swapped, it is a step at `low`.
static double ramp(double speed, double low, double full) {
    if (speed <= low || speed >= full)
        return speed > low ? 1 : 0;
    return (speed - low) / (full - low);
}

static double between(double from, double to, double share) {
    return from + (to - from) * share;
}

static double ground_speed(const ear_gait *gait) {
    ear_vector level = {gait->velocity.x, 0, gait->velocity.z};
    return gait->state == EAR_MOVER_GROUND ? ear_vector_length(level) : 0;
}

ear_footing ear_footing_of(ear_surface_kind kind) {
    return (ear_footing){kind, ear_material_preset(kind).hardness};
}

void ear_gait_set(ear_gait *gait, ear_vector velocity, ear_mover_state state) {
    gait->velocity = velocity;
    gait->state = state;
    if (state != EAR_MOVER_GROUND)
        gait->fall_speed = EAR_MAX(-velocity.y, 0);
}

bool ear_gait_advance(ear_gait *gait, const double *settings, double seconds) {
    if (seconds <= 0)
        return false;
    if (gait->state == EAR_MOVER_GROUND)
        gait->fall_speed = 0;
    gait->recovering = gait->state == EAR_MOVER_AIR ? 0 : gait->recovering + seconds;
    if (gait->state != EAR_MOVER_AIR && gait->recovering >= SETTING(PAIN_RECOVERY))
        gait->is_hurt = false;
    double distance = SETTING(STEP_DISTANCE), travelled = ground_speed(gait) * seconds;
    gait->stride += travelled;
    if (travelled == 0 || gait->stride < distance)
        return false;
    gait->stride = fmod(gait->stride, distance);
    return true;
}

double ear_gait_next_step(const ear_gait *gait, const double *settings) {
    double speed = ground_speed(gait);
    return speed > 0 ? EAR_MAX(SETTING(STEP_DISTANCE) - gait->stride, 0) / speed : INFINITY;
}

ear_footfall ear_gait_step(const ear_gait *gait, const double *settings) {
    double speed = ground_speed(gait);
    double share = ramp(speed, SETTING(STEP_MIN_SPEED), SETTING(STEP_FULL_SPEED));
    return (ear_footfall){between(SETTING(STEP_MIN_GAIN), SETTING(STEP_GAIN), share), 1, speed,
                          SETTING(STEP_MIN_SPEED)};
}

ear_footfall ear_gait_jump(ear_gait *gait, const double *settings) {
    gait->is_hurt = false;
    gait->stride = 0;
    return (ear_footfall){SETTING(JUMP_GAIN), SETTING(JUMP_PITCH), ground_speed(gait), 0};
}

ear_landing ear_gait_land(ear_gait *gait, const double *settings, double speed,
                          ear_footing footing) {
    double share = ramp(speed, SETTING(LAND_MIN_SPEED), SETTING(LAND_FULL_SPEED));
    ear_landing landing = {.thud = {between(SETTING(LAND_MIN_GAIN), SETTING(LAND_GAIN), share),
                                    between(SETTING(LAND_MIN_PITCH), SETTING(LAND_PITCH), share),
                                    speed, SETTING(LAND_MIN_SPEED)},
                           .severity = speed * footing.hardness / SETTING(PAIN_THRESHOLD)};
    // One too soft to hear is a bump in the floor, which must not keep the next step away.
    if (speed >= landing.thud.threshold)
        gait->stride = 0;
    if (landing.severity < 1 - ROUNDING)
        return landing;
    landing.severity = EAR_MAX(landing.severity, 1);
    landing.grunt = (ear_footfall){SETTING(PAIN_GAIN), 1, speed, speed / landing.severity};
    landing.hurts = !gait->is_hurt;
    gait->is_hurt = true;
    gait->recovering = 0;
    return landing;
}

ear_rush ear_gait_rush(const ear_gait *gait, const double *settings) {
    static const struct {
        ear_setting_id low, full, gain;
    } curves[] = {
        [EAR_MOVER_GROUND] = {EAR_SETTING_SCRAPE_MIN_SPEED, EAR_SETTING_SCRAPE_FULL_SPEED,
                              EAR_SETTING_SCRAPE_GAIN},
        [EAR_MOVER_AIR] = {EAR_SETTING_FALL_MIN_SPEED, EAR_SETTING_FALL_FULL_SPEED,
                           EAR_SETTING_FALL_GAIN},
        [EAR_MOVER_FLY] = {EAR_SETTING_FLIGHT_MIN_SPEED, EAR_SETTING_FLIGHT_FULL_SPEED,
                           EAR_SETTING_FLIGHT_GAIN},
    };
    bool scrapes = gait->state == EAR_MOVER_GROUND;
    ear_rush rush = {.speed = scrapes ? ground_speed(gait) : ear_vector_length(gait->velocity)};
    rush.ramp =
        ramp(rush.speed, settings[curves[gait->state].low], settings[curves[gait->state].full]);
    rush.gain = rush.ramp * settings[curves[gait->state].gain];
    rush.pitch = scrapes ? between(SETTING(SCRAPE_MIN_PITCH), SETTING(SCRAPE_PITCH), rush.ramp) : 1;
    return rush;
}

// A thing rings in proportion to the speed of the blow, and more against what is hard. Its modes
// fall as the cube root of its mass; half of that, in octaves, keeps a recording recognisable.
ear_footfall ear_impact_on(const double *settings, double speed, ear_surface_kind own,
                           ear_surface_kind other, double mass) {
    double gain = SETTING(IMPACT_GAIN) * EAR_MIN(speed / SETTING(IMPACT_FULL_SPEED), 1);
    if (own != other)
        gain *= EAR_SQRT_HALF * between(SOFTEST_BLOW, 1, ear_footing_of(other).hardness);
    double octaves = mass > 0 ? ear_log2(REFERENCE_MASS / mass) / 6 : 0;
    return (ear_footfall){gain, ear_exp2(EAR_CLAMP(octaves, -1, 1)), speed,
                          SETTING(IMPACT_MIN_SPEED)};
}
