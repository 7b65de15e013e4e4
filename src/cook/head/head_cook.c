#include "cook/head/head_cook.h"

#include "base/maths.h"
#include "base/memory.h"
#include "cook/head/coverage.h"
#include "cook/head/decoder_fit.h"
#include "cook/head/equalise.h"
#include "cook/head/regrid.h"
#include "cook/head/voice_fit.h"
#include "pack/head_format.h"

// Each stage's result, by point of the grid.
typedef struct head_draft {
    ear_head_point points[EAR_HEAD_POINTS];
    ear_ear_gains gains[EAR_HEAD_POINTS];
    double lags[EAR_HEAD_POINTS];
    ear_head_response responses[EAR_HEAD_POINTS];
    ear_head_side sides[2];
} head_draft;

// Lags depend on frequency, so they are measured as they will be heard: equalised.
static bool find_gains_and_lags(head_draft *draft, const ear_sofa *sofa) {
    ear_spectra *spectra = ear_sofa_spectra(sofa);
    double *lags = ear_alloc(sofa->allocator, sofa->count, sizeof *lags);
    bool ready = spectra && lags;
    if (ready) {
        float filter[EAR_SPECTRUM_BINS];
        ear_regrid_gains(sofa, spectra, draft->points, draft->gains);
        ear_equalise_head(draft->gains, draft->points, sofa->rate, filter);
        for (size_t i = 0; i < sofa->count; i++) {
            const double *delays = sofa->measurements[i].delays;
            lags[i] = ear_interaural_lag(&spectra[i].cross, filter) +
                      (delays[0] - delays[1]) * EAR_SAMPLE_RATE;
        }
        ear_regrid_lags(sofa, lags, draft->points, draft->lags);
    }
    ear_free(sofa->allocator, spectra);
    ear_free(sofa->allocator, lags);
    return ready;
}

static void store(int16_t *out, const float *values, size_t count, double unit) {
    for (size_t i = 0; i < count; i++)
        out[i] = (int16_t)ear_round(EAR_CLAMP(values[i] * unit, -INT16_MAX, INT16_MAX));
}

static bool finish_side(const ear_allocator *allocator, head_draft *draft, size_t ear) {
    ear_head_side *side = &draft->sides[ear];
    for (size_t point = 0; point < EAR_HEAD_POINTS; point++) {
        const ear_head_response *response =
            &draft->responses[ear == 0 ? point : draft->points[point].mirror];
        store(side->taps[point], response->taps[ear], EAR_HEAD_TAPS, EAR_HEAD_TAP_UNIT);
        store(&side->delays[point], &response->delays[ear], 1, EAR_HEAD_DELAY_UNIT);
    }
    float decoder[EAR_DECODER_LANES][EAR_DECODER_TAPS];
    if (!ear_fit_decoder(allocator, draft->points, side, decoder))
        return false;
    for (size_t lane = 0; lane < EAR_DECODER_LANES; lane++)
        store(side->decoder[lane], decoder[lane], EAR_DECODER_TAPS, EAR_HEAD_TAP_UNIT);
    return true;
}

// False when out of memory.
static bool shape_head(ear_buffer *out, head_draft *draft, const ear_sofa *sofa) {
    if (!find_gains_and_lags(draft, sofa) ||
        !ear_fit_voice_filters(out->allocator, draft->points, draft->gains, draft->lags,
                               draft->responses) ||
        !finish_side(out->allocator, draft, 0) || !finish_side(out->allocator, draft, 1))
        return false;
    ear_head_encode(out, &(ear_head){{&draft->sides[0], &draft->sides[1]}});
    return !out->failed;
}

bool ear_cook_head(ear_buffer *out, const char *path, const void *bytes, size_t size,
                   ear_report *report) {
    head_draft *draft = ear_alloc(out->allocator, 1, sizeof *draft);
    if (!draft)
        return EAR_FAIL_MEMORY(report);
    ear_head_list_points(draft->points);
    ear_sofa sofa;
    bool good = ear_sofa_read(&sofa, out->allocator, EAR_IN_FILE(path), bytes, size, report) &&
                ear_sofa_choose_shell(&sofa, draft->points, EAR_IN_FILE(path), report) &&
                (shape_head(out, draft, &sofa) || EAR_FAIL_MEMORY(report));
    ear_sofa_free(&sofa);
    ear_free(out->allocator, draft);
    return good;
}
