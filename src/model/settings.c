#include "model/settings.h"

const ear_setting ear_settings[EAR_SETTING_COUNT] = {
    [EAR_SETTING_BUS_VOLUME] = {"bus.NAME.volume", 1, 0, 1,
                                "The player's slider for a bus, linear"},
    [EAR_SETTING_RAMP] = {"mixer.ramp", 0.01, EAR_RAMP_MIN, 1,
                          "Seconds that a change takes when no time is given"},
    [EAR_SETTING_INAUDIBLE_DB] =
        {"mixer.inaudible_db", -96, -200, -20,
         "A voice whose gain, with its buses', is under this goes virtual"},
    [EAR_SETTING_LIMITER_CEILING_DB] = {"limiter.ceiling_db", -1, -60, 0,
                                        "The highest peak that the limiter lets out"},
    [EAR_SETTING_LIMITER_RELEASE] = {"limiter.release", 0.1, 0.005, 2,
                                     "Seconds in which the limiter lets go of 63% of its cut"},
    [EAR_SETTING_LOOKAHEAD] = {"engine.lookahead", 0.1, 0.01, 2,
                               "Seconds early that timed commands go to a real-time mixer"},
    [EAR_SETTING_LOCALE] = {"locale", 0, 0, 0,
                            "The language that {locale} stands for; empty for the project's first"},
};
