#include "support/sofa.h"

#include "base/file.h"
#include "base/vector.h"

#include <mysofa.h>

static const char *or_skip(const char *path) {
    if (!path || ear_file_stat(path).kind != EAR_FILE_REGULAR)
        skip();
    return path;
}

const char *sofa_kemar_path(void) {
    return or_skip("/usr/share/libmysofa/MIT_KEMAR_normal_pinna.sofa");
}

const char *sofa_cipic_path(void) {
    return or_skip(test_shared_path("samples/hrtf/cipic_124.sofa"));
}

ear_vector sofa_even_direction(size_t index, size_t count) {
    double height = 1 - (2 * (double)index + 1) / (double)count;
    double angle = (double)index * EAR_PI * (3 - sqrt(5));
    double radius = sqrt(1 - height * height);
    return (ear_vector){radius * cos(angle), height, radius * sin(angle)};
}

// Horner's rule, from the last frame to the first.
void sofa_transform(test_audio stereo, sofa_spectrum *out) {
    double turn_re[SOFA_BINS], turn_im[SOFA_BINS];
    for (int bin = 0; bin < SOFA_BINS; bin++) {
        turn_re[bin] = cos(2 * EAR_PI * bin * SOFA_BIN_HERTZ / stereo.rate);
        turn_im[bin] = -sin(2 * EAR_PI * bin * SOFA_BIN_HERTZ / stereo.rate);
    }
    memset(out, 0, sizeof *out);
    for (size_t ear = 0; ear < 2; ear++) {
        for (size_t frame = stereo.frames; frame-- > 0;) {
            double sample = stereo.samples[2 * frame + ear];
            for (int bin = 0; bin < SOFA_BINS; bin++) {
                double re = out->re[ear][bin], im = out->im[ear][bin];
                out->re[ear][bin] = re * turn_re[bin] - im * turn_im[bin] + sample;
                out->im[ear][bin] = re * turn_im[bin] + im * turn_re[bin];
            }
        }
    }
}

static double power_at(const sofa_spectrum *spectrum, int ear, int bin) {
    double re = spectrum->re[ear][bin], im = spectrum->im[ear][bin];
    return re * re + im * im;
}

static void find_shares(sofa_set set) {
    enum {
        PROBES = 10000
    };
    for (size_t probe = 0; probe < PROBES; probe++) {
        ear_vector toward = sofa_even_direction(probe, PROBES);
        sofa_direction *nearest = set.directions;
        for (size_t i = 1; i < set.count; i++)
            if (ear_vector_dot(set.directions[i].toward, toward) >
                ear_vector_dot(nearest->toward, toward))
                nearest = &set.directions[i];
        nearest->share += 1.0 / PROBES;
    }
}

static void equalise(sofa_set set) {
    for (int bin = 0; bin < SOFA_BINS; bin++) {
        double power = 0;
        for (size_t i = 0; i < set.count; i++)
            for (int ear = 0; ear < 2; ear++)
                power += set.directions[i].share * power_at(&set.directions[i].spectrum, ear, bin);
        for (size_t i = 0; i < set.count; i++) {
            for (int ear = 0; ear < 2; ear++) {
                set.directions[i].spectrum.re[ear][bin] /= sqrt(power);
                set.directions[i].spectrum.im[ear][bin] /= sqrt(power);
            }
        }
    }
}

sofa_set sofa_read(const char *path) {
    int error;
    struct MYSOFA_HRTF *file = mysofa_load(path, &error);
    assert_non_null(file);
    mysofa_tocartesian(file);
    sofa_set set = {test_keep(file->M, sizeof *set.directions), file->M};
    for (size_t i = 0; i < set.count; i++) {
        sofa_direction *item = &set.directions[i];
        const float *place = file->SourcePosition.values + 3 * i;
        item->toward = ear_vector_unit((ear_vector){-place[1], place[2], -place[0]});
        item->response = audio_silence(file->N, 2, (int)file->DataSamplingRate.values[0]);
        for (size_t ear = 0; ear < 2; ear++)
            for (size_t frame = 0; frame < file->N; frame++)
                item->response.samples[2 * frame + ear] =
                    file->DataIR.values[(2 * i + ear) * file->N + frame];
        sofa_transform(item->response, &item->spectrum);
    }
    mysofa_free(file);
    find_shares(set);
    equalise(set);
    return set;
}

double sofa_band_power(const sofa_spectrum *spectrum, int ear, double hertz) {
    int first = (int)lround(hertz * pow(2, -1.0 / 6) / SOFA_BIN_HERTZ);
    int last = (int)lround(hertz * pow(2, 1.0 / 6) / SOFA_BIN_HERTZ);
    last = EAR_MIN(last, SOFA_BINS - 1);
    double sum = 0;
    for (int bin = first; bin <= last; bin++)
        sum += power_at(spectrum, ear, bin);
    return sum / (last - first + 1);
}

double sofa_level_error_db(const sofa_spectrum *a, const sofa_spectrum *b) {
    enum {
        BANDS = 10
    };
    double sum = 0;
    for (int band = 0; band < BANDS; band++) {
        double hertz = 2000 * pow(2, band / 3.0);
        for (int ear = 0; ear < 2; ear++)
            sum +=
                fabs(10 * log10(sofa_band_power(a, ear, hertz) / sofa_band_power(b, ear, hertz)));
    }
    return sum / (2 * BANDS);
}

double sofa_pink_power(const sofa_spectrum *spectrum) {
    double sum = 0, total = 0;
    for (int bin = 1; bin < SOFA_BINS; bin++) {
        sum += (power_at(spectrum, 0, bin) + power_at(spectrum, 1, bin)) / bin;
        total += 1.0 / bin;
    }
    return sum / total;
}

static double correlation(const sofa_spectrum *s, int microseconds) {
    double sum = 0;
    for (int bin = 1; bin * SOFA_BIN_HERTZ <= 1500; bin++) {
        double angle = 2e-6 * EAR_PI * bin * SOFA_BIN_HERTZ * microseconds;
        sum += (s->re[0][bin] * s->re[1][bin] + s->im[0][bin] * s->im[1][bin]) * cos(angle) -
               (s->im[0][bin] * s->re[1][bin] - s->re[0][bin] * s->im[1][bin]) * sin(angle);
    }
    return sum;
}

static int best_lag(const sofa_spectrum *spectrum, int middle, int reach, int step) {
    int best = middle;
    double peak = -INFINITY;
    for (int lag = middle - reach; lag <= middle + reach; lag += step) {
        double value = correlation(spectrum, lag);
        best = value > peak ? lag : best;
        peak = fmax(peak, value);
    }
    return best;
}

double sofa_interaural_delay(const sofa_spectrum *spectrum) {
    return best_lag(spectrum, best_lag(spectrum, 0, 1200, 30), 30, 1);
}
