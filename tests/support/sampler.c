#include "support/sampler.h"

#include "support/audio.h"

const sampler_file sampler_files[] = {
    {"earshot.toml", "aliases = { \"old/name\" = \"door\" }\n"
                     "[[defaults]]\n"
                     "match = \"do*\"\n"
                     "pitch = 1.25\n"},
    {"mix.toml", "[buses.sfx]\n"
                 "gain_db = -3.5\n"},
    {"door.sound.toml", "waves = [\"step-*.wav\"]\n"
                        "select = \"sequential\"\n"
                        "[[curves]]\n"
                        "parameter = \"rpm\"\n"
                        "target = \"gain_db\"\n"
                        "points = [[1000, -0.5], [7000.5, -6.5]]\n"},
    {"yard.level.toml", "[[mesh]]\n"
                        "file = \"wall.obj\"\n"
                        "scale = 1.5\n"
                        "[materials.\"chêne\"]\n"
                        "transmission_loss_db = 8.5\n"
                        "[[shape]]\n"
                        "kind = \"box\"\n"
                        "position = [0, 0, -1.5]\n"
                        "size = [8, 8, 0.05]\n"
                        "material = \"tile\"\n"},
    {"wall.obj", "v -9.5 -9.5 -2.25\n"
                 "v 9.5 -9.5 -2.25\n"
                 "v 0 9.5 -2.25\n"
                 "usemtl chêne\n"
                 "f 1 2 3\n"},
    {"tile.dh-material", "{\n\"surface\": { \"kind\": \"fabric\", \"grip\": 0.3 }\n}\n"},
    {"coin.osfx", "wave SINE\n"
                  "sustain 0.125\n"
                  "decay 0.1\n"},
    {"zap.json", "{\n\"wave_type\": 1,\n\"p_env_sustain\": 0.125, \"p_env_decay\": 0.1\n}\n"},
    {"blip.sfxj", "{\n\"properties\": { \"sustainTime\": 0.125, \"decayTime\": 0.1 }\n}\n"},
    {"me.profile", "bus.sfx.volume = 0.25\n"},
    {"a.take", "0 level yard\n"
               "0 param rpm 3500.5\n"
               "0 play old/name at=0.5,0,-5.5\n"
               "0 play coin gain_db=-3.5\n"
               "0.01 play zap pan=-0.25\n"
               "0.02 play blip\n"
               "0.02 play door\n"
               "0.05 end\n"},
    {0},
};

void sampler_write(const char *folder) {
    for (const sampler_file *file = sampler_files; file->name; file++)
        test_write(test_text("%s/%s", folder, file->name), file->text);
    audio_write(test_text("%s/step-1.wav", folder), audio_sine(4800, 500, 0.5, 48000));
    audio_write(test_text("%s/step-2.wav", folder), audio_sine(4800, 700, 0.5, 48000));
}
