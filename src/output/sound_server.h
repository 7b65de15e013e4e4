// Whether a Unix sound server is there. Each is asked through its own client library, which alone
// knows where the user's settings point; a missing library means no server. Neither prints.
#ifndef EAR_OUTPUT_SOUND_SERVER_H
#define EAR_OUTPUT_SOUND_SERVER_H

#include <stdbool.h>

// PulseAudio, or PipeWire in its place. One that stays mute for a few seconds counts as absent.
bool ear_pulse_is_running(void);

bool ear_jack_is_running(void);

#endif
