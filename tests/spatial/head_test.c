// Heads against the files that they come from, and what the mixer relies on in any head.
#include "base/vector.h"
#include "head_support.h"
#include "spatial/head_grid.h"

enum {
    DIRECTIONS = 500
};

typedef sofa_spectrum (*tier)(const ear_head *head, ear_vector toward);

static double power_db(double power) {
    return 10 * log10(power);
}

static double both_ears(const sofa_spectrum *spectrum, double hertz) {
    return sofa_band_power(spectrum, 0, hertz) + sofa_band_power(spectrum, 1, hertz);
}

static void assert_follows_file(const ear_head *head, const char *path) {
    sofa_set set = sofa_read(path);
    double voice_db = 0, bus_db = 0, voice_us = 0, bus_us = 0, raw_us = 0;
    double share = 1 / (double)set.count;
    for (size_t i = 0; i < set.count; i++) {
        const sofa_direction *wanted = &set.directions[i];
        sofa_spectrum voice = voice_spectrum(head, wanted->toward);
        sofa_spectrum bus = bus_spectrum(head, wanted->toward);
        sofa_spectrum raw;
        sofa_transform(wanted->response, &raw);
        double delay = sofa_interaural_delay(&wanted->spectrum);
        double voice_delay = sofa_interaural_delay(&voice);
        voice_db += share * sofa_level_error_db(&voice, &wanted->spectrum);
        bus_db += share * sofa_level_error_db(&bus, &wanted->spectrum);
        voice_us += share * fabs(voice_delay - delay);
        bus_us += share * fabs(sofa_interaural_delay(&bus) - delay);
        raw_us += share * fabs(voice_delay - sofa_interaural_delay(&raw));
    }
    print_message(
        "voice %.2f dB, %.1f us (%.1f us from the unequalised file); bus %.2f dB, %.1f us\n",
        voice_db, voice_us, raw_us, bus_db, bus_us);
    assert_below(voice_db, 1);
    assert_below(bus_db, 2);
    assert_below(voice_us, 30);
    assert_below(raw_us, 30);
    assert_below(bus_us, 50);
}

static void assert_as_loud_as_stereo(const ear_head *head, tier spectrum_of, const char *name) {
    enum {
        BANDS = 30 // from 20 Hz to 16 kHz
    };
    double pink = 0, pink_db = 0, bands[BANDS] = {0};
    for (size_t i = 0; i < DIRECTIONS; i++) {
        sofa_spectrum spectrum = spectrum_of(head, sofa_even_direction(i, DIRECTIONS));
        pink += sofa_pink_power(&spectrum) / DIRECTIONS;
        pink_db += power_db(sofa_pink_power(&spectrum)) / DIRECTIONS;
        for (int band = 0; band < BANDS; band++)
            bands[band] += both_ears(&spectrum, 20 * pow(2, band / 3.0)) / DIRECTIONS;
        assert_between(power_db(sofa_pink_power(&spectrum)), -5, 4); // unmeasured ones included
    }
    double worst = 0;
    for (int band = 0; band < BANDS; band++)
        worst = fmax(worst, fabs(power_db(bands[band])));
    print_message("%s: pink noise %+.2f dB (%+.2f as a mean of decibels), flat within %.2f dB\n",
                  name, power_db(pink), pink_db, worst);
    assert_near(power_db(pink), 0, 0.2);
    assert_near(pink_db, 0, 0.5);
    assert_below(worst, 0.5);
}

// The power of their difference is small only if they agree in phase as well as level.
static void assert_tiers_agree_in_the_bass(const ear_head *head) {
    double mean = 0, worst = 0;
    for (size_t i = 0; i < DIRECTIONS; i++) {
        sofa_spectrum voice = voice_spectrum(head, sofa_even_direction(i, DIRECTIONS));
        sofa_spectrum bus = bus_spectrum(head, sofa_even_direction(i, DIRECTIONS));
        double apart = 0, whole = 0;
        for (int ear = 0; ear < 2; ear++) {
            for (int bin = 0; bin * SOFA_BIN_HERTZ <= 1000; bin++) {
                double re = voice.re[ear][bin], im = voice.im[ear][bin];
                apart += pow(bus.re[ear][bin] - re, 2) + pow(bus.im[ear][bin] - im, 2);
                whole += re * re + im * im;
            }
        }
        mean += apart / whole / DIRECTIONS;
        worst = fmax(worst, apart / whole);
    }
    print_message("below 1 kHz the tiers differ by %.1f dB, at worst %.1f\n", power_db(mean),
                  power_db(worst));
    assert_below(power_db(mean), -15);
    assert_below(power_db(worst), -8);
}

static void assert_no_direction_is_heard(const ear_head *head) {
    sofa_spectrum spectrum = bus_spectrum(head, (ear_vector){0, 0, 0});
    print_message("W alone: pink noise %+.1f dB; by octave from 125 Hz:",
                  power_db(sofa_pink_power(&spectrum)));
    for (int hertz = 125; hertz <= 16000; hertz *= 2)
        print_message(" %+.1f", power_db(both_ears(&spectrum, hertz)));
    print_message("\n");
    for (int hertz = 125; hertz <= 16000; hertz *= 2)
        assert_between(power_db(both_ears(&spectrum, hertz)), -12, 0.5);
    assert_between(power_db(sofa_pink_power(&spectrum)), -4, 0);
}

static double distance_between(const float *a, const float *b, size_t count) {
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += pow(a[i] - b[i], 2);
    return sqrt(sum);
}

// Steps of a tenth of a degree round a great circle, so that a jump cannot pass for a slope.
static void assert_smooth_round(const ear_head *head, ear_vector start, ear_vector quarter) {
    enum {
        STEPS = 3600
    };
    ear_head_response last, next;
    ear_head_respond(head, start, &last);
    for (int step = 1; step <= STEPS; step++, last = next) {
        double turns = (double)step / STEPS;
        ear_vector toward = ear_vector_along(ear_vector_scale(start, ear_cos_turns(turns)), quarter,
                                             ear_sin_turns(turns));
        ear_head_respond(head, toward, &next);
        for (size_t ear = 0; ear < 2; ear++) {
            assert_below(distance_between(last.taps[ear], next.taps[ear], EAR_HEAD_TAPS), 0.02);
            assert_near(next.delays[ear], last.delays[ear], 0.15);
            assert_between(next.delays[ear], EAR_EAR_DELAY_MIN, EAR_EAR_DELAY_MAX);
        }
    }
}

static void assert_smooth(const ear_head *head) {
    const ear_vector axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    for (size_t axis = 0; axis < 3; axis++) {
        assert_smooth_round(head, axes[axis], axes[(axis + 1) % 3]);
        for (size_t i = 0; i < 20; i++) {
            ear_vector across = ear_vector_cross(axes[axis], sofa_even_direction(i, 20));
            assert_smooth_round(head, axes[axis], ear_vector_unit(across));
        }
    }
}

static void assert_good_head(const ear_head *head, const char *path) {
    assert_follows_file(head, path);
    assert_as_loud_as_stereo(head, voice_spectrum, "voice");
    assert_as_loud_as_stereo(head, bus_spectrum, "bus");
    assert_tiers_agree_in_the_bass(head);
    assert_no_direction_is_heard(head);
    assert_smooth(head);
}

static void a_cooked_head_follows_cipic(void **state) {
    (void)state;
    assert_good_head(cook_head(sofa_cipic_path()), sofa_cipic_path());
}

static void the_built_in_head_follows_kemar(void **state) {
    (void)state;
    assert_good_head(ear_built_in_head(), sofa_kemar_path());
}

static void assert_close(const int16_t *a, const int16_t *b, size_t count, int tolerance) {
    for (size_t i = 0; i < count; i++)
        assert_near(a[i], b[i], tolerance);
}

// If this fails after a change to the cook, run `make head-table`.
static void the_built_in_table_is_what_the_cook_makes_of_either_ear(void **state) {
    (void)state;
    const ear_head *cooked = cook_head(sofa_kemar_path());
    for (size_t ear = 0; ear < 2; ear++) {
        const ear_head_side *a = cooked->sides[ear], *b = ear_built_in_head()->sides[ear];
        for (size_t point = 0; point < EAR_HEAD_POINTS; point++)
            assert_close(a->taps[point], b->taps[point], EAR_HEAD_TAPS, 2);
        assert_close(a->delays, b->delays, EAR_HEAD_POINTS, 2);
        for (size_t lane = 0; lane < EAR_DECODER_LANES; lane++)
            assert_close(a->decoder[lane], b->decoder[lane], EAR_DECODER_TAPS, 8);
    }
}

static void the_near_ear_is_earlier_and_louder_about_the_lead(void **state) {
    (void)state;
    const ear_head *head = ear_built_in_head();
    ear_head_response response;
    ear_head_respond(head, (ear_vector){0, 0, -1}, &response);
    assert_true(response.delays[0] == EAR_HEAD_LEAD && response.delays[1] == EAR_HEAD_LEAD);
    ear_head_respond(head, (ear_vector){1, 0, 0}, &response);
    assert_near(response.delays[0] + response.delays[1], 2 * EAR_HEAD_LEAD, 0.01);
    const tier tiers[] = {voice_spectrum, bus_spectrum};
    for (size_t i = 0; i < EAR_COUNT(tiers); i++) {
        sofa_spectrum right = tiers[i](head, (ear_vector){1, 0, 0});
        assert_between(sofa_interaural_delay(&right), 600, 850);
        assert_above(sofa_band_power(&right, 1, 8000), 10 * sofa_band_power(&right, 0, 8000));
    }
}

static void what_has_no_direction_is_straight_ahead(void **state) {
    (void)state;
    const ear_vector odd[] = {{0, 0, 0}, {NAN, 0, 1}, {0, INFINITY, 0}, {1e-320, 0, 0}};
    ear_head_response ahead, response;
    ear_head_respond(ear_built_in_head(), (ear_vector){0, 0, -1}, &ahead);
    for (size_t i = 0; i < EAR_COUNT(odd); i++) {
        ear_head_respond(ear_built_in_head(), odd[i], &response);
        assert_memory_equal(&response, &ahead, sizeof ahead);
    }
}

static void the_blend_is_exact_so_any_cpu_gives_its_bits(void **state) {
    (void)state;
    const ear_head *head = ear_built_in_head();
    for (size_t i = 0; i < DIRECTIONS; i++) {
        ear_vector toward = sofa_even_direction(i, DIRECTIONS);
        ear_head_cell cell;
        ear_head_response response;
        ear_head_find_cell(&toward, &cell);
        ear_head_respond(head, toward, &response);
        for (size_t ear = 0; ear < 2; ear++) {
            for (size_t tap = 0; tap < EAR_HEAD_TAPS; tap++) {
                double sum = 0;
                for (size_t corner = 0; corner < 3; corner++)
                    sum += cell.weights[corner] *
                           head->sides[ear]->taps[cell.corners[ear][corner]][tap];
                assert_true(response.taps[ear][tap] ==
                            (float)(sum / EAR_HEAD_WEIGHT_UNIT / EAR_HEAD_TAP_UNIT));
            }
        }
    }
}

static void a_copy_stands_alone(void **state) {
    (void)state;
    ear_head_side *sides = test_keep(2, sizeof *sides);
    sides[0] = *ear_built_in_head()->sides[0];
    ear_head *copy = ear_head_copy(NULL, &(ear_head){{&sides[0], &sides[1]}});
    memset(sides, 0, sizeof *sides);
    assert_non_null(copy);
    assert_memory_equal(copy->sides[0], ear_built_in_head()->sides[0], sizeof *sides);
    assert_memory_equal(copy->sides[1], &sides[1], sizeof *sides);
    ear_free(NULL, copy);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_cooked_head_follows_cipic),
        TEST(the_built_in_head_follows_kemar),
        TEST(the_built_in_table_is_what_the_cook_makes_of_either_ear),
        TEST(the_near_ear_is_earlier_and_louder_about_the_lead),
        TEST(what_has_no_direction_is_straight_ahead),
        TEST(the_blend_is_exact_so_any_cpu_gives_its_bits),
        TEST(a_copy_stands_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
