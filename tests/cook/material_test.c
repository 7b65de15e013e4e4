// .dh-material files: how they are read, which name finds them, and what a pack holds.
#include "pack/level_format.h"
#include "pack/material_format.h"
#include "record_support.h"

#define KINDS                                                                                      \
    "stone, metal, glass, ceramic, ice, wood, plastic, gravel, dirt, grass, sand, flesh, fabric "  \
    "or snow"
#define BOX_OF(material) "[[shape]]\nkind = 'box'\nmaterial = '" material "'\n"

// The kind of the first triangle of each shape, or of each of a mesh's; or else the messages.
static const char *kinds_in(const char *document) {
    test_write("l.level.toml", document);
    test_log log = {0};
    record_bytes bytes = cook_asset(EAR_ASSET_LEVEL, "l", &log);
    if (!bytes.data)
        return test_text("%s", log.text);
    ear_level_spec level;
    assert_int_equal(ear_level_decode(NULL, &level, bytes.data, bytes.size), EAR_OK);
    const char *kinds = "";
    for (size_t i = 0; i < level.parts.count; i++) {
        ear_mesh mesh;
        assert_true(ear_part_build(NULL, &level, &level.parts.items[i], &mesh));
        bool is_mesh = level.geometries.items[level.parts.items[i].geometry].file[0];
        for (size_t j = 0; j < (is_mesh ? mesh.count : 1); j++)
            kinds = test_text("%s%s ", kinds,
                              ear_surface_names[level.materials.items[mesh.materials[j]].kind]);
        ear_mesh_free(NULL, &mesh);
    }
    ear_level_spec_free(NULL, &level);
    return kinds;
}

static void a_level_finds_them_by_id_or_file_name_after_its_own(void **state) {
    (void)state;
    test_write("art/oak.dh-material",
               "\xEF\xBB\xBF{\r\n\"id\": \"core/oak\", \"kind\": 3, // old\r\n"
               "\"surface\": {\"preset\": \"wood\", \"wet\": [1],},\r\n}");
    test_write("art/a.DH-MATERIAL", "{\"id\": \"b\", \"surface\": {\"kind\": \"ice\"}}");
    test_write("art/b.dh-material", "{\"id\": \"Metal\", \"surface\": {\"kind\": \"sand\"}}");
    test_write("art/plain.dh-material", "{\"id\": \"plain\", \"surface\": null}");
    assert_string_equal(kinds_in(BOX_OF("core/oak") BOX_OF("oak") BOX_OF("b") BOX_OF("plain")),
                        "wood wood ice stone ");
    assert_string_equal(kinds_in(BOX_OF("oak") "[materials.oak]\nsurface = 'snow'"), "snow ");
    test_write("m.obj",
               "v 0 0 0\nv 9 0 0\nv 0 0 9\nusemtl oak.001\nf 1 2 3\nusemtl Metal\nf 1 2 3\n"
               "usemtl plain\nf 1 2 3\nusemtl other\nf 1 2 3\n");
    assert_string_equal(kinds_in("[[mesh]]\nfile = 'm.obj'\nmaterial = 'a'"),
                        "wood sand stone ice ");
    assert_string_equal(kinds_in("[[mesh]]\nfile = 'm.obj'\n[materials.'o*']\nsurface = 'dirt'"),
                        "dirt sand stone dirt ");
    assert_contains(kinds_in(BOX_OF("core/oka")), "(" KINDS "); did you mean 'core/oak'?");
    test_write("earshot.toml", "");
    test_write("levels/x.level.toml", BOX_OF("core/oak"));
    assert_contains(test_shell("earshot inspect levels/x.level.toml").out, "wood");
}

static void a_fault_is_reported_once_at_its_line(void **state) {
    (void)state;
    static const text_fault faults[] = {
        {"{\"kind\": 1, \"x\": {\"surface\": {\"kind\": 1}},\n\"surface\": {\n\"kind\": \"wod\"}}",
         3, "'kind' must be " KINDS ", not 'wod'; did you mean 'wood'?"},
        {"{\"surface\": {\"x\": \"}\\\"\", /* } */\n\"hardness\": 2}}", 2, "'hardness'"},
        {"{\"surface\": {\n\"grip\": NaN}}", 2, "'grip'"},
        {"{\"surface\": {\n\"grip\": \"1\"}}", 2, "'grip' must be a number"},
        {"{\n\"surface\": []}", 2, "'surface' must be"},
        {"{\n\"id\": 7}", 2, "'id' must be text"},
        {"{\n\"id\": \"m\"\n\"surface\": {}}", 3, "it is not one JSON object"},
    };
    test_write("l.level.toml", BOX_OF("m"));
    for (size_t i = 0; i < EAR_COUNT(faults); i++) {
        test_write("m.dh-material", faults[i].text);
        test_run check = test_shell("earshot check");
        assert_contains(check.err,
                        test_text("m.dh-material:%d: %s", faults[i].line, faults[i].cause));
        assert_contains(check.out, "1 material, 0 audio files, 0 takes: 1 error,");
    }
    assert_contains(kinds_in("[materials.a]\nsurface = 'wod'"),
                    "l.level.toml:2: 'surface' must be " KINDS);
}

static void faults_in_other_files_fail_a_cook_and_not_a_level(void **state) {
    (void)state;
    test_write("a.dh-material", "{\"id\": \"one\", \"surface\": \"ice\"}");
    test_write("b.dh-material", "{\n\"id\": \"one\"}");
    test_write("c.dh-material", "{\"surface\": \"water\"}");
    assert_contains(kinds_in(BOX_OF("one")), "l.level.toml:3: 'one' is the id of both");
    assert_string_equal(kinds_in(BOX_OF("a")), "ice ");
    test_run cook = test_shell("earshot cook . -o p.earpack");
    assert_contains(cook.err, "b.dh-material:2: 'one' is the id of both a.dh-material and "
                              "b.dh-material; give each its own");
    assert_contains(cook.err, "2 errors, so nothing was written");
    test_write("b.dh-material", "{\"id\": \"ice\", \"surface\": \"ice\"}");
    test_write("c.dh-material", "{\"id\": \"sand\"}");
    test_run check = test_shell("earshot check");
    assert_contains(check.err, "c.dh-material:1: warning: 'sand' always means the surface kind");
    assert_contains(check.out, "0 errors, 1 warning");
}

static void only_a_project_is_searched_to_any_depth(void **state) {
    (void)state;
    test_write("a/b/near.dh-material", "{\"surface\": \"ice\"}");
    test_write("a/b/c/far.dh-material", "{\"surface\": \"sand\"}");
    assert_contains(kinds_in(BOX_OF("far")), "'far' is not under");
    assert_string_equal(kinds_in(BOX_OF("near")), "ice ");
    assert_contains(test_shell("earshot check").err, "far.dh-material: warning: it is not read");
    assert_contains(test_shell("earshot cook . -o p.earpack --list").out,
                    "left out      a/b/c/far");
    test_write("earshot.toml", "");
    assert_string_equal(kinds_in(BOX_OF("far")), "sand ");
}

static uint64_t stamp_after_cooking(void) {
    uint64_t stamp;
    ear_report silent = {0};
    ear_source *folder = ear_folder_open(NULL, ".", (ear_folder_options){0}, &silent);
    ear_blob_close(folder->ops->open(folder, EAR_ASSET_LEVEL, "l", &stamp, &silent));
    ear_source_release(folder);
    return stamp;
}

static void a_level_that_needs_none_does_not_look(void **state) {
    (void)state;
    test_write("l.level.toml", BOX_OF("wood") BOX_OF("oak") "[materials.oak]");
    uint64_t before = stamp_after_cooking();
    test_write("oak.dh-material", "{");
    assert_int_equal(stamp_after_cooking(), before);
}

static bool accepts_table(const void *bytes, size_t size) {
    ear_material_table table = ear_material_table_empty(NULL);
    bool accepted = ear_material_table_decode(&table, bytes, size) == EAR_OK;
    for (size_t i = 0; i < table.files.count; i++)
        assert_below(table.files.items[i].material.kind, EAR_SURFACE_KIND_COUNT - 1);
    ear_material_table_free(&table);
    return accepted;
}

static void a_damaged_table_is_refused(void **state) {
    (void)state;
    test_write("a.dh-material", "{\"id\": \"one\", \"surface\": \"ice\"}");
    test_write("b.dh-material", "{}");
    offer_damaged(packed_asset(EAR_ASSET_MATERIALS, ""), accepts_table);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_level_finds_them_by_id_or_file_name_after_its_own),
        TEST(a_fault_is_reported_once_at_its_line),
        TEST(faults_in_other_files_fail_a_cook_and_not_a_level),
        TEST(only_a_project_is_searched_to_any_depth),
        TEST(a_level_that_needs_none_does_not_look),
        TEST(a_damaged_table_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
