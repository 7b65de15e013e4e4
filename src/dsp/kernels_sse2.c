#include "dsp/kernel_sets.h"

#if EAR_X86

#include <emmintrin.h>

#define KERNEL
#define WIDTH 4
typedef __m128 wide;
#define wide_load _mm_loadu_ps
#define wide_store _mm_storeu_ps
#define wide_all _mm_set1_ps
#define wide_add _mm_add_ps
#define wide_subtract _mm_sub_ps
#define wide_multiply _mm_mul_ps

static inline wide wide_load_int16(const int16_t *in) {
    __m128i samples = _mm_loadl_epi64((const __m128i *)in);
    return _mm_cvtepi32_ps(_mm_srai_epi32(_mm_unpacklo_epi16(samples, samples), 16));
}

static inline wide wide_max_abs(wide highest, wide value) {
    return _mm_max_ps(_mm_andnot_ps(_mm_set1_ps(-0.0F), value), highest);
}

static inline void wide_store_int16(int16_t *out, wide first, wide second) {
    _mm_storeu_si128((__m128i *)out,
                     _mm_packs_epi32(_mm_cvtps_epi32(first), _mm_cvtps_epi32(second)));
}

static EAR_ALWAYS_INLINE void wide_gather_four(wide *frames, float *const *sources, size_t at) {
    EAR_UNROLLED
    for (size_t s = 0; s < 4; s++)
        frames[s] = wide_load(sources[s] + at);
    _MM_TRANSPOSE4_PS(frames[0], frames[1], frames[2], frames[3]);
}

static EAR_ALWAYS_INLINE void wide_scatter_four(float *const *sources, size_t at, wide *frames) {
    _MM_TRANSPOSE4_PS(frames[0], frames[1], frames[2], frames[3]);
    EAR_UNROLLED
    for (size_t s = 0; s < 4; s++)
        wide_store(sources[s] + at, frames[s]);
}

typedef __m128i wide_int;
#define wide_int_zero _mm_setzero_si128
#define wide_int_all _mm_set1_epi32
#define wide_int_load(in) _mm_loadu_si128((const __m128i *)(in))
#define wide_add_products(sum, a, b) _mm_add_epi32(sum, _mm_madd_epi16(a, b))

static EAR_ALWAYS_INLINE void wide_interleave(wide *out, wide_int even, wide_int odd) {
    out[0] = _mm_cvtepi32_ps(_mm_unpacklo_epi32(even, odd));
    out[1] = _mm_cvtepi32_ps(_mm_unpackhi_epi32(even, odd));
}

#include "dsp/kernels_wide.h"
#include "dsp/kernels_wide_space.h"

static inline __m128i load_eight(const int16_t *in) {
    return _mm_loadu_si128((const __m128i *)in);
}

// Four partial sums of one output; the even and the odd ones make up the reference's two halves.
static inline __m128i partial_sums(const ear_resampling *job, size_t index) {
    const ear_sinc_bank *bank = job->bank;
    uint64_t position = job->fraction + ear_travel(job->step, job->glide, index);
    const int16_t *row = ear_sinc_row(bank->rows, position, bank->taps, bank->phase_bits);
    const int16_t *samples = job->window + (position >> 32);
    __m128i blend = _mm_set1_epi16(ear_sinc_blend(position, bank->phase_bits));
    __m128i sums = _mm_setzero_si128();
    for (size_t tap = 0; tap < bank->taps; tap += 8) {
        // SSE2 has no rounding multiply, so keep one more bit of the product and round by hand.
        __m128i twice =
            _mm_mulhi_epi16(_mm_slli_epi16(load_eight(row + bank->taps + tap), 2), blend);
        __m128i change = _mm_srai_epi16(_mm_add_epi16(twice, _mm_set1_epi16(1)), 1);
        __m128i coefficients = _mm_add_epi16(load_eight(row + tap), change);
        sums = _mm_add_epi32(sums, _mm_madd_epi16(coefficients, load_eight(samples + tap)));
    }
    return sums;
}

// Both halves of two outputs.
static inline __m128 halves_of_two(const ear_resampling *job, size_t index) {
    __m128i a = partial_sums(job, index);
    __m128i b = partial_sums(job, index + 1);
    return _mm_cvtepi32_ps(_mm_add_epi32(_mm_unpacklo_epi64(a, b), _mm_unpackhi_epi64(a, b)));
}

static void resample(float *out, const ear_resampling *job, size_t count) {
    size_t i = 0;
    for (; i + WIDTH <= count; i += WIDTH) {
        ear_prefetch_ahead(job, i / 8);
        __m128 ab = halves_of_two(job, i);
        __m128 cd = halves_of_two(job, i + 2);
        __m128 sums = _mm_add_ps(_mm_shuffle_ps(ab, cd, 0x88), _mm_shuffle_ps(ab, cd, 0xDD));
        _mm_storeu_ps(out + i, _mm_mul_ps(sums, _mm_set1_ps(ear_resampling_scale(job))));
    }
    ear_resample_rest(out, job, i, count);
}

const ear_kernels ear_sse2_kernels = {
    EAR_KERNELS_SSE2, mix_int16, mix_float, mix_ramp,         multiply,   fade_in, convert,
    quantise,         peak,      resample,  multiply_spectra, mix_matrix, filter,  convolve,
};

#endif
