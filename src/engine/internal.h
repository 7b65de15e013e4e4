// What the take runner, the cooker and the tools need beyond the public API. It is not installed.
// Like the public functions, each of these takes the engine's lock.
#ifndef EAR_ENGINE_INTERNAL_H
#define EAR_ENGINE_INTERNAL_H

#include "model/command.h"
#include "pack/mount.h"

#include <earshot/earshot.h>

// An id that no voice ever has. A command with it is checked as one on a voice, and does nothing.
#define EAR_ANY_VOICE ((ear_voice)1)

// Likewise for an emitter; and the id by which a move names the listener.
#define EAR_ANY_EMITTER ((ear_emitter)1)
#define EAR_THE_LISTENER ((ear_emitter)1 << 20)

// EAR_PLAYER in a command, which names no emitter for it.
#define EAR_THE_PLAYER ((ear_emitter)0)

const ear_allocator *ear_engine_allocator(const ear_engine *engine);

// A report that goes to the engine's log and its last error. It takes no lock.
ear_report ear_engine_report(ear_engine *engine);

// Takes over the source. Null notes that a mount has failed, and has been reported.
ear_mount ear_engine_mount(ear_engine *engine, ear_source *source);

// Whether the engine would accept the command: its numbers, bus and setting. It changes nothing.
bool ear_engine_check(ear_engine *engine, const ear_command *command, ear_report *report);

// Queues a command for the next commit. A play gets its `voice` here, and an emitter its id.
bool ear_engine_submit(ear_engine *engine, ear_command *command, ear_report *report);

// The part of ear_update that sets submitted commands going.
void ear_engine_commit(ear_engine *engine);

// As ear_load_sound, with the line that is to be blamed if the sound is missing.
ear_result ear_engine_preload_from(ear_engine *engine, const char *sound, ear_place origin);

// Loads a level and its emitters' sounds, and keeps them ready. Ask again while it is
// EAR_ASSET_LOADING.
ear_asset_state ear_engine_preload_level(ear_engine *engine, const char *name, ear_place origin);

// Whether a level has, or once loaded may have, something of that name to move. It offers their
// names to `nearest`, which may be null.
bool ear_engine_has_part(ear_engine *engine, const char *name, ear_nearest *nearest);

// Offers the buses' names to `nearest`, which may be null.
bool ear_engine_has_bus(ear_engine *engine, const char *bus, ear_nearest *nearest);

// Sees everything that changes what is heard, as it happens. It is called under the engine's lock.
typedef struct ear_observer {
    // A play has its voice, and any changes made to it while it waited for its frame.
    void (*command)(void *user, const ear_command *command);
    void (*other)(void *user, const char *what); // a change that no command stands for
    void *user;
} ear_observer;

// There is one at a time: false if there is another. It first sees the settings, parameters,
// snapshots and places that are in force. One with no functions ends the observing.
bool ear_engine_observe(ear_engine *engine, ear_observer observer);

// Calls `visit` with a `set` for each setting that is not at its default, under the engine's lock.
void ear_engine_each_setting(ear_engine *engine, void (*visit)(void *user, const ear_command *set),
                             void *user);

const ear_engine_options *ear_engine_options_of(const ear_engine *engine);

typedef struct ear_activity {
    bool busy;           // something is playing, or about to
    const char *endless; // a sound that will go on until it is stopped, or null
    int64_t quiet_from;  // when not busy, the frame after the last that was heard
} ear_activity;

ear_activity ear_engine_activity(ear_engine *engine);

// For a sound that would not end by itself, how long to hear it for: twice round, for a plain loop.
// Else 0.
double ear_engine_audition_seconds(ear_engine *engine, const char *sound);

// Whether a loaded sound uses that audio file, given from its project's root.
bool ear_engine_uses_file(ear_engine *engine, const char *file);

// As ear_explain.
void ear_engine_explain(ear_engine *engine, ear_voice voice, ear_buffer *out);

// With `open_on_demand`, begins to open the device, as the first play does.
void ear_engine_demand_device(ear_engine *engine);

// Blocks in which the mixer met a denormal number.
uint32_t ear_engine_denormal_blocks(ear_engine *engine);

#endif
