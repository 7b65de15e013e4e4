// `earshot cook`, judged by what it prints and by what the pack then holds.
#include "support/rig.h"

#include "pack/pack_reader.h"

static void write_noise(const char *path, size_t frames) {
    uint64_t seed = 0;
    for (const char *c = path; *c; c++)
        seed = seed * 31 + (uint8_t)*c;
    audio_write(path, audio_noise(frames, 1, 0.25, seed));
}

static void write_waves(const char *paths) {
    char *rest = test_text("%s", paths);
    for (char *path; (path = strtok_r(rest, " ", &rest)) != NULL;)
        write_noise(test_text("p/%s", path), 4800);
}

static test_run cook(const char *options) {
    test_run run = test_shell("earshot cook p -o game.earpack %s", options);
    if (run.status != 0)
        fail_msg("%s", run.err);
    return run;
}

static const char *refused(const char *options) {
    test_run run = test_shell("earshot cook p -o game.earpack %s", options);
    assert_int_equal(run.status, 1);
    assert_string_equal(test_shell("ls -A | grep -e earpack -e tmp").out, "");
    return run.err;
}

// The names of one kind in the pack, in order, each followed by a space.
static const char *shipped(ear_asset_kind kind) {
    ear_source *pack = ear_pack_open_file(NULL, "game.earpack", &(ear_report){0});
    assert_non_null(pack);
    assert_true(ear_pack_verify(pack, &(ear_report){0}));
    ear_pack_listing listing = ear_pack_list(pack);
    const char *names = "";
    for (size_t i = 0; i < listing.count; i++)
        if (listing.entries[i].kind == kind)
            names = test_text("%s%s ", names, listing.entries[i].name);
    ear_source_release(pack);
    return names;
}

static void every_file_is_in_one_bucket(void **state) {
    (void)state;
    write_waves("door/a-1.wav door/a-2.wav door/old.wav ui/ok.wav ui/.draft.wav .git/x/y.wav");
    test_write("p/door/open.sound.toml", "waves = ['a-*.wav']");
    test_write("p/ui/knock.sound.toml", "waves = ['../door/a-1.wav']");
    test_write("p/notes.txt", "");
    test_write("p/earshot.toml", "[pack]\nroots = ['door/open']\ninclude = ['ui/*']");
    assert_int_equal(test_shell("ln -s .. p/ui/up").status, 0);
    test_run run = cook("--list");
    assert_string_equal(run.err, "");
    assert_contains(run.out, "not an asset  .git/\n"
                             "reached       door/a-1.wav\n"
                             "reached       door/a-2.wav\n"
                             "left out      door/old.wav\n"
                             "reached       door/open.sound.toml\n"
                             "reached       earshot.toml\n"
                             "not an asset  notes.txt\n"
                             "not an asset  ui/.draft.wav\n"
                             "included      ui/knock.sound.toml\n"
                             "included      ui/ok.wav\n"
                             "not an asset  ui/up/\n\n");
    assert_contains(run.out, "      3         0         1             0  door/\n");
    assert_contains(run.out, "      4         2         1             4  total\n");
    assert_string_equal(shipped(EAR_ASSET_SOUND), "door/open ui/knock ui/ok ");
    assert_string_equal(shipped(EAR_ASSET_WAVE), "door/a-1.wav door/a-2.wav ui/ok.wav ");
    assert_string_equal(shipped(EAR_ASSET_PROJECT), " ");
}

static void a_document_may_name_what_no_glob_finds(void **state) {
    (void)state;
    write_waves(".raw/a.wav ../outside/b.wav");
    test_write("p/s.sound.toml", "waves = ['.raw/a.wav', '../outside/b.wav']");
    assert_contains(cook("--list").out, "reached       ../outside/b.wav\n");
    assert_string_equal(shipped(EAR_ASSET_WAVE), "../outside/b.wav .raw/a.wav ");
    assert_string_equal(shipped(EAR_ASSET_PROJECT), "");
}

static void a_pack_plays_as_its_folder_did(void **state) {
    (void)state;
    write_waves("a-1.wav a-2.wav bare.wav");
    test_write("p/s.sound.toml", "waves = ['a-*.wav']\npitch = [0.8, 1.2]");
    cook("");
    test_audio heard[2];
    for (int from_pack = 0; from_pack < 2; from_pack++) {
        test_rig *rig = rig_open();
        assert_true(from_pack ? ear_mount_pack(rig->engine, "game.earpack")
                              : ear_mount_folder(rig->engine, "p"));
        rig_play(rig, "s", once());
        rig_play(rig, "bare", once());
        heard[from_pack] = rig_output(rig, 8000);
        assert_int_equal(test_shell("rm -rf p").status, 0);
    }
    assert_above(audio_rms(heard[0]), 0.05);
    assert_near(audio_difference(heard[0], heard[1], 1), 0, 0);
}

static void aliases_follow_their_sounds(void **state) {
    (void)state;
    write_waves("a.wav b.wav c.wav");
    test_write("p/earshot.toml", "aliases = { was_a = 'a', first_a = 'was_a', was_b = 'b', "
                                 "was_c = 'c', lost = 'nothing' }\n"
                                 "[pack]\nroots = ['a', 'was_c']");
    cook("");
    assert_string_equal(shipped(EAR_ASSET_SOUND), "a c first_a was_a was_c ");
}

static void a_streamed_file_does_not_also_ship_as_a_wave(void **state) {
    (void)state;
    write_waves("long.wav short.wav");
    test_write("p/theme.sound.toml", "waves = ['long.wav']\nstream = true");
    test_write("p/blip.sound.toml", "waves = ['short.wav']");
    cook("");
    assert_string_equal(shipped(EAR_ASSET_SOUND), "blip short theme ");
    assert_string_equal(shipped(EAR_ASSET_WAVE), "short.wav ");
    assert_string_equal(shipped(EAR_ASSET_STREAM), "long.wav@0 ");

    test_write("p/earshot.toml", "[pack]\ninclude = ['long']");
    cook("");
    assert_string_equal(shipped(EAR_ASSET_WAVE), "long.wav short.wav ");
}

static void write_dialogue(const char *plans) {
    write_waves("en/hi.wav de/hi.wav en/bye.wav beep.wav");
    test_write("p/hi.sound.toml", "waves = ['{locale}/hi.wav']");
    test_write("p/bye.sound.toml", "waves = ['{locale}/bye.wav']");
    test_write("p/earshot.toml", test_text("locales = ['en', 'de']\n%s", plans));
}

static void one_language_ships_with_the_first_for_its_gaps(void **state) {
    (void)state;
    write_dialogue("");
    assert_contains(refused("--locale fr"), "no locale is named 'fr'; the project names en, de");
    cook("");
    assert_string_equal(shipped(EAR_ASSET_WAVE), "beep.wav de/hi.wav en/bye.wav en/hi.wav ");
    assert_contains(cook("--locale de --list").out, "left out      en/hi.wav\n");
    assert_string_equal(shipped(EAR_ASSET_WAVE), "beep.wav de/hi.wav en/bye.wav ");

    test_rig *rig = rig_open();
    assert_true(ear_mount_pack(rig->engine, "game.earpack"));
    rig_play(rig, "hi", once());
    assert_below(audio_difference(rig_left(rig, 4800), audio_read("p/de/hi.wav"), HALF_POWER),
                 1e-4);
}

static void one_tree_gives_several_packs(void **state) {
    (void)state;
    write_dialogue("[pack.base]\nroots = ['beep']\n[pack.german]\nroots = ['hi']\nlocale = 'de'");
    assert_contains(refused(""), "choose one with --name: base, german");
    assert_contains(refused("--name basic"), "'basic'; the project names base, german");
    cook("--name base");
    assert_string_equal(shipped(EAR_ASSET_WAVE), "beep.wav ");
    cook("--name german");
    assert_string_equal(shipped(EAR_ASSET_WAVE), "de/hi.wav ");
    cook("--name german --locale en");
    assert_string_equal(shipped(EAR_ASSET_WAVE), "en/hi.wav ");
}

static void every_fault_in_what_ships_is_reported_and_no_other(void **state) {
    (void)state;
    write_waves("door.wav");
    test_write("p/x/bad.wav", "not audio");
    test_write("p/x/typo.sound.toml", "waves = ['../door.wav']\ngain = 1");
    test_write("p/earshot.toml", "[pack]\nroots = [\n'dor', 'x/*']\ninclude = ['ui/*']");
    const char *errors = refused("");
    assert_contains(errors,
                    "p/earshot.toml:3: the root 'dor' matches no sound; did you mean 'door'?");
    assert_contains(errors, "p/earshot.toml:4: warning: the include 'ui/*' matches no sound");
    assert_contains(errors, "p/x/typo.sound.toml:2: ");
    assert_contains(errors, "p/x/bad.wav: ");
    assert_contains(errors, "3 errors, so nothing was written");
    assert_string_equal(refused(""), errors);

    test_write("p/earshot.toml", "[pack]\nroots = ['door']\nrots = 1");
    assert_contains(refused(""), "p/earshot.toml:3: ");
    test_write("p/earshot.toml", "[pack]\nroots = ['door']\ninclude = ['ui/*']");
    cook("");
    assert_string_equal(shipped(EAR_ASSET_SOUND), "door ");
}

// There are more than can be under way at once, and the long ones finish out of turn.
static void two_cooks_give_the_same_bytes(void **state) {
    (void)state;
    for (int i = 0; i < 300; i++)
        write_noise(test_text("p/%d.wav", i), i % 100 == 0 ? 200000 : 100);
    assert_contains(cook("").out, "; 300 cooked, 0 from the cache\n");
    assert_contains(test_shell("earshot cook p -o p/1.earpack").out, "; 0 cooked, 300 from");
    assert_contains(test_shell("cp -R p q; cd q; earshot cook . -o 2.earpack --no-cache").out,
                    "; 300 cooked, 0 from");
    assert_true(test_same_files("game.earpack", "p/1.earpack"));
    assert_true(test_same_files("game.earpack", "q/2.earpack"));
    write_noise("p/7.wav", 101);
    assert_contains(cook("").out, "; 1 cooked, 299 from");
}

static void write_old_pack(void) {
    write_waves("a.wav");
    cook("");
    assert_int_equal(test_shell("cp game.earpack old").status, 0);
}

static void a_full_disk_leaves_the_old_pack(void **state) {
    (void)state;
    write_old_pack();
    write_noise("p/long.wav", 200000);
    test_run run = test_shell("ulimit -f 100; earshot cook p -o game.earpack");
    assert_int_equal(run.status, 1);
    assert_contains(run.err, "game.earpack: cannot write");
    assert_true(test_same_files("game.earpack", "old"));
    assert_string_equal(test_shell("find . -name '*.tmp'").out, "");
}

// The cook warns of each truncated file into a pipe that nobody reads until the signal is sent.
// There are more warnings than a pipe holds, so it is certain to be part way through its pack.
static test_run signal_a_cook(const char *signal_name) {
    write_old_pack();
    size_t size;
    write_noise("whole.wav", 200);
    const char *bytes = test_read("whole.wav", &size);
    for (int i = 0; i < 400; i++)
        test_write_bytes(test_text("p/%0240d.wav", i), bytes, size - 100);
    return test_shell("mkfifo pipe; earshot cook p -o game.earpack --no-cache 2>pipe & "
                      "{ read -r line; kill -%s $!; cat >&2; } <pipe; wait $!",
                      signal_name);
}

static void a_killed_cook_leaves_the_old_pack(void **state) {
    (void)state;
    assert_int_equal(signal_a_cook("KILL").status, 128 + 9);
    assert_true(test_same_files("game.earpack", "old"));
}

static void an_interrupted_cook_leaves_nothing_else(void **state) {
    (void)state;
    test_run run = signal_a_cook("INT");
    assert_int_equal(run.status, 1);
    assert_contains(run.err, "interrupted, so nothing was written");
    assert_true(test_same_files("game.earpack", "old"));
    assert_string_equal(test_shell("find . -name '*.tmp'").out, "");
}

static void the_bar_is_drawn_on_a_terminal(void **state) {
    (void)state;
    if (test_shell("script -qec true /dev/null").status != 0)
        skip();
    write_waves("a.wav");
    assert_contains(test_shell("script -qec 'earshot cook p -o a.earpack' /dev/null").out,
                    "#] 1/1");
}

static void bad_paths_are_refused(void **state) {
    (void)state;
    assert_contains(refused(""), "p: there is no such folder");
    write_waves("a.wav");
    assert_int_equal(test_shell("earshot cook p").status, 2);
    assert_int_equal(test_shell("earshot cook p -o p/a.wav").status, 2);
    assert_contains(test_shell("earshot cook p -o no/a.earpack").err, "no/a.earpack: cannot write");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(every_file_is_in_one_bucket),
        TEST(a_document_may_name_what_no_glob_finds),
        RIG_TEST(a_pack_plays_as_its_folder_did),
        TEST(aliases_follow_their_sounds),
        TEST(a_streamed_file_does_not_also_ship_as_a_wave),
        RIG_TEST(one_language_ships_with_the_first_for_its_gaps),
        TEST(one_tree_gives_several_packs),
        TEST(every_fault_in_what_ships_is_reported_and_no_other),
        TEST(two_cooks_give_the_same_bytes),
        TEST(a_full_disk_leaves_the_old_pack),
        TEST(a_killed_cook_leaves_the_old_pack),
        TEST(an_interrupted_cook_leaves_nothing_else),
        TEST(the_bar_is_drawn_on_a_terminal),
        TEST(bad_paths_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
