#include "model/settings.h"

const char *const ear_layout_names[] = {"auto", "mono", "stereo", "binaural", "quad",
                                        "5.1",  "7.1",  "ambix",  NULL};

const ear_setting ear_settings[EAR_SETTING_COUNT] = {
    [EAR_SETTING_BUS_VOLUME] = {"bus.NAME.volume", 1, 0, 1, "The player's slider for a bus, linear",
                                NULL},
    [EAR_SETTING_RAMP] = {"mixer.ramp", 0.01, EAR_RAMP_MIN, 1,
                          "Seconds that a change takes when no time is given", NULL},
    [EAR_SETTING_INAUDIBLE_DB] = {"mixer.inaudible_db", -96, -200, -20,
                                  "A voice whose gain, with its buses', is under this goes virtual",
                                  NULL},
    [EAR_SETTING_LIMITER_CEILING_DB] = {"limiter.ceiling_db", -1, -60, 0,
                                        "The highest peak that the limiter lets out", NULL},
    [EAR_SETTING_LIMITER_RELEASE] = {"limiter.release", 0.1, 0.005, 2,
                                     "Seconds in which the limiter lets go of 63% of its cut",
                                     NULL},
    [EAR_SETTING_LOOKAHEAD] = {"engine.lookahead", 0.1, 0.01, 2,
                               "Seconds early that timed commands go to a real-time mixer", NULL},
    [EAR_SETTING_LAYOUT] = {"layout", 0, 0, 0,
                            "mono, stereo, binaural, quad, 5.1 or 7.1; auto is the output's own",
                            ear_layout_names},
    [EAR_SETTING_DIRECT_VOICES] =
        {"binaural.direct_voices", 32, 0, 8192,
         "How many of the strongest `auto` voices get a filter of their own", NULL},
    [EAR_SETTING_DOPPLER] = {"space.doppler", 1, 0, 10, "Scales every sound's Doppler shift", NULL},
    [EAR_SETTING_AIR] = {"space.air", 1, 0, 100, "Scales the distance over which air absorbs",
                         NULL},
    [EAR_SETTING_ACOUSTICS_BUDGET] =
        {"acoustics.budget", 1, 0.1, 16,
         "Scales the rays and searches of each update of the acoustics", NULL},
    [EAR_SETTING_ACOUSTICS_INTERVAL] = {"acoustics.interval", 0.1, 0.02, 2,
                                        "Seconds from one update of the acoustics to the next",
                                        NULL},
    [EAR_SETTING_POLL_INTERVAL] = {"output.poll_interval", 0.5, 0.02, 60,
                                   "Seconds from one look at the devices to the next", NULL},
    [EAR_SETTING_DEBOUNCE] =
        {"output.debounce", 0.25, 0, 10,
         "Seconds for which a change of device must stand before it is followed", NULL},
    [EAR_SETTING_RETRY_INTERVAL] =
        {"output.retry_interval", 1, 0.02, 60,
         "Seconds until a device that would not open is tried again; it doubles", NULL},
    [EAR_SETTING_MAX_RETRY_INTERVAL] = {"output.max_retry_interval", 8, 0.02, 600,
                                        "The longest that that wait becomes", NULL},
    [EAR_SETTING_OUTPUT_FADE] = {"output.fade", 0.008, 0, 0.5,
                                 "Seconds in which a device fades in, or out", NULL},
    [EAR_SETTING_DEVICE] = {"output.device", 0, 0, 0,
                            "The id of the device to play on; empty for the system's default",
                            NULL},
    [EAR_SETTING_LOCALE] = {"locale", 0, 0, 0,
                            "The language that {locale} stands for; empty for the project's first",
                            NULL},
};
