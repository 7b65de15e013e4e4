#include "synth/siblings.h"

#include "base/maths.h"
#include "base/memory.h"

#include <math.h>
#include <string.h>

#define BLANKS " \t\r\n"
#define FAIL(...) EAR_FAIL(report, EAR_ERROR_FORMAT, EAR_IN_FILE(path), __VA_ARGS__)

enum {
    SHARE_BYTES = 89,
    RFX_BYTES = 104,
    WIDE_FILTER_BYTES = 108, // an .sfxr file from sfxr-qt 1.4 or 1.5, whose filter flag is an int
    FILTER_OFFSET = 64,
};

static const char base58[] = "123456789ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz";

// As share strings and .rfx files have them.
static const uint8_t packed_order[] = {
    EAR_WEIGHT_ATTACK,        EAR_WEIGHT_SUSTAIN,         EAR_WEIGHT_PUNCH,
    EAR_WEIGHT_DECAY,         EAR_WEIGHT_BASE_FREQ,       EAR_WEIGHT_FREQ_LIMIT,
    EAR_WEIGHT_FREQ_RAMP,     EAR_WEIGHT_FREQ_DELTA_RAMP, EAR_WEIGHT_VIBRATO_STRENGTH,
    EAR_WEIGHT_VIBRATO_SPEED, EAR_WEIGHT_ARP_MOD,         EAR_WEIGHT_ARP_SPEED,
    EAR_WEIGHT_DUTY,          EAR_WEIGHT_DUTY_RAMP,       EAR_WEIGHT_REPEAT_SPEED,
    EAR_WEIGHT_PHASER_OFFSET, EAR_WEIGHT_PHASER_RAMP,     EAR_WEIGHT_LPF_FREQ,
    EAR_WEIGHT_LPF_RAMP,      EAR_WEIGHT_LPF_RESONANCE,   EAR_WEIGHT_HPF_FREQ,
    EAR_WEIGHT_HPF_RAMP};

// A file is judged whole before anything is clamped, so that a foreign one draws no warnings.
typedef struct raw_sound {
    uint32_t wave;
    float weights[EAR_WEIGHTS];
} raw_sound;

static raw_sound raw_defaults(void) {
    raw_sound raw = {0};
    for (size_t weight = 0; weight < EAR_WEIGHTS; weight++)
        raw.weights[weight] = ear_weights[weight].initial;
    return raw;
}

static float any_float(ear_cursor *in) {
    uint32_t bits = ear_get_u32(in);
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static bool adopt(ear_sfx *sfx, const raw_sound *raw, ear_sfx_wave last_wave, const char *path,
                  ear_report *report) {
    if (raw->wave > (uint32_t)last_wave)
        return FAIL("its wave is number %d, and this format has only 0 to %d", (int)raw->wave,
                    (int)last_wave);
    sfx->wave = (ear_sfx_wave)raw->wave;
    for (size_t weight = 0; weight < EAR_WEIGHTS; weight++)
        if (!isfinite(raw->weights[weight]) && weight != EAR_WEIGHT_VIBRATO_DELAY)
            return FAIL("its '%s' is not a number", ear_weights[weight].name);
    for (size_t weight = 0; weight < EAR_WEIGHTS; weight++)
        if (isfinite(raw->weights[weight]))
            ear_sfx_set(sfx, weight, raw->weights[weight], EAR_IN_FILE(path), report);
    return true;
}

static uint32_t first_version_with(size_t weight) {
    if (weight == EAR_WEIGHT_FREQ_DELTA_RAMP || weight == EAR_WEIGHT_ARP_SPEED ||
        weight == EAR_WEIGHT_ARP_MOD)
        return 101;
    return weight == EAR_WEIGHT_SOUND_VOLUME ? 102 : 100;
}

bool ear_sfs_read(ear_sfx *sfx, const char *path, ear_cursor in, bool has_triangle,
                  ear_report *report) {
    static const size_t sizes[] = {89, 101, 105};
    uint32_t version = ear_get_u32(&in);
    if (version < 100 || version > 102)
        return FAIL("it is not an sfxr file of version 100, 101 or 102");
    if (in.size < sizes[version - 100])
        return FAIL("it is cut short: version %u has %zu bytes, and this has %zu",
                    (unsigned)version, sizes[version - 100], in.size);
    bool has_wide_filter = version == 102 && in.size == WIDE_FILTER_BYTES &&
                           memcmp(in.data + FILTER_OFFSET, "\0\0\0", 4) == 0;
    *sfx = ear_sfx_initial();
    raw_sound raw = raw_defaults();
    raw.wave = ear_get_u32(&in);
    for (size_t weight = 0; weight < EAR_WEIGHT_MASTER_VOLUME; weight++) {
        if (weight == EAR_WEIGHT_LPF_RESONANCE)
            sfx->filter = (has_wide_filter ? ear_get_u32(&in) : ear_get_u8(&in)) != 0;
        if (version >= first_version_with(weight))
            raw.weights[weight] = any_float(&in);
    }
    return adopt(sfx, &raw, has_triangle ? EAR_SFX_WAVE_TRIANGLE : EAR_SFX_WAVE_NOISE, path,
                 report);
}

static raw_sound read_packed(ear_cursor *in, uint32_t wave) {
    raw_sound raw = raw_defaults();
    raw.wave = wave;
    for (size_t i = 0; i < EAR_COUNT(packed_order); i++)
        raw.weights[packed_order[i]] = any_float(in);
    return raw;
}

bool ear_rfx_read(ear_sfx *sfx, const char *path, ear_cursor in, ear_report *report) {
    const void *signature = ear_get_bytes(&in, 4);
    if (!signature || memcmp(signature, "rFX ", 4) != 0)
        return FAIL("it is not an rFXGen file: it does not begin with 'rFX '");
    unsigned version = ear_get_u16(&in), length = ear_get_u16(&in);
    if (!in.failed && !(version == 200 && length == RFX_BYTES - 8) &&
        !(version == 120 && length == 0))
        return FAIL("it is not of rFXGen's version 120 or 200; save it again from a newer rFXGen");
    if (in.size < RFX_BYTES)
        return FAIL("it is cut short: it should have %d bytes, and has %zu", RFX_BYTES, in.size);
    *sfx = ear_sfx_initial();
    sfx->seed = ear_get_u32(&in) & EAR_SFX_SEED_MAX;
    raw_sound raw = read_packed(&in, ear_get_u32(&in));
    if (!adopt(sfx, &raw, EAR_SFX_WAVE_NOISE, path, report))
        return false;
    // rFXGen does this before it plays, so it is what the author heard.
    sfx->freq_limit = EAR_MIN(sfx->freq_limit, sfx->base_freq);
    sfx->freq_ramp = EAR_MAX(sfx->freq_ramp, sfx->freq_delta_ramp);
    return true;
}

double ear_volume_from_jsfxr(double volume) {
    const double log2_e = 1.4426950408889634;
    return 2.5 * (ear_exp2(EAR_CLAMP(volume, -10, 10) * log2_e) - 1);
}

static const char *find_digits(const char *text, size_t *length) {
    text += strspn(text, BLANKS);
    if (strncmp(text, "http", 4) == 0 || strncmp(text, "sfxr.me", 7) == 0 || text[0] == '#')
        text += strcspn(text, "#");
    text += text[0] == '#';
    *length = strlen(text);
    while (*length > 0 && strchr(BLANKS, text[*length - 1]))
        --*length;
    return text;
}

bool ear_looks_shared(const char *text) {
    size_t length;
    const char *digits = find_digits(text, &length);
    return length >= SHARE_BYTES && strcspn(digits, BLANKS "./\\") >= length;
}

// False unless it comes to exactly that many bytes, where each leading 1 stands for a zero.
static bool decode_base58(uint8_t bytes[SHARE_BYTES], const char *digits, size_t length) {
    for (size_t i = 0; i < length; i++) {
        unsigned carry = (unsigned)(strchr(base58, digits[i]) - base58);
        for (size_t at = SHARE_BYTES; at-- > 0; carry >>= 8) {
            carry += 58U * bytes[at];
            bytes[at] = (uint8_t)carry;
        }
        if (carry)
            return false;
    }
    size_t zeros = 0;
    while (zeros < SHARE_BYTES && bytes[zeros] == 0)
        zeros++;
    return zeros == strspn(digits, "1");
}

bool ear_share_read(ear_sfx *sfx, const char *path, const char *text, ear_report *report) {
    const double site_volume = 0.25; // the string has none
    size_t length;
    const char *digits = find_digits(text, &length);
    uint8_t bytes[SHARE_BYTES] = {0};
    if (memchr(digits, ',', length))
        return FAIL(
            "a list with commas is from as3sfxr or Bfxr, which cannot be read; export a WAV");
    if (strspn(digits, base58) < length)
        return FAIL("it is not a jsfxr share string: character %zu is not of Base58",
                    strspn(digits, base58) + 1);
    if (!decode_base58(bytes, digits, length))
        return FAIL("it is not a whole jsfxr share string: those have about 120 characters, and "
                    "this has %zu",
                    length);
    ear_cursor in = {.data = bytes, .size = sizeof bytes};
    *sfx = ear_sfx_initial();
    sfx->dialect = EAR_SFX_DIALECT_JSFXR;
    raw_sound raw = read_packed(&in, ear_get_u8(&in));
    raw.weights[EAR_WEIGHT_SOUND_VOLUME] = (float)ear_volume_from_jsfxr(site_volume);
    return adopt(sfx, &raw, EAR_SFX_WAVE_NOISE, path, report);
}
