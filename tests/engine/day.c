// A day of play with 32 voices, as fast as it will mix. It is a little over a day, so that the
// clock passes 2^32 frames. An argument is another number of hours.
#include "base/random.h"
#include "support/heap.h"
#include "support/rig.h"

#include <unistd.h>

enum {
    VOICES = 32,
    CHURNED = VOICES - 2, // beside the music and the pulse
    CHANNELS = 6,
    LFE = 3,
    STEP = 800, // frames in one of the game's
    HOUR = 3600 * EAR_SAMPLE_RATE,
    PULSE_FRAMES = 48001,
    BAR_FRAMES = 96000,
    OWED_MAX = 256,
};

typedef struct day {
    ear_engine *engine;
    ear_random random;
    ear_voice voices[CHURNED];
    ear_emitter emitters[CHURNED];
    ear_voice owed[OWED_MAX]; // played, and not yet ended
    size_t owed_count;
    long long plays, pulses, bars;
    double energy;
} day;

static int hours = 25;

// Only the pulse is heard in the LFE, so that its every lap can be timed in the samples.
static void write_project(void) {
    test_audio pulse = audio_silence(PULSE_FRAMES, CHANNELS, EAR_SAMPLE_RATE);
    pulse.samples[1000 * CHANNELS + LFE] = 0.5F;
    audio_write("pulse.wav", pulse);
    audio_write("theme.wav", audio_noise(BAR_FRAMES, 2, 0.02, 1));
    audio_write("hit-1.wav", audio_noise(20000, 1, 0.05, 2));
    audio_write("hit-2.wav", audio_noise(70000, 1, 0.05, 3));
    audio_write("hum.wav", audio_sine(4800, 200, 0.05, EAR_SAMPLE_RATE));
    test_write("theme.sound.toml",
               "loop = true\nstream = true\ntempo = 120\nbus = 'music'\npriority = 100");
    test_write("pulse.sound.toml", "loop = true\nbus = 'ui'\npriority = 100");
    test_write("hit.sound.toml",
               "waves = ['hit-*.wav']\npitch = [0.8, 1.2]\nmarkers = { m = 0.1 }");
    test_write("motor.sound.toml",
               "waves = ['hum.wav']\nloop = true\non_stop = 'hit-1'\n"
               "curves = [{ parameter = 'rpm', target = 'pitch', points = [[0, 0.7], [1, 1.4]] }]");
    test_write("shot.sound.toml", "layers = ['hit', { sound = 'hit-1', delay = 0.1 }]");
    test_write("mix.toml", "[[ducks]]\nbus = 'music'\nunder = 'sfx'\n"
                           "[snapshots.menu]\nbuses.music = { gain_db = -6, lowpass = 800 }");
}

static bool one_in(day *self, uint32_t chances) {
    return ear_random_below(&self->random, chances) == 0;
}

static void play_anew(day *self, size_t slot) {
    static const char *const sounds[] = {"hit", "hit", "hit-2", "shot", "motor"};
    ear_remove_emitter(self->engine, self->emitters[slot]);
    ear_play_options options = once();
    self->emitters[slot] = options.emitter =
        one_in(self, 2) ? ear_add_emitter(self->engine, &(ear_transform){.position = {3, 0, 0}})
                        : 0;
    const char *sound = sounds[ear_random_below(&self->random, EAR_COUNT(sounds))];
    self->voices[slot] = ear_play(self->engine, sound, &options);
    assert_true(self->voices[slot] && self->owed_count < OWED_MAX);
    self->owed[self->owed_count++] = self->voices[slot];
    self->plays++;
}

static void steer(day *self, size_t slot, double turn) {
    if (!self->voices[slot])
        play_anew(self, slot);
    else if (one_in(self, 600))
        ear_stop(self->engine, self->voices[slot], EAR_DEFAULT_RAMP);
    else if (self->emitters[slot])
        ear_move_emitter(self->engine, self->emitters[slot],
                         &(ear_transform){.position = {3 * cos(turn), 0, 3 * sin(turn)}});
}

static void note_event(day *self, const ear_event *event) {
    if (event->kind == EAR_EVENT_BAR)
        assert_true(event->frame == self->bars++ * BAR_FRAMES && event->bar == self->bars);
    if (event->kind != EAR_EVENT_ENDED && event->kind != EAR_EVENT_SUPPRESSED)
        return;
    for (size_t i = 0; i < self->owed_count; i++)
        if (self->owed[i] == event->voice)
            self->owed[i] = self->owed[--self->owed_count];
    for (size_t slot = 0; slot < CHURNED; slot++)
        if (self->voices[slot] == event->voice)
            self->voices[slot] = 0;
}

static void listen(day *self, int64_t frame) {
    float samples[STEP * CHANNELS];
    assert_true(ear_get_clock(self->engine) == frame);
    ear_update(self->engine, (float)STEP / EAR_SAMPLE_RATE);
    ear_render(self->engine, samples, STEP);
    frame -= ear_get_latency(self->engine);
    for (int i = 0; i < STEP; i++) {
        self->energy += samples[i * CHANNELS] * samples[i * CHANNELS];
        if (fabsf(samples[i * CHANNELS + LFE]) > 0.01F)
            assert_true(frame + i == 1000 + self->pulses++ * PULSE_FRAMES);
    }
    for (ear_event event; ear_poll_event(self->engine, &event, sizeof event);)
        note_event(self, &event);
}

static void play_hour(day *self, int64_t start) {
    self->energy = 0;
    for (int64_t frame = start; frame < start + HOUR; frame += STEP) {
        double turn = (double)frame / EAR_SAMPLE_RATE;
        for (size_t slot = 0; slot < CHURNED; slot++)
            steer(self, slot, turn + (double)slot);
        ear_set_parameter(self->engine, EAR_GLOBAL, "rpm", (float)fabs(sin(turn)));
        if (one_in(self, 1000))
            ear_set_snapshot(self->engine, "menu", one_in(self, 2) ? 1 : 0);
        listen(self, frame);
    }
}

static long resident_kilobytes(void) {
    FILE *file = fopen("/proc/self/statm", "r");
    char line[100] = "";
    assert_true(file && fgets(line, sizeof line, file));
    fclose(file);
    return strtol(strchr(line, ' '), NULL, 10) * (sysconf(_SC_PAGESIZE) / 1024);
}

static void wind_down(day *self, int64_t frame) {
    ear_stop_bus(self->engine, "master", EAR_DEFAULT_RAMP);
    for (int step = 0; step < 60; step++)
        listen(self, frame + (int64_t)step * STEP);
    ear_stats stats;
    ear_get_stats(self->engine, &stats, sizeof stats);
    assert_int_equal(self->owed_count, 0);
    assert_int_equal(stats.voices_mixed + stats.voices_virtual + stats.voices_waiting, 0);
}

static void a_day_ends_with_flat_memory_no_lost_voice_and_an_exact_clock(void **state) {
    (void)state;
    write_project();
    assert_int_equal(test_shell("earshot cook . -o day.earpack").status, 0);
    test_heap heap = {0};
    test_log log = {0};
    ear_engine_options options = rig_options();
    options.voices = VOICES;
    options.layout = EAR_LAYOUT_5_1;
    options.allocator = test_heap_allocator(&heap);
    options.log = test_log_line;
    options.log_user = &log;
    day self = {.engine = ear_create(&options)};
    ear_mount_pack(self.engine, "day.earpack");
    ear_play(self.engine, "pulse", NULL);
    ear_play(self.engine, "theme", NULL);
    long first_bytes = 0;
    double first_energy = 0;
    for (int hour = 1; hour <= hours; hour++) {
        play_hour(&self, (int64_t)(hour - 1) * HOUR);
        printf("hour %2d: %9lld plays, %zu open; heap %ld kB, resident %ld kB; level %.2f dB\n",
               hour, self.plays, self.owed_count, heap.bytes / 1024, resident_kilobytes(),
               10 * log10(self.energy / HOUR));
        fflush(stdout);
        first_bytes = first_bytes ? first_bytes : heap.bytes;
        first_energy = hour == 1 ? self.energy : first_energy;
        assert_near((double)heap.bytes, (double)first_bytes, 0.02 * (double)first_bytes);
        assert_near(self.energy / first_energy, 1, 0.1);
    }
    int64_t end = (int64_t)hours * HOUR;
    assert_near((double)self.pulses, (double)end / PULSE_FRAMES, 1);
    assert_near((double)self.bars, (double)end / BAR_FRAMES, 1);
    wind_down(&self, end);
    printf("All %lld plays ended. %lld laps of a loop and %lld bars each fell on their frame.\n",
           self.plays, self.pulses, self.bars);
    ear_destroy(self.engine);
    assert_string_equal(log.text, "");
    assert_int_equal(heap.blocks, 0);
}

int main(int count, char **arguments) {
    if (count > 1)
        hours = (int)strtol(arguments[1], NULL, 10);
    const struct CMUnitTest tests[] = {
        TEST(a_day_ends_with_flat_memory_no_lost_voice_and_an_exact_clock)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
