#include "openal_player.h"

#include "base/maths.h"

#define AL_ALEXT_PROTOTYPES
#include <AL/al.h>
#include <AL/alc.h>
#include <AL/alext.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// How the library names the bsinc24 that alsoft.conf asks for.
#define RESAMPLER_NAME "23rd order Sinc"

typedef struct openal {
    ALCdevice *device;
    ALCcontext *context;
    ALsizei voices;
    ALuint *sources, *buffers;
} openal;

static void check_errors(const char *doing) {
    ALenum error = alGetError();
    if (error != AL_NO_ERROR)
        bench_fail("OpenAL Soft: %s while %s", alGetString(error), doing);
}

static const char *resampler_name(void) {
    return alGetStringiSOFT(AL_RESAMPLER_NAME_SOFT, alGetInteger(AL_DEFAULT_RESAMPLER_SOFT));
}

static void open_context(openal *self) {
    // Read once, at the library's first call. With the null driver it looks for no sound server.
    setenv("ALSOFT_CONF", BENCH_OPENAL_SETTINGS, 1);
    setenv("ALSOFT_DRIVERS", "null", 1);
    const ALCint attributes[][2] = {
        {ALC_FREQUENCY, EAR_SAMPLE_RATE},
        {ALC_FORMAT_CHANNELS_SOFT, ALC_STEREO_SOFT},
        {ALC_FORMAT_TYPE_SOFT, ALC_FLOAT_SOFT},
        {ALC_OUTPUT_LIMITER_SOFT, ALC_FALSE},
        {ALC_HRTF_SOFT, ALC_FALSE},
        {ALC_MONO_SOURCES, self->voices},
        {0, 0},
    };
    self->device = alcLoopbackOpenDeviceSOFT(NULL);
    if (self->device)
        self->context = alcCreateContext(self->device, (const ALCint *)attributes);
    if (!self->context || !alcMakeContextCurrent(self->context))
        bench_fail("OpenAL Soft: cannot open a loopback device");

    ALCint limiter = ALC_TRUE;
    alcGetIntegerv(self->device, ALC_OUTPUT_LIMITER_SOFT, 1, &limiter);
    if (limiter != ALC_FALSE)
        bench_fail("OpenAL Soft: its limiter is on");
    if (strcmp(resampler_name(), RESAMPLER_NAME) != 0)
        bench_fail("%s: OpenAL Soft took the resampler `%s`, not bsinc24", BENCH_OPENAL_SETTINGS,
                   resampler_name());
}

static openal *open_openal(uint32_t voices) {
    openal *self = bench_alloc(1, sizeof *self);
    self->voices = (ALsizei)voices;
    self->sources = bench_alloc(voices, sizeof *self->sources);
    self->buffers = bench_alloc(voices, sizeof *self->buffers);
    open_context(self);
    alGenSources(self->voices, self->sources);
    alGenBuffers(self->voices, self->buffers);
    check_errors("making sources");
    return self;
}

static void close_openal(void *state) {
    openal *self = state;
    alcMakeContextCurrent(self->context);
    alDeleteSources(self->voices, self->sources);
    alDeleteBuffers(self->voices, self->buffers);
    alcMakeContextCurrent(NULL);
    alcDestroyContext(self->context);
    alcCloseDevice(self->device);
    free(self->sources);
    free(self->buffers);
    free(self);
}

static void render(void *state, float *samples) {
    openal *self = state;
    alcRenderSamplesSOFT(self->device, samples, BENCH_BLOCK_FRAMES);
}

static void check_all_playing(void *state) {
    openal *self = state;
    alcMakeContextCurrent(self->context);
    for (ALsizei i = 0; i < self->voices; i++) {
        ALint source_state = 0;
        alGetSourcei(self->sources[i], AL_SOURCE_STATE, &source_state);
        if (source_state != AL_PLAYING)
            bench_fail("OpenAL Soft: source %d is not playing", i);
    }
}

static void load_loop(openal *self, uint32_t index, const int16_t *wave, size_t bytes) {
    alBufferData(self->buffers[index], AL_FORMAT_MONO16, wave, (ALsizei)bytes, EAR_SAMPLE_RATE);
    alSourcei(self->sources[index], AL_BUFFER, (ALint)self->buffers[index]);
    alSourcei(self->sources[index], AL_LOOPING, AL_TRUE);
}

// OpenAL pans by position: here, on the arc between speakers 30 degrees to each side.
static void set_pan(ALuint source, float pan) {
    double angle = pan * EAR_PI / 6;
    alSource3f(source, AL_POSITION, (float)sin(angle), 0, (float)-cos(angle));
}

static openal *open_pan_probe(void) {
    int16_t half_scale[BENCH_BLOCK_FRAMES];
    for (size_t i = 0; i < BENCH_BLOCK_FRAMES; i++)
        half_scale[i] = 16384;
    openal *probe = open_openal(1);
    load_loop(probe, 0, half_scale, sizeof half_scale);
    alSourcePlay(probe->sources[0]);
    return probe;
}

// Its pan law is not of constant power and is not specified, so it is measured on one steady voice.
static double power_gain_at(openal *probe, float pan) {
    alcMakeContextCurrent(probe->context);
    set_pan(probe->sources[0], pan);
    float samples[2 * BENCH_BLOCK_FRAMES];
    render(probe, samples); // the gains glide during this block
    render(probe, samples);
    double gain = ((double)samples[0] * samples[0] + (double)samples[1] * samples[1]) / 0.25;
    if (!(gain > 0.5 && gain < 1.1))
        bench_fail("OpenAL Soft: a lone voice panned to %g has a power gain of %g", pan, gain);
    return gain;
}

bench_player bench_openal_play(const bench_scene *scene) {
    openal *probe = open_pan_probe();
    openal *self = open_openal(scene->voices);
    double expected_power = 0;
    for (uint32_t i = 0; i < scene->voices; i++) {
        const bench_voice *voice = bench_scene_voice(scene, i);
        expected_power += voice->power * power_gain_at(probe, voice->pan);
        alcMakeContextCurrent(self->context);
        load_loop(self, i, voice->wave, sizeof voice->wave);
        alSourcef(self->sources[i], AL_GAIN, voice->gain);
        alSourcef(self->sources[i], AL_PITCH, voice->pitch);
        set_pan(self->sources[i], voice->pan);
    }
    alSourcePlayv(self->voices, self->sources);
    check_errors("starting voices");
    close_openal(probe);
    return (bench_player){.name = "OpenAL Soft",
                          .voices = scene->voices,
                          .expected_power = expected_power,
                          .state = self,
                          .render = render,
                          .check = check_all_playing,
                          .close = close_openal};
}

void bench_openal_describe(void) {
    openal *self = open_openal(1);
    printf("OpenAL Soft: %s, resampler bsinc24 (%s)\n", alGetString(AL_VERSION), resampler_name());
    close_openal(self);
}
