// Procedural sounds, as the tools of the sfxr family make them. A file of theirs in a project needs
// none of this; it is for making sounds while the game runs.
#ifndef EARSHOT_SFX_H
#define EARSHOT_SFX_H

#include <earshot/core.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    EAR_SFX_SAMPLE_RATE = 44100
};

typedef enum ear_sfx_wave {
    EAR_SFX_WAVE_SQUARE = 0,
    EAR_SFX_WAVE_SAW = 1,
    EAR_SFX_WAVE_SINE = 2,
    EAR_SFX_WAVE_NOISE = 3,
    EAR_SFX_WAVE_TRIANGLE = 4,
} ear_sfx_wave;

// Whose rules a sound follows.
typedef enum ear_sfx_dialect {
    EAR_SFX_DIALECT_ORIGINAL = 0,
    // Weights run from -2 to 2 and the volume to 16, the saw leans by the duty, and the arpeggio is
    // timed from the start of the sound.
    EAR_SFX_DIALECT_JSFXR = 1,
} ear_sfx_dialect;

typedef enum ear_sfx_family {
    EAR_SFX_FAMILY_COIN = 0,
    EAR_SFX_FAMILY_LASER = 1,
    EAR_SFX_FAMILY_EXPLOSION = 2,
    EAR_SFX_FAMILY_POWERUP = 3,
    EAR_SFX_FAMILY_HIT = 4,
    EAR_SFX_FAMILY_JUMP = 5,
    EAR_SFX_FAMILY_BLIP = 6,
} ear_sfx_family;

// The weights have no units. They run from 0 to 1, but ramps, `phaser_offset` and `arp_mod` from
// -1.
typedef struct ear_sfx {
    uint32_t size;
    ear_sfx_wave wave;
    ear_sfx_dialect dialect;
    uint32_t seed; // of the noise; only its low 31 bits count
    bool filter;   // kept for the tools; it has no effect, and nor has `vibrato_delay`
    float sound_volume, master_volume;
    float base_freq, freq_limit, freq_ramp, freq_delta_ramp;
    float duty, duty_ramp;
    float vibrato_strength, vibrato_speed, vibrato_delay;
    float attack, sustain, decay, punch;
    float lpf_resonance, lpf_freq, lpf_ramp, hpf_freq, hpf_ramp;
    float phaser_offset, phaser_ramp;
    float repeat_speed, arp_speed, arp_mod;
} ear_sfx;

// Each of these three fills in the whole of it. `size` is sizeof *sfx. A family and a seed give the
// sound of the same `preset` and `seed` in a file.
EAR_API void ear_sfx_defaults(ear_sfx *sfx, size_t size);
EAR_API ear_result ear_sfx_preset(ear_sfx *sfx, size_t size, ear_sfx_family family, uint32_t seed);

// From the text of an .osfx file, or a jsfxr share string or link. On failure it leaves `sfx`
// alone. `message`, which may be null, gets the first error or else the first warning, cut to fit.
EAR_API ear_result ear_sfx_parse(ear_sfx *sfx, size_t size, const char *text, char *message,
                                 size_t capacity);

// Nudges about half of the weights by up to 0.05; and draws them all afresh, but for the wave and
// the volumes. The same seed makes the same change.
EAR_API ear_result ear_sfx_mutate(ear_sfx *sfx, uint64_t seed);
EAR_API ear_result ear_sfx_randomize(ear_sfx *sfx, uint64_t seed);

// Both write as much as fits, and return the whole length; 0 for a sound that is not valid.
// The first is .osfx text, as snprintf writes. The second is what the tools export: mono, at
// EAR_SFX_SAMPLE_RATE, and at most 12 s.
EAR_API size_t ear_sfx_print(const ear_sfx *sfx, char *text, size_t capacity);
EAR_API uint32_t ear_sfx_render(const ear_sfx *sfx, int16_t *samples, uint32_t capacity);

// Synthesizes it, on the caller's thread, into a sound of that name. That is then like one from
// ear_add_pcm, and ear_remove_sound forgets it. A weight out of range is clamped, with a warning.
EAR_API ear_result ear_add_sfx(ear_engine *engine, const char *name, const ear_sfx *sfx);

#ifdef __cplusplus
}
#endif

#endif
