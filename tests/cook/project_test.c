// earshot.toml: defaults, aliases and locales. Each holds from the folder and from its pack.
#include "support/rig.h"

static test_audio render_both_ways(const char *take) {
    test_run cook = test_shell("earshot cook p -o p.earpack");
    assert_int_equal(cook.status, 0);
    test_audio from_folder = render_take(take, "--project p --cues cues.jsonl");
    assert_int_equal(rename("p", ".gone"), 0);
    test_audio from_pack = render_take(take, "--pack p.earpack --cues packed.jsonl");
    assert_int_equal(rename(".gone", "p"), 0);
    assert_true(audio_difference(from_folder, from_pack, 1) == 0);
    assert_true(test_same_files("cues.jsonl", "packed.jsonl"));
    return audio_channel(from_folder, 0);
}

static void later_defaults_win_and_a_document_wins_over_all(void **state) {
    (void)state;
    const char *files[] = {"top", "vo/a", "vo/deep/b", "vo/deep/c"};
    for (size_t i = 0; i < EAR_COUNT(files); i++)
        audio_write(test_text("p/%s.wav", files[i]), audio_constant(100, 0.5F));
    test_write("p/vo/deep/c.sound.toml", "gain_db = 0");
    test_write("p/earshot.toml", "[[defaults]]\nmatch = 'vo/**'\ngain_db = -20\nbus = 'ui'\n"
                                 "[[defaults]]\nmatch = ['x', 'vo/deep/*']\ngain_db = -40\n");
    test_audio out =
        render_both_ways("0 set bus.ui.volume 0.5\n0 play top pan=-1\n0.1 play vo/a pan=-1\n"
                         "0.2 play vo/deep/b pan=-1\n0.3 play vo/deep/c pan=-1");
    static const double expected[] = {0.5, 0.025, 0.0025, 0.25};
    for (size_t i = 0; i < EAR_COUNT(expected); i++)
        assert_near(out.samples[4800 * i], expected[i], 1e-6);
}

static void an_alias_is_the_same_sound(void **state) {
    (void)state;
    audio_write("p/new/door.wav", audio_constant(100, 0.5F));
    test_write("p/new/door.sound.toml", "cooldown = 1");
    test_write("p/earshot.toml", "aliases = { 'oldest' = 'old/door', 'old/door' = 'new/door' }");
    assert_int_equal(render_both_ways("0 play oldest\n0.5 play new/door").frames, 24000);
    assert_contains(test_read("cues.jsonl", NULL), "\"play\", \"sound\": \"new/door\"");
    assert_contains(test_read("cues.jsonl", NULL), "\"reason\": \"cooldown\"");
}

static void write_languages(void) {
    audio_write("p/en/hello.wav", audio_constant(100, 0.1F));
    audio_write("p/de/hello.wav", audio_constant(100, 0.2F));
    audio_write("p/en/bye.wav", audio_constant(100, 0.3F));
    test_write("p/hello.sound.toml", "waves = ['{locale}/hello.wav']");
    test_write("p/bye.sound.toml", "waves = ['{locale}/bye*']");
    test_write("p/earshot.toml", "locales = ['en', 'de']");
}

static void the_locale_setting_picks_the_language_else_the_first(void **state) {
    (void)state;
    write_languages();
    test_audio out = render_both_ways(
        "0 play hello pan=-1\n0.1 set locale de\n0.1 play hello pan=-1\n0.2 play bye pan=-1");
    for (size_t i = 0; i < 3; i++)
        assert_near(out.samples[4800 * i], 0.1 * ((double)i + 1), 1e-6);
    test_write("t.take", "0 set locale fr\n0 play hello");
    assert_contains(test_shell("earshot render t.take --project p -o t.wav").err,
                    "no locale 'fr', so 'en' plays");
}

static void language_packs_stack(void **state) {
    (void)state;
    write_languages();
    assert_int_equal(
        test_shell(
            "earshot cook p --locale en -o en.earpack && earshot cook p --locale de -o de.earpack")
            .status,
        0);
    test_rig *rig = rig_open();
    ear_mount_pack(rig->engine, "de.earpack");
    rig_play(rig, "hello", once());
    rig_run_to(rig, 1000);
    ear_mount_pack(rig->engine, "en.earpack");
    rig_play(rig, "hello", once());
    ear_set_setting_text(rig->engine, "locale", "de");
    rig_play(rig, "hello", once());
    rig_run_to(rig, 2000);
    static const char *const waves[] = {"de/hello", "en/hello", "de/hello"};
    for (size_t i = 0; i < EAR_COUNT(waves); i++)
        assert_string_equal(rig_event(rig, EAR_EVENT_PLAY, 0, i).wave, waves[i]);
    assert_string_equal(rig->log.text, "");
}

static void each_fault_names_its_line(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"\nlocale = ['en']", ":2: unknown key 'locale'; did you mean 'locales'?"},
        {"locales = ['en',\n'en']", ":2: the locale 'en' is listed twice"},
        {"[aliases]\na = 'b'\nb = 'a'", ":2: the alias 'a' leads round in a circle"},
        {"[aliases]\ndoor2 = 'nothing'", ":2: no sound is named 'nothing'"},
        {"[[defaults]]\ngain_db = 1", ":1: [[defaults]] needs a 'match'"},
        {"[[defaults]]\nmatch = '*'\nbus = 'musci'", ":3: no bus is named 'musci'"},
        {"[pack]\nroot = ['a']", ":2: unknown key 'root'; did you mean 'roots'?"},
        {"[pack.a]\nlocale = 'de'", ":2: 'de' is not among the project's 'locales'"},
    };
    audio_write("door.wav", audio_constant(100, 0.5F));
    test_write("t.take", "0 play door\n0 play door2");
    for (size_t i = 0; i < EAR_COUNT(cases); i++) {
        test_write("earshot.toml", cases[i][0]);
        test_run run = test_shell("earshot render t.take -o t.wav");
        assert_int_equal(run.status, 1);
        assert_contains(run.err, test_text("earshot.toml%s", cases[i][1]));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(later_defaults_win_and_a_document_wins_over_all),
        RIG_TEST(an_alias_is_the_same_sound),
        RIG_TEST(the_locale_setting_picks_the_language_else_the_first),
        RIG_TEST(language_packs_stack),
        RIG_TEST(each_fault_names_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
