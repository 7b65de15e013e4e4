#include "dsp/fft.h"
#include "support/audio.h"

static void matches_the_definition_and_comes_back(void **state) {
    (void)state;
    for (size_t size = EAR_FFT_SIZE_MIN; size <= 32768; size *= 2) {
        const float *x = audio_noise(size, 1, 1, size).samples;
        float *re = test_keep(size / 2, sizeof *re);
        float *im = test_keep(size / 2, sizeof *im);
        float *back = test_keep(size, sizeof *back);
        ear_fft *fft = ear_fft_create(NULL, size);
        ear_fft_forward(fft, x, re, im);
        ear_fft_inverse(fft, re, im, back);
        ear_fft_destroy(fft);
        // Every bin of the small sizes, and an odd stride through the large ones.
        for (size_t k = size / 2; k <= size / 2; k -= size <= 1024 ? 1 : size / 128 + 1) {
            double sum_re = 0;
            double sum_im = 0;
            for (size_t t = 0; t < size; t++) {
                double angle = -2 * EAR_PI * (double)(k * t % size) / (double)size;
                sum_re += x[t] * cos(angle);
                sum_im += x[t] * sin(angle);
            }
            assert_below(hypot(re[k] - sum_re, im[k] - sum_im), 5e-7 * sqrt((double)size));
        }
        assert_true(im[0] == 0 && im[size / 2] == 0);
        for (size_t t = 0; t < size; t++)
            assert_near(back[t], x[t], 1e-6);
    }
}

static void a_product_of_spectra_is_a_convolution(void **state) {
    (void)state;
    float a[512] = {0};
    float b[512] = {0};
    memcpy(a, audio_noise(256, 1, 1, 1).samples, sizeof a / 2);
    memcpy(b, audio_noise(256, 1, 1, 2).samples, sizeof b / 2);
    float re[3][257];
    float im[3][257];
    float result[512];
    ear_fft *fft = ear_fft_create(NULL, 512);
    ear_fft_forward(fft, a, re[0], im[0]);
    ear_fft_forward(fft, b, re[1], im[1]);
    for (size_t k = 0; k < 257; k++) {
        re[2][k] = re[0][k] * re[1][k] - im[0][k] * im[1][k];
        im[2][k] = re[0][k] * im[1][k] + im[0][k] * re[1][k];
    }
    ear_fft_inverse(fft, re[2], im[2], result);
    ear_fft_destroy(fft);
    for (size_t t = 0; t < 512; t++) {
        double sum = 0;
        for (size_t i = 0; i <= t; i++)
            sum += (double)a[i] * b[t - i];
        assert_near(result[t], sum, 1e-5);
    }
}

static void other_sizes_are_refused(void **state) {
    (void)state;
    assert_null(ear_fft_create(NULL, 0));
    assert_null(ear_fft_create(NULL, EAR_FFT_SIZE_MIN / 2));
    assert_null(ear_fft_create(NULL, 768));
    assert_null(ear_fft_create(NULL, (size_t)EAR_FFT_SIZE_MAX * 2));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(matches_the_definition_and_comes_back),
        TEST(a_product_of_spectra_is_a_convolution),
        TEST(other_sizes_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
