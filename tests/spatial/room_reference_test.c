// The measures and the ray tracer that judge the engine's acoustics, against theory.
#include "support/room_tracer.h"
#include "support/scene.h"

enum {
    RATE = 48000,
    OCTAVE_4_KHZ = 5
};

static const ear_vector box_size = {10, 3, 8};
static const double box_volume = 240, box_area = 268;
static const ear_vector source = {3, 1.5, 3};
static const ear_vector receivers[] = {{7, 1.2, 5}, {5, 1.8, 6.5}, {6, 1.5, 2}, {2, 1.4, 6}};

static room_response *trace(const test_room *room, bool no_air) {
    return room_trace(room, (room_tracing){source, receivers, EAR_COUNT(receivers), 0.8, no_air});
}

static void measures_a_decaying_tone(void **state) {
    (void)state;
    for (size_t octave = 0; octave < ROOM_OCTAVES; octave++)
        for (size_t n = 0; n < 2; n++) {
            double t60 = n ? 1.5 : 0.15;
            test_audio tone = audio_sine(2 * RATE, room_octave_hertz(octave), 1, RATE);
            for (size_t i = 0; i < tone.frames; i++)
                tone.samples[i] *= (float)from_db(-60 * (double)i / RATE / t60);
            room_measures got = room_measure(room_histogram_of(tone, 0, octave));
            assert_near(got.t30 / t60, 1, 0.01);
            assert_near(got.edt / t60, 1, 0.06);
            assert_near(got.c80_db, energy_db(pow(10, 6 * 0.08 / t60) - 1), 0.6);
        }
}

static void measures_echoes_by_their_energy_and_time(void **state) {
    (void)state;
    test_audio echoes = audio_silence(RATE, 1, RATE);
    echoes.samples[1000] = 0.5F;
    echoes.samples[1000 + RATE / 5] = -0.25F;
    for (size_t octave = 0; octave < ROOM_OCTAVES; octave++) {
        room_histogram histogram = room_histogram_of(echoes, 1000, octave);
        assert_near(room_measure(histogram).early, 0.25, 1e-3);
        assert_near(room_measure(histogram).late, 0.0625, 1e-3);
        assert_near(room_decay_curve(histogram)[100], energy_db(0.2), 0.01);
    }
}

static void check_diffuse_box(double absorption, bool no_air, double excess) {
    room_response *responses = trace(room_box(box_size, room_material_of(absorption, 1)), no_air);
    double air = no_air ? 0 : 4 * room_air_loss(OCTAVE_4_KHZ) * box_volume;
    double eyring = 0.161 * box_volume / (-box_area * log(1 - absorption) + air);
    double diffuse = 16 * EAR_PI * (1 - absorption) / (box_area * absorption + air);
    size_t count = EAR_COUNT(receivers);
    double t30 = 0, energy = 0;
    for (size_t n = 0; n < count; n++) {
        room_measures measures = room_measure(responses[n].reflected[OCTAVE_4_KHZ]);
        t30 += measures.t30 / (double)count;
        energy += measures.energy / (double)count;
    }
    print_message("absorption %g: T30 %+.1f%% from Eyring, level %+.2f dB from diffuse\n",
                  absorption, 100 * (t30 / eyring - 1), energy_db(energy / diffuse));
    assert_near(t30 / eyring, 1 + excess, 0.015);
    assert_near(energy_db(energy / diffuse), 0, 0.6);
}

// Free paths differ in length, which Eyring leaves out, so an exact decay is a little longer.
static void scattering_boxes_follow_eyring(void **state) {
    (void)state;
    check_diffuse_box(0.1, true, 0.03);
    check_diffuse_box(0.3, true, 0.08);
    check_diffuse_box(0.1, false, 0.02);
}

// The floor is a mirror in the lowest octave only, and Lambert's law spreads the others' echo.
static void a_smooth_floor_gives_its_image_source(void **state) {
    (void)state;
    room_material open = room_material_of(1, 0), floor = room_material_of(0.2, 1);
    floor.scattering[0] = 0;
    room_material faces[ROOM_FACES] = {open, open, floor, open, open, open};
    room_response response = trace(room_box_of(box_size, faces), true)[0];
    ear_vector image = {source.x, -source.y, source.z};
    double straight = ear_vector_length(ear_vector_subtract(receivers[0], source));
    double mirrored = ear_vector_length(ear_vector_subtract(receivers[0], image));
    assert_near(response.direct[0] * straight * straight, 1, 1e-9);
    assert_near(room_measure(response.reflected[0]).energy * mirrored * mirrored, 0.8, 0.04);
    size_t bin = (size_t)((mirrored - straight) / SOUND_SPEED * ROOM_BINS_A_SECOND);
    assert_above(room_decay_curve(response.reflected[0])[bin - 1], -0.01);
    assert_below(room_decay_curve(response.reflected[0])[bin + 2], -40);
    assert_above(room_decay_curve(response.reflected[1])[bin + 2], -10);
}

// What comes through the doorway is what the second room absorbs, or sends back.
static void a_doorway_passes_its_share(void **state) {
    (void)state;
    room_material lining = room_material_of(0.05, 1);
    const ear_vector places[] = {{2, 1.5, 6}, {7, 1.5, 1.5}};
    room_response *responses = room_trace(room_coupled(box_size, 5, lining, lining),
                                          (room_tracing){{3, 1.5, 2}, places, 2, 0.8, true});
    assert_true(responses[0].direct[0] > 0 && responses[1].direct[0] == 0);
    double doorway = 2, absorbing = 0.05 * (2 * (5 * 8 + 5 * 3 + 8 * 3) - doorway);
    double ratio = room_measure(responses[1].reflected[0]).energy /
                   room_measure(responses[0].reflected[0]).energy;
    assert_near(energy_db(ratio), energy_db(doorway / (doorway + absorbing)), 1);
}

static void a_written_level_is_sound(void **state) {
    (void)state;
    room_material dead = room_material_of(0.3, 0.5), live = room_material_of(0.04, 0.2);
    room_write_level(room_coupled(box_size, 5, dead, live), "rooms");
    test_run run = test_shell("earshot check .");
    assert_string_equal(run.err, "");
    assert_int_equal(run.status, 0);
    assert_contains(test_read("rooms.level.toml", NULL), "absorption = [0.040000, ");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(measures_a_decaying_tone),       TEST(measures_echoes_by_their_energy_and_time),
        TEST(scattering_boxes_follow_eyring), TEST(a_smooth_floor_gives_its_image_source),
        TEST(a_doorway_passes_its_share),     TEST(a_written_level_is_sound),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
