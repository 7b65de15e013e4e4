// The verbs of movement, their cues, and the yard.
#include "support/rig.h"

// A line for each cue that has a surface: its kind and that surface.
static const char *cues_of(const char *take) {
    test_run run =
        test_shell("earshot render '%s' -o out.wav --cues cues.jsonl && sed -n "
                   "'s/.*\"cue\": \"\\([a-z]*\\).*\"surface\": \"\\([a-z]*\\).*/\\1 \\2/p'"
                   " cues.jsonl",
                   take);
    assert_string_equal(run.err, "");
    assert_int_equal(run.status, 0);
    return run.out;
}

static void a_held_motion_steps_on_its_exact_frames_at_any_block_size(void **state) {
    (void)state;
    audio_write("footsteps/wood.wav", audio_constant(1, 0.5F));
    const char *take = "0.5 motion velocity=3,0,4 surface=wood\n"
                       "3 motion velocity=0,0,0\n";
    test_audio heard = audio_channel(render_take(take, "--block 77"), 0);
    int steps = 0;
    for (size_t frame = 0; frame < heard.frames; frame++) {
        steps += heard.samples[frame] != 0;
        if (heard.samples[frame] != 0)
            assert_near((double)frame, 24000 + steps * 0.44 * 48000, 1);
    }
    assert_int_equal(steps, 5);
    assert_true(audio_difference(audio_channel(render_take(take, "--block 4096"), 0), heard, 1) ==
                0);
}

static void cues_give_the_speed_and_the_threshold(void **state) {
    (void)state;
    test_write("a.take", "0 emitter guard at=3,0,0\n"
                         "0 land speed=1.5 surface=sand\n"
                         "1 land speed=22 surface=wood from=guard\n"
                         "1 jump from=guard surface=ice\n"
                         "2 motion velocity=0,0,-5 from=guard surface=snow\n"
                         "2.5 remove guard\n");
    assert_string_equal(cues_of("a.take"),
                        "suppressed sand\nland wood\npain wood\njump ice\nstep snow\n");
    const char *cues = test_read("cues.jsonl", NULL);
    assert_contains(cues, "\"speed\": 1.5, \"threshold\": 2, \"severity\": 0.015151516, "
                          "\"reason\": \"speed: 1.5 m/s is under 2 m/s\"");
    assert_contains(
        cues,
        "\"gain\": 1, \"pitch\": 1, \"surface\": \"wood\", \"speed\": 22, \"threshold\": 19.8");
}

static void a_motions_hardness_holds_until_the_next(void **state) {
    (void)state;
    test_write("floor.level.toml", "shape = [{ kind = 'sheet', size = [4, 1, 4] }]\n");
    for (int has_level = 0; has_level <= 1; has_level++) {
        test_write("a.take", test_text("%s0 motion hardness=0.1\n"
                                       "1 land speed=30\n"
                                       "2 motion state=ground\n"
                                       "3 land speed=30\n",
                                       has_level ? "0 level floor\n" : ""));
        assert_string_equal(cues_of("a.take"), "land stone\nland stone\npain stone\n");
    }
}

static void bad_lines_say_why(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"0 land surface=water",
         "a.take:1: 'surface' must be stone, metal, glass, ceramic, ice, wood, "
         "plastic, gravel, dirt, grass, sand, flesh, fabric or snow, not 'water'"},
        {"0 motion velocity=nan,0,0", "a.take:1: 'velocity' must be three numbers"},
        {"0 motion state=swim", "a.take:1: 'state' must be ground, air or fly"},
        {"0 motion", "a.take:1: motion needs something to change"},
        {"0 land speed=-3", "a.take:1: 'speed' must be a number from 0"},
        {"0 impact surface=wood", "a.take:1: an impact needs a 'speed'"},
        {"0 jump from=guard", "a.take:1: no emitter is named 'guard'"},
        {"0 motion velocity=5,0,0", "a.take:1: the take would never end"},
    };
    for (size_t i = 0; i < EAR_COUNT(cases); i++) {
        test_write("a.take", cases[i][0]);
        test_run run = test_shell("earshot render a.take -o out.wav");
        assert_int_equal(run.status, 1);
        assert_contains(run.err, cases[i][1]);
    }
}

static const char *const plates[] = {"metal", "stone",   "glass",  "ceramic", "ice",
                                     "wood",  "plastic", "gravel", "dirt",    "grass",
                                     "sand",  "flesh",   "fabric", "snow"};

static void copy_the_yard(void) {
    test_write("levels/yard.level.toml",
               test_read(test_source_path("examples/demo/levels/yard.level.toml"), NULL));
}

static void the_yards_take_walks_every_plate_and_drops(void **state) {
    (void)state;
    copy_the_yard();
    test_write("yard.take", test_read(test_source_path("examples/demo/takes/yard.take"), NULL));
    const char *expected = "";
    for (size_t i = 0; i < 2 * EAR_COUNT(plates); i++)
        expected = test_text("%sstep %s\n", expected, plates[i / 2]);
    assert_contains(cues_of("yard.take"),
                    test_text("%sjump snow\nland snow\nland stone\npain stone\nland glass\n"
                              "land gravel\npain gravel\nland dirt\nstep ice\n",
                              expected));
}

static void each_catwalk_brings_one_or_two_more_kinds_into_hurting_range(void **state) {
    (void)state;
    copy_the_yard();
    test_rig *rig = rig_open_folder(".");
    ear_load_level(rig->engine, "levels/yard", NULL);
    rig_run_to(rig, 1000);
    size_t hurt_before = 0;
    for (int catwalk = 0; catwalk < 6; catwalk++) {
        double z = 1.2 * catwalk - 3;
        ear_ray_hit top;
        assert_true(ear_cast_ray(rig->engine, (ear_vector){1, 99, z}, (ear_vector){0, -1, 0}, 200,
                                 &top, sizeof top));
        size_t hurt = 0;
        for (size_t plate = 0; plate < EAR_COUNT(plates); plate++) {
            ear_surface below;
            ear_vector edge = {2.2 + 4.4 * (double)plate, top.point.y, z + 0.6};
            assert_true(ear_get_surface_under(rig->engine, edge, 99, &below, sizeof below));
            assert_string_equal(ear_surface_kind_name(below.kind), plates[plate]);
            hurt += sqrt(2 * 15.24 * top.point.y) * below.hardness >= 9.9;
        }
        assert_in_range(hurt - hurt_before, 1, 2);
        hurt_before = hurt;
        assert_true(catwalk < 5 || fabs(top.point.y - 30) < 1e-4);
    }
    assert_string_equal(plates[hurt_before - 1], "gravel");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_held_motion_steps_on_its_exact_frames_at_any_block_size),
        RIG_TEST(cues_give_the_speed_and_the_threshold),
        RIG_TEST(a_motions_hardness_holds_until_the_next),
        RIG_TEST(bad_lines_say_why),
        RIG_TEST(the_yards_take_walks_every_plate_and_drops),
        RIG_TEST(each_catwalk_brings_one_or_two_more_kinds_into_hurting_range),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
