// A game outside the checkout. It plays one sound, from a pack or with FOLDER from a folder, and
// fails unless that is heard.
#include <earshot/earshot.h>

#include <stdio.h>

int main(int argc, char **argv) {
    ear_engine_options options;
    ear_engine_defaults(&options, sizeof options);
    options.output = EAR_OUTPUT_MANUAL;
    options.jobs = EAR_JOBS_INLINE;
    ear_engine *audio = argc == 3 ? ear_create(&options) : NULL;
    if (!audio)
        return 2;
#ifdef FOLDER
    ear_mount_folder(audio, argv[1]);
#else
    ear_mount_pack(audio, argv[1]);
#endif
#ifdef STUDIO
    if (!ear_start_studio(audio, argv[1], NULL))
        return 1;
#endif
    ear_play(audio, argv[2], NULL);
    static float samples[2 * EAR_SAMPLE_RATE];
    ear_render(audio, samples, EAR_SAMPLE_RATE);
    ear_destroy(audio);
    double energy = 0;
    for (size_t i = 0; i < sizeof samples / sizeof *samples; i++)
        energy += (double)samples[i] * samples[i];
    printf("%.6f\n", energy);
    return energy < 1;
}
