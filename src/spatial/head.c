#include "spatial/head.h"

#include "base/maths.h"
#include "base/memory.h"
#include "spatial/head_grid.h"

_Static_assert((int)EAR_DECODER_LANES == (int)EAR_HARMONICS, "a decoder has a lane per harmonic");

const ear_head *ear_built_in_head(void) {
    static const ear_head_side kemar = {
#include "spatial/kemar_table.inc"
    };
    static const ear_head head = {{&kemar, &kemar}};
    return &head;
}

typedef struct whole_head {
    ear_head head;
    _Alignas(16) ear_head_side sides[2];
} whole_head;

ear_head *ear_head_copy(const ear_allocator *allocator, const ear_head *head) {
    whole_head *copy = ear_alloc(allocator, 1, sizeof *copy);
    if (!copy)
        return NULL;
    for (size_t ear = 0; ear < 2; ear++) {
        copy->sides[ear] = *head->sides[ear];
        copy->head.sides[ear] = &copy->sides[ear];
    }
    return &copy->head;
}

// Minimum-phase filters all begin at once, so they can be mixed tap by tap without combing.
static void blend_taps(const ear_head_side *side, const unsigned corners[3], const float weights[3],
                       float *restrict taps) {
    const int16_t *a = side->taps[corners[0]];
    const int16_t *b = side->taps[corners[1]];
    const int16_t *c = side->taps[corners[2]];
    float of_a = weights[0] / EAR_HEAD_TAP_UNIT;
    float of_b = weights[1] / EAR_HEAD_TAP_UNIT;
    float of_c = weights[2] / EAR_HEAD_TAP_UNIT;
    for (size_t i = 0; i < EAR_HEAD_TAPS; i++)
        taps[i] = (float)a[i] * of_a + (float)b[i] * of_b + (float)c[i] * of_c;
}

static float blend_delays(const ear_head_side *side, const unsigned corners[3],
                          const float weights[3]) {
    float sum = 0;
    for (size_t i = 0; i < 3; i++)
        sum += (float)side->delays[corners[i]] * weights[i];
    // The weights come to 1 only as nearly as rounding lets them.
    return EAR_CLAMP(sum / EAR_HEAD_DELAY_UNIT, (float)EAR_EAR_DELAY_MIN, (float)EAR_EAR_DELAY_MAX);
}

void ear_head_respond(const ear_head *head, ear_vector direction, ear_head_response *response) {
    ear_head_cell cell = ear_head_cell_of(direction);
    for (size_t ear = 0; ear < 2; ear++) {
        blend_taps(head->sides[ear], cell.corners[ear], cell.weights, response->taps[ear]);
        response->delays[ear] = blend_delays(head->sides[ear], cell.corners[ear], cell.weights);
    }
}

// In each order, the harmonics before the middle one change sign from left to right.
static bool is_antisymmetric(unsigned harmonic) {
    unsigned order = ear_harmonic_order(harmonic);
    return harmonic < order * (order + 1);
}

void ear_head_get_decoder(const ear_head *head, ear_head_decoder *decoder) {
    for (size_t ear = 0; ear < 2; ear++) {
        for (unsigned lane = 0; lane < EAR_HARMONICS; lane++) {
            float scale = (ear == 1 && is_antisymmetric(lane) ? -1.0F : 1.0F) / EAR_HEAD_TAP_UNIT;
            for (size_t i = 0; i < EAR_DECODER_TAPS; i++)
                decoder->taps[ear][lane][i] = (float)head->sides[ear]->decoder[lane][i] * scale;
        }
    }
}
