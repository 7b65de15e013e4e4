#include "support/scene.h"

void scene_write_waves(void) {
    audio_write("steady.wav", audio_constant(4800, (float)SCENE_PEAK));
    audio_write("low.wav", audio_sine(4800, 200, SCENE_PEAK, EAR_SAMPLE_RATE));
    audio_write("tone.wav", audio_sine(4800, 1000, SCENE_PEAK, EAR_SAMPLE_RATE));
    test_audio click = audio_constant(64, 0);
    click.samples[0] = (float)SCENE_PEAK;
    audio_write("click.wav", click);
}

void scene_write_sound(const char *name, const char *wave, const char *placement) {
    test_write(test_text("%s.sound.toml", name),
               test_text("waves = ['%s.wav']\nloop = %s\n[placement]\n%s\n", wave,
                         strcmp(wave, "click") == 0 ? "false" : "true", placement));
}

test_rig *scene_open_with(ear_engine_options options) {
    test_rig *rig = rig_open_with(options);
    assert_true(ear_mount_folder(rig->engine, "."));
    return rig;
}

test_rig *scene_open(ear_layout layout) {
    ear_engine_options options = rig_options();
    options.layout = layout;
    options.voices = 64;
    options.virtual_voices = 64;
    return scene_open_with(options);
}

ear_vector scene_point(double bearing, double elevation, double metres) {
    double round = bearing * EAR_PI / 180, up = elevation * EAR_PI / 180;
    return (ear_vector){metres * sin(round) * cos(up), metres * sin(up),
                        -metres * cos(round) * cos(up)};
}

ear_voice scene_play_at(test_rig *rig, const char *sound, ear_vector position) {
    ear_play_options options = once();
    options.position = &position;
    return rig_play(rig, sound, options);
}

ear_voice scene_play_from(test_rig *rig, const char *sound, ear_emitter emitter) {
    ear_play_options options = once();
    options.emitter = emitter;
    return rig_play(rig, sound, options);
}

ear_emitter scene_emitter(test_rig *rig, ear_vector position) {
    ear_emitter emitter = ear_add_emitter(rig->engine, &(ear_transform){.position = position});
    assert_true(emitter != 0);
    return emitter;
}

void scene_put(test_rig *rig, ear_emitter emitter, ear_vector position) {
    ear_transform transform = {.position = position, .teleports = true};
    assert_int_equal(ear_move_emitter(rig->engine, emitter, &transform), EAR_OK);
}

void scene_put_listener(test_rig *rig, ear_vector position, ear_vector facing, ear_vector up) {
    ear_transform transform = {.position = position, .facing = facing, .up = up, .teleports = true};
    assert_int_equal(ear_move_listener(rig->engine, 0, &transform), EAR_OK);
}

void scene_tick(test_rig *rig, size_t frames) {
    assert_int_equal(ear_update(rig->engine, (float)frames / EAR_SAMPLE_RATE), EAR_OK);
    rig_run_to(rig, rig->frames + frames);
}

scene_gains scene_settle(test_rig *rig) {
    rig_run_to(rig, rig->frames + 3072);
    scene_gains gains = {0};
    for (size_t i = 0; i < rig->channels; i++) {
        gains.channel[i] = rig->samples[(rig->frames - 1) * rig->channels + i] / SCENE_PEAK;
        gains.total = hypot(gains.total, gains.channel[i]);
    }
    return gains;
}

double scene_level(test_audio audio) {
    return audio_rms(audio) * sqrt(audio.channels);
}

scene_range scene_level_range(test_audio audio, size_t window) {
    scene_range range = {INFINITY, 0};
    for (size_t first = 0; first + window <= audio.frames; first += window) {
        double level = scene_level(audio_slice(audio, first, window));
        range = (scene_range){fmin(range.least, level), scene_worse(range.most, level)};
    }
    return range;
}

double scene_roughness_db(test_audio audio) {
    assert_above(audio_peak(audio), 1e-4);
    double worst = 0;
    for (int channel = 0; channel < audio.channels; channel++)
        worst = scene_worse(worst, audio_roughness(audio_channel(audio, channel)));
    return to_db(worst / SCENE_PEAK);
}

double scene_hertz(test_audio audio) {
    double first = 0, last = 0, cycles = -1;
    for (size_t i = 1; i < audio.frames; i++) {
        double before = audio.samples[(i - 1) * (size_t)audio.channels];
        double after = audio.samples[i * (size_t)audio.channels];
        if (before >= 0 || after < 0)
            continue;
        last = (double)i - after / (after - before);
        first = ++cycles == 0 ? last : first;
    }
    assert_above(cycles, 1);
    return cycles * audio.rate / (last - first);
}

double scene_worse(double worst, double error) {
    return isnan(worst) || fabs(worst) >= fabs(error) ? fabs(worst) : fabs(error);
}
