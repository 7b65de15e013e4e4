#include "model/sfx.h"

#include "base/maths.h"
#include "base/memory.h"
#include "base/path.h"
#include "base/text.h"

#include <math.h>
#include <string.h>

// jsfxr clamps nothing. These only bound the work, and the second is the first as a volume.
#define JSFXR_WEIGHT_MAX 2.0
#define JSFXR_VOLUME_MAX 16.0

const ear_weight ear_weights[EAR_WEIGHTS] = {
    {"soundVolume", offsetof(ear_sfx, sound_volume), 0, 0.5F, "level"},
    {"baseFreq", offsetof(ear_sfx, base_freq), 0, 0.3F, "pitch at the start"},
    {"freqLimit", offsetof(ear_sfx, freq_limit), 0, 0,
     "the sound ends when it falls to this pitch"},
    {"freqRamp", offsetof(ear_sfx, freq_ramp), -1, 0, "slide"},
    {"freqDeltaRamp", offsetof(ear_sfx, freq_delta_ramp), -1, 0, "change of the slide"},
    {"duty", offsetof(ear_sfx, duty), 0, 0, "narrows the square"},
    {"dutyRamp", offsetof(ear_sfx, duty_ramp), -1, 0, "its sweep"},
    {"vibratoStrength", offsetof(ear_sfx, vibrato_strength), 0, 0, "depth of the vibrato"},
    {"vibratoSpeed", offsetof(ear_sfx, vibrato_speed), 0, 0, "its rate"},
    {"vibratoDelay", offsetof(ear_sfx, vibrato_delay), 0, 0, "no effect"},
    {"attack", offsetof(ear_sfx, attack), 0, 0, "time to rise"},
    {"sustain", offsetof(ear_sfx, sustain), 0, 0.3F, "time to hold"},
    {"decay", offsetof(ear_sfx, decay), 0, 0.4F, "time to fall"},
    {"punch", offsetof(ear_sfx, punch), 0, 0, "boost at the start of the hold"},
    {"lpfResonance", offsetof(ear_sfx, lpf_resonance), 0, 0, "peak of the low-pass"},
    {"lpfFreq", offsetof(ear_sfx, lpf_freq), 0, 1, "its cutoff; 1 is off"},
    {"lpfRamp", offsetof(ear_sfx, lpf_ramp), -1, 0, "its sweep"},
    {"hpfFreq", offsetof(ear_sfx, hpf_freq), 0, 0, "cutoff of the high-pass"},
    {"hpfRamp", offsetof(ear_sfx, hpf_ramp), -1, 0, "its sweep"},
    {"phaserOffset", offsetof(ear_sfx, phaser_offset), -1, 0, "delay of the phaser"},
    {"phaserRamp", offsetof(ear_sfx, phaser_ramp), -1, 0, "its sweep"},
    {"repeatSpeed", offsetof(ear_sfx, repeat_speed), 0, 0,
     "how often the pitch starts over; 0 is never"},
    {"arpSpeed", offsetof(ear_sfx, arp_speed), 0, 0, "how soon the pitch jumps; 1 is never"},
    {"arpMod", offsetof(ear_sfx, arp_mod), -1, 0, "how far"},
    {"masterVolume", offsetof(ear_sfx, master_volume), 0, 1, "a second level"},
};

const char *const ear_sfx_wave_names[] = {"square", "saw", "sine", "noise", "triangle", NULL};
const char *const ear_sfx_family_names[] = {"coin", "laser", "explosion", "powerup",
                                            "hit",  "jump",  "blip",      NULL};
const char *const ear_sfx_dialect_names[] = {"sfxr", "jsfxr", NULL};
const char *const ear_sfx_extensions[EAR_SFX_FORMATS] = {".osfx", ".sfs", ".sfxr", ".sfxj",
                                                         ".rfx",  ".b58", ".json"};

static void store(ear_sfx *sfx, size_t weight, float value) {
    memcpy((char *)sfx + ear_weights[weight].offset, &value, sizeof value);
}

ear_sfx ear_sfx_initial(void) {
    ear_sfx sfx;
    memset(&sfx, 0, sizeof sfx);
    sfx.size = sizeof sfx;
    sfx.seed = 1;
    for (size_t weight = 0; weight < EAR_WEIGHTS; weight++)
        store(&sfx, weight, ear_weights[weight].initial);
    return sfx;
}

float ear_sfx_get(const ear_sfx *sfx, size_t weight) {
    float value;
    memcpy(&value, (const char *)sfx + ear_weights[weight].offset, sizeof value);
    return value;
}

void ear_sfx_set(ear_sfx *sfx, size_t weight, double value, ear_place place, ear_report *report) {
    double low = ear_weights[weight].low, high = 1;
    if (sfx->dialect == EAR_SFX_DIALECT_JSFXR) {
        high = weight == EAR_WEIGHT_SOUND_VOLUME ? JSFXR_VOLUME_MAX : JSFXR_WEIGHT_MAX;
        low = -high;
    }
    double kept = EAR_CLAMP(value, low, high);
    // The tools have no slider for the delay, so theirs are often out of range.
    if (kept != value && weight != EAR_WEIGHT_VIBRATO_DELAY)
        ear_warn(report, place, "'%s' is %s, outside %g to %g, so %g is used",
                 ear_weights[weight].name,
                 fabs(value) < 1e30 ? ear_format_float((float)value).text
                                    : ear_format_double(value).text,
                 low, high, kept);
    store(sfx, weight, fabs(kept) < 1e-30 ? 0 : (float)kept);
}

bool ear_sfx_import(ear_sfx *sfx, const ear_sfx *theirs, ear_report *report) {
    *sfx = ear_sfx_initial();
    if (!theirs || !ear_import_struct(sfx, sizeof *sfx, theirs) ||
        (unsigned)sfx->wave >= EAR_SFX_WAVES || (unsigned)sfx->dialect > EAR_SFX_DIALECT_JSFXR)
        return EAR_FAIL(report, EAR_ERROR_ARGUMENT, EAR_NOWHERE,
                        "a procedural sound must come from ear_sfx_defaults, and have a known wave "
                        "and dialect");
    sfx->seed &= EAR_SFX_SEED_MAX;
    for (size_t weight = 0; weight < EAR_WEIGHTS; weight++) {
        if (!isfinite(ear_sfx_get(sfx, weight)))
            return EAR_FAIL(report, EAR_ERROR_ARGUMENT, EAR_NOWHERE, "'%s' is not a number",
                            ear_weights[weight].name);
        ear_sfx_set(sfx, weight, ear_sfx_get(sfx, weight), EAR_NOWHERE, report);
    }
    return true;
}

int ear_sfx_family_named(const char *name) {
    static const char *const others[EAR_SFX_FAMILIES] = {"pickup", "shoot", NULL,    NULL,
                                                         "hurt",   NULL,    "select"};
    for (int family = 0; family < EAR_SFX_FAMILIES; family++)
        if (ear_same_letters(name, ear_sfx_family_names[family]) ||
            (others[family] && ear_same_letters(name, others[family])))
            return family;
    return -1;
}

ear_sfx_format ear_sfx_format_of(const char *path) {
    for (int format = 0; format < EAR_SFX_FORMATS; format++)
        if (ear_path_ends_with(path, ear_sfx_extensions[format]))
            return (ear_sfx_format)format;
    return EAR_SFX_NO_FORMAT;
}
