#include "support/rig.h"

enum {
    RIGS_MAX = 64,
    EVENTS_MAX = 1 << 15
};

static test_rig *open_rigs[RIGS_MAX];

void rig_close(test_rig *rig) {
    for (size_t i = 0; i < RIGS_MAX; i++)
        if (open_rigs[i] == rig)
            open_rigs[i] = NULL;
    ear_destroy(rig->engine);
    free(rig->samples);
    free(rig->events);
    free(rig);
}

int rig_leave(void **state) {
    for (size_t i = 0; i < RIGS_MAX; i++)
        if (open_rigs[i])
            rig_close(open_rigs[i]);
    return test_leave(state);
}

ear_engine_options rig_options(void) {
    ear_engine_options options;
    ear_engine_defaults(&options, sizeof options);
    options.output = EAR_OUTPUT_MANUAL;
    options.jobs = EAR_JOBS_INLINE;
    return options;
}

test_rig *rig_open_with(ear_engine_options options) {
    size_t place = 0;
    while (place < RIGS_MAX && open_rigs[place])
        place++;
    test_rig *rig = place < RIGS_MAX ? calloc(1, sizeof *rig) : NULL;
    if (!rig)
        abort();
    open_rigs[place] = rig;
    rig->events = calloc(EVENTS_MAX, sizeof *rig->events);
    options.log = test_log_line;
    options.log_user = &rig->log;
    rig->engine = ear_create(&options);
    assert_non_null(rig->engine);
    rig->channels = ear_get_channels(rig->engine);
    return rig;
}

test_rig *rig_open(void) {
    return rig_open_with(rig_options());
}

test_rig *rig_open_folder(const char *path) {
    test_rig *rig = rig_open();
    assert_true(ear_mount_folder(rig->engine, path));
    return rig;
}

void rig_add(test_rig *rig, const char *name, test_audio audio) {
    ear_pcm_options format;
    ear_pcm_defaults(&format, sizeof format);
    format.channels = (uint32_t)audio.channels;
    format.rate = (uint32_t)audio.rate;
    assert_int_equal(ear_add_pcm(rig->engine, name, audio.samples, (uint32_t)audio.frames, &format),
                     EAR_OK);
}

ear_play_options once(void) {
    ear_play_options options;
    ear_play_defaults(&options, sizeof options);
    return options;
}

ear_play_options looping(void) {
    ear_play_options options = once();
    options.loop = EAR_LOOP_ON;
    return options;
}

ear_voice rig_play(test_rig *rig, const char *sound, ear_play_options options) {
    ear_voice voice = ear_play(rig->engine, sound, &options);
    assert_true(voice != 0);
    return voice;
}

void rig_run_to(test_rig *rig, size_t frame) {
    assert_true(frame >= rig->frames);
    if (frame > rig->capacity) {
        rig->capacity = frame * 2;
        float *grown = realloc(rig->samples, rig->capacity * rig->channels * sizeof *grown);
        if (!grown)
            abort();
        rig->samples = grown;
    }
    assert_int_equal(ear_update(rig->engine, 0), EAR_OK);
    if (frame > rig->frames)
        assert_int_equal(ear_render(rig->engine, rig->samples + rig->frames * rig->channels,
                                    (uint32_t)(frame - rig->frames)),
                         EAR_OK);
    rig->frames = frame;
    while (rig->event_count < EVENTS_MAX &&
           ear_poll_event(rig->engine, &rig->events[rig->event_count], sizeof(ear_event)))
        rig->event_count++;
}

static test_audio copy_of(const test_rig *rig, size_t first, size_t frames) {
    test_audio audio = audio_silence(frames, (int)rig->channels, EAR_SAMPLE_RATE);
    memcpy(audio.samples, rig->samples + first * rig->channels,
           frames * rig->channels * sizeof(float));
    return audio;
}

test_audio rig_output(test_rig *rig, size_t frames) {
    size_t latency = ear_get_latency(rig->engine);
    rig_run_to(rig, EAR_MAX(frames + latency, rig->frames));
    return copy_of(rig, latency, frames);
}

test_audio rig_next(test_rig *rig, size_t frames) {
    rig_run_to(rig, rig->frames + frames);
    return copy_of(rig, rig->frames - frames, frames);
}

test_audio rig_left(test_rig *rig, size_t frames) {
    return audio_channel(rig_output(rig, frames), 0);
}

static bool matches(const ear_event *event, ear_event_kind kind, ear_voice voice) {
    return event->kind == kind && (!voice || event->voice == voice);
}

size_t rig_count(test_rig *rig, ear_event_kind kind, ear_voice voice) {
    size_t count = 0;
    for (size_t i = 0; i < rig->event_count; i++)
        count += matches(&rig->events[i], kind, voice);
    return count;
}

ear_event rig_event(test_rig *rig, ear_event_kind kind, ear_voice voice, size_t index) {
    for (size_t i = 0; i < rig->event_count; i++)
        if (matches(&rig->events[i], kind, voice) && index-- == 0)
            return rig->events[i];
    fail_msg("too few '%s' events; the log:\n%s", ear_event_kind_name(kind), rig->log.text);
    return (ear_event){.sound = "", .wave = "", .reason = ""};
}

test_audio render_take(const char *take_text, const char *options) {
    test_write("test.take", take_text);
    test_run run = test_shell("earshot render test.take -o .out.wav %s", options);
    assert_string_equal(run.err, "");
    assert_int_equal(run.status, 0);
    return audio_read(".out.wav");
}

double audio_difference(test_audio a, test_audio b, double gain) {
    assert_int_equal(a.frames, b.frames);
    assert_int_equal(a.channels, b.channels);
    double worst = 0;
    for (size_t i = 0; i < a.frames * (size_t)a.channels; i++) {
        assert_true(isfinite(a.samples[i]));
        worst = fmax(worst, fabs(a.samples[i] - b.samples[i] * gain));
    }
    return worst;
}
