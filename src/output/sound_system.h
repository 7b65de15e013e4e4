// Chooses which of cubeb's back ends to ask for.
//
// cubeb_init takes a name only as a first choice: if that back end fails, or is unknown, it goes on
// through all the others, and some of those print to standard error. So it is given only the name
// of one that is known to start.
#ifndef EAR_OUTPUT_SOUND_SYSTEM_H
#define EAR_OUTPUT_SOUND_SYSTEM_H

// The one that the environment variable EARSHOT_AUDIO_BACKEND names, else this platform's first
// that is running. Null if there is none, with why in `reason` (EAR_DEVICE_TEXT_MAX bytes).
const char *ear_choose_sound_system(char *reason);

#endif
