// Spherical harmonics to the third order, as AmbiX has them: ACN order, SN3D weights.
#ifndef EAR_SPATIAL_HARMONICS_H
#define EAR_SPATIAL_HARMONICS_H

#include <earshot/core.h>

enum {
    EAR_HARMONICS = 16
};

static inline unsigned ear_harmonic_order(unsigned harmonic) {
    return (unsigned)((harmonic >= 1) + (harmonic >= 4) + (harmonic >= 9));
}

// Of a unit vector in the engine's axes: X right, Y up, Z back. A shorter one stands for a sound
// that is less focused: each order shrinks by that power of its length.
static inline void ear_harmonics_of(ear_vector direction, float out[EAR_HARMONICS]) {
    const float root_3 = 1.7320508076F;
    const float root_15 = 3.8729833462F;
    const float root_3_8 = 0.6123724357F;
    const float root_5_8 = 0.7905694150F;
    float x = (float)-direction.z; // ambisonics has X ahead, Y left and Z up
    float y = (float)-direction.x;
    float z = (float)direction.y;
    float flat = x * x + y * y;
    float cos_2 = x * x - y * y;
    float tilt = 4 * z * z - flat;
    out[0] = 1;
    out[1] = y;
    out[2] = z;
    out[3] = x;
    out[4] = root_3 * x * y;
    out[5] = root_3 * y * z;
    out[6] = z * z - flat / 2;
    out[7] = root_3 * x * z;
    out[8] = root_3 / 2 * cos_2;
    out[9] = root_5_8 * y * (3 * x * x - y * y);
    out[10] = root_15 * x * y * z;
    out[11] = root_3_8 * y * tilt;
    out[12] = z * (z * z - 1.5F * flat);
    out[13] = root_3_8 * x * tilt;
    out[14] = root_15 / 2 * z * cos_2;
    out[15] = root_5_8 * x * (x * x - 3 * y * y);
}

#endif
