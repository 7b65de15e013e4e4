// The two promises: a program written against a release keeps working, and what was stored with one
// opens whole. Nothing else in this folder may change, but by growing.
#include "fuzz/fuzz.h"

#include <earshot/lua.h>

// NOLINTBEGIN(bugprone-macro-parentheses,bugprone-sizeof-expression): they take types and fields
#define FUNCTION(name, result, parameters)                                                         \
    _Static_assert(_Generic(&name, result(*) parameters                                            \
                            : true, default                                                        \
                            : false),                                                              \
                   #name " has changed");
#define VALUE(name, value) _Static_assert(name == value, #name " has changed");
#define STRUCT(type, bytes)                                                                        \
    _Static_assert(sizeof(void *) != 8 || sizeof(type) >= bytes, #type " has shrunk");
#define FIELD(type, name, offset, bytes)                                                           \
    _Static_assert(sizeof(void *) != 8 ||                                                          \
                       (offsetof(type, name) == offset && sizeof((type *)0)->name == bytes),       \
                   #type "." #name " has moved");
// NOLINTEND(bugprone-macro-parentheses,bugprone-sizeof-expression)

#include "released/api.inc"

// These have no `size`, and are passed in arrays or inside others.
_Static_assert(sizeof(void *) != 8 || (sizeof(ear_vector) == 24 && sizeof(ear_transform) == 104 &&
                                       sizeof(ear_parameter) == 24 && sizeof(ear_allocator) == 24),
               "a fixed struct has grown");

static double level_db(const char *take, const char *options) {
    test_run run = test_shell("earshot render takes/%s.take -o out.wav %s", take, options);
    assert_string_equal(run.err, "");
    assert_int_equal(run.status, 0);
    return to_db(audio_rms(audio_read("out.wav")));
}

// The pack of 1.0.0 was cooked from that project.
static void an_old_pack_plays_its_old_takes_as_its_old_documents_do(void **state) {
    (void)state;
    static const struct {
        const char *name;
        double level_db; // as 1.0.0 rendered it
    } takes[] = {{"voices", -20.09}, {"music", -30.02}, {"space", -25.26}, {"level", -17.42}};
    fuzz_build_stage();
    const char *pack = test_source_path("tests/released/1.0.0.earpack");
    for (size_t i = 0; i < EAR_COUNT(takes); i++) {
        double from_documents = level_db(takes[i].name, "--project .");
        assert_near(from_documents, takes[i].level_db, 1);
        assert_near(level_db(takes[i].name, test_text("--pack '%s'", pack)), from_documents, 0.1);
    }
}

static void every_asset_of_an_old_pack_loads(void **state) {
    (void)state;
    test_rig *rig = rig_open();
    assert_true(ear_mount_pack(rig->engine, test_source_path("tests/released/1.0.0.earpack")));
    for (size_t i = 0; fuzz_sounds[i]; i++) {
        ear_load_sound(rig->engine, fuzz_sounds[i]);
        assert_int_equal(ear_get_sound_state(rig->engine, fuzz_sounds[i]), EAR_ASSET_LOADED);
    }
    ear_load_level(rig->engine, "house", NULL);
    rig_run_to(rig, 1000);
    assert_int_equal(ear_get_level_state(rig->engine, "house"), EAR_ASSET_LOADED);
    ear_surface tile;
    assert_int_equal(ear_get_surface(rig->engine, "core/tile", &tile, sizeof tile), EAR_OK);
    assert_int_equal(tile.kind, EAR_SURFACE_CERAMIC);
    assert_int_equal(
        ear_load_profile(rig->engine, test_source_path("tests/released/project/player.profile")),
        EAR_OK);
    assert_string_equal(rig->log.text, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(an_old_pack_plays_its_old_takes_as_its_old_documents_do),
        RIG_TEST(every_asset_of_an_old_pack_loads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
