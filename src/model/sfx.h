// The weights of a procedural sound, and the files that hold them.
#ifndef EAR_MODEL_SFX_H
#define EAR_MODEL_SFX_H

#include "base/report.h"

#include <earshot/sfx.h>

// In the order of an .sfs file, which is also that of .osfx text and of a pack.
typedef enum ear_weight_id {
    EAR_WEIGHT_SOUND_VOLUME,
    EAR_WEIGHT_BASE_FREQ,
    EAR_WEIGHT_FREQ_LIMIT,
    EAR_WEIGHT_FREQ_RAMP,
    EAR_WEIGHT_FREQ_DELTA_RAMP,
    EAR_WEIGHT_DUTY,
    EAR_WEIGHT_DUTY_RAMP,
    EAR_WEIGHT_VIBRATO_STRENGTH,
    EAR_WEIGHT_VIBRATO_SPEED,
    EAR_WEIGHT_VIBRATO_DELAY,
    EAR_WEIGHT_ATTACK,
    EAR_WEIGHT_SUSTAIN,
    EAR_WEIGHT_DECAY,
    EAR_WEIGHT_PUNCH,
    EAR_WEIGHT_LPF_RESONANCE,
    EAR_WEIGHT_LPF_FREQ,
    EAR_WEIGHT_LPF_RAMP,
    EAR_WEIGHT_HPF_FREQ,
    EAR_WEIGHT_HPF_RAMP,
    EAR_WEIGHT_PHASER_OFFSET,
    EAR_WEIGHT_PHASER_RAMP,
    EAR_WEIGHT_REPEAT_SPEED,
    EAR_WEIGHT_ARP_SPEED,
    EAR_WEIGHT_ARP_MOD,
    EAR_WEIGHT_MASTER_VOLUME,
    EAR_WEIGHTS
} ear_weight_id;

enum {
    EAR_SFX_WAVES = EAR_SFX_WAVE_TRIANGLE + 1,
    EAR_SFX_FAMILIES = EAR_SFX_FAMILY_BLIP + 1,
    EAR_SFX_SEED_MAX = INT32_MAX,
};

typedef struct ear_weight {
    const char *name; // its directive
    size_t offset;    // in ear_sfx
    float low, initial;
    const char *meaning;
} ear_weight;

extern const ear_weight ear_weights[EAR_WEIGHTS];

// Each is by its enum, and then null.
extern const char *const ear_sfx_wave_names[], *const ear_sfx_family_names[],
                                                   *const ear_sfx_dialect_names[];

ear_sfx ear_sfx_initial(void);
float ear_sfx_get(const ear_sfx *sfx, size_t weight);

// Clamps a finite value to the range that the sound's dialect gives it, with a warning.
void ear_sfx_set(ear_sfx *sfx, size_t weight, double value, ear_place place, ear_report *report);

// From a game's. False if its size, an enum or a weight is not valid. Weights are clamped.
bool ear_sfx_import(ear_sfx *sfx, const ear_sfx *theirs, ear_report *report);

// By a family's name or its other name, in any case; -1 for none.
int ear_sfx_family_named(const char *name);

// Of files that share a name, the first of these plays.
typedef enum ear_sfx_format {
    EAR_SFX_NO_FORMAT = -1,
    EAR_SFX_OSFX,
    EAR_SFX_SFS,
    EAR_SFX_SFXR,
    EAR_SFX_SFXJ,
    EAR_SFX_RFX,
    EAR_SFX_SHARE,
    EAR_SFX_JSON,
    EAR_SFX_FORMATS
} ear_sfx_format;

extern const char *const ear_sfx_extensions[EAR_SFX_FORMATS];

// By its extension alone.
ear_sfx_format ear_sfx_format_of(const char *path);

#endif
