// The whole API. Units are seconds and hertz, decibels where a name ends in _db, and a ratio for
// pitch. A frame is one sample per channel at EAR_SAMPLE_RATE.
//
// Unless its comment says otherwise, a function may be called from any thread but an audio
// callback. None of them waits for the audio thread.
#ifndef EARSHOT_EARSHOT_H
#define EARSHOT_EARSHOT_H

#include <earshot/assets.h>
#include <earshot/backend.h>
#include <earshot/bus.h>
#include <earshot/core.h>
#include <earshot/engine.h>
#include <earshot/events.h>
#include <earshot/level.h>
#include <earshot/movement.h>
#include <earshot/output.h>
#include <earshot/parameters.h>
#include <earshot/pcm.h>
#include <earshot/record.h>
#include <earshot/settings.h>
#include <earshot/sfx.h>
#include <earshot/space.h>
#include <earshot/studio.h>
#include <earshot/surface.h>
#include <earshot/voice.h>

#endif
