// The engine's insides, and what its files offer one another. All of it is under the engine's lock.
//
// A call becomes a command, which waits for ear_update and then for its frame. Carrying it out
// changes a play, which is what a voice id names, and sends orders to that play's parts, each of
// which is one slot in the mixer.
#ifndef EAR_ENGINE_STATE_H
#define EAR_ENGINE_STATE_H

#include "assets/store.h"
#include "base/maths.h"
#include "base/queue.h"
#include "engine/internal.h"
#include "mixer/mixer.h"
#include "model/settings.h"
#include "output/output.h"

#define EAR_NONE UINT32_MAX

// When a change begins, and how long it takes.
typedef struct ear_timing {
    int64_t frame;
    uint32_t ramp_frames;
    bool declick; // no time was asked for
} ear_timing;

typedef enum ear_play_phase {
    EAR_PLAY_FREE,
    EAR_PLAY_QUEUED,  // its command has not been carried out
    EAR_PLAY_WAITING, // for its sound to load, or for a slot
    EAR_PLAY_ACTIVE,
} ear_play_phase;

typedef struct ear_play_record {
    ear_voice id; // its place in the low bits; the rest counts the uses of that place
    ear_play_phase phase;
    ear_command wish; // the play command, with the changes made since
    ear_asset_id asset;
    ear_feed *pushed; // with the type of its samples, for a pushed voice
    ear_sample_type pushed_type;
    uint32_t first_part;     // those that are leaving are not linked
    uint32_t part_count;     // but are counted
    int64_t ended_at;        // the latest end of a part so far
    uint32_t earlier, later; // among all plays that are no longer queued
    uint32_t older, newer;   // among its sound's active plays; `newer` also links the free ones
    uint32_t stopped_buses[EAR_BUSES_MAX / 32]; // while it was waiting, a bit for each
    bool started;
    bool finished;           // its last part played to its end
    const char *stop_reason; // null until it is stopped
    int64_t over_at;         // once stopped, when it no longer counts as playing
    int64_t last_order;      // the frame of the latest order to its parts, stops aside
} ear_play_record;

typedef struct ear_live_stream {
    ear_job job;
    ear_stream *stream;
    ear_loaded_sound *sound;
    ear_report report;
    uint32_t parts; // that read it
    bool filling;
} ear_live_stream;

typedef struct ear_part {
    uint32_t serial;
    bool used;
    bool leaving; // it has handed over, and is only fading out
    uint32_t play;
    uint32_t next; // among its play's parts, or the free ones
    ear_loaded_sound *sound;
    const ear_loaded_wave *wave; // null for a pushed voice
    ear_live_stream *stream;
    ear_mixer_source source;
    ear_asset_id asset;
    uint64_t play_number; // with the wave played before, what its draw came from
    uint32_t wave_before;
    float gain, pitch;             // the sound's own share of each
    float first_gain, first_pitch; // all of each, as it was started
    uint32_t bus;
    uint8_t priority;
    bool begun, loops, held;
    bool live;         // it counts against the limit on voices
    bool took_over;    // from another part
    int64_t born;      // the frame on which it starts or takes over
    uint32_t offset;   // where in its wave
    int64_t resumed;   // the frame of its last resume
    int64_t pause_end; // when its pause has faded out
    uint64_t sequence; // counts parts as they start
    float strength;    // its whole gain, to find the weakest by
    ear_timing stop;   // its ramp is 0 until it is stopped
} ear_part;

// What a sound's rules remember from one play to the next.
typedef struct ear_sound_history {
    uint64_t plays;
    uint32_t last_wave;
    int64_t last_frame;
    uint32_t oldest, newest; // its active plays
} ear_sound_history;

typedef struct ear_bus_record {
    const char *name;
    uint8_t parent;
    bool paused;
    double volume; // as last asked for
} ear_bus_record;

typedef struct ear_timed_command {
    ear_command command;
    uint64_t order;
} ear_timed_command;

struct ear_engine {
    ear_engine_options options;
    const ear_allocator *allocator;
    ear_mutex *mutex;
    ear_thread *service;
    bool closing;

    ear_mutex *log_mutex; // workers log without the engine's lock
    ear_result last_code;
    char last_error[EAR_MESSAGE_MAX];

    const ear_kernels *kernels;
    ear_mixer *mixer;
    ear_output *output;
    ear_store store;
    ear_names names; // strings that commands and events point to

    ear_queue submitted;                   // commands that wait for ear_update
    EAR_ARRAY(ear_timed_command) timeline; // a heap of those that wait for their frame
    uint64_t commands_timed;
    ear_queue backlog; // orders for which the mixer's ring had no room
    ear_queue events;

    EAR_ARRAY(ear_play_record) plays;
    uint32_t free_play, first_play, last_play;
    ear_queue waiting; // the ids of plays in EAR_PLAY_WAITING, and of some that have left it
    ear_part *parts;
    uint32_t slot_count, slots_touched, free_part;
    uint64_t parts_started;
    uint32_t live_parts; // neither stopping nor handed over
    uint32_t events_lost;
    int64_t quiet_from;
    EAR_ARRAY(ear_sound_history) histories; // by asset

    EAR_ARRAY(ear_live_stream *) streams;
    ear_workers *stream_workers;
    ear_observer observer;

    ear_bus_record buses[EAR_BUSES_MAX];
    uint32_t bus_count;
    double settings[EAR_SETTING_COUNT];       // in force
    double asked_settings[EAR_SETTING_COUNT]; // as last asked for
    const char *asked_locale;
};

// The bit that says a time was given, unless it is EAR_DEFAULT_RAMP.
static inline uint32_t ear_ramp_bit(float seconds, ear_argument argument) {
    return seconds == (float)EAR_DEFAULT_RAMP ? 0 : EAR_BIT(argument);
}

// commands.c
ear_result ear_engine_call(ear_engine *engine, ear_command *command); // takes the lock
bool ear_commands_submit(ear_engine *engine, ear_command *command, ear_report *report);
void ear_commands_commit(ear_engine *engine);
void ear_commands_run_due(ear_engine *engine);
int64_t ear_commands_next_frame(const ear_engine *engine);
// Tells the observer of a change that no command stands for.
void ear_observe_other(ear_engine *engine, const char *what);

// orders.c: commands to the mixer.
bool ear_orders_init(ear_engine *engine);
bool ear_orders_have_room(ear_engine *engine);
void ear_order(ear_engine *engine, const ear_mixer_command *order);
void ear_order_part(ear_engine *engine, const ear_part *part, ear_mixer_op op, float value,
                    ear_timing timing);
void ear_orders_flush(ear_engine *engine);
// A negative time is the default ramp.
ear_timing ear_timing_of(const ear_engine *engine, int64_t frame, double seconds);

// plays.c
ear_sound_history *ear_history_of(ear_engine *engine,
                                  ear_asset_id asset); // null when out of memory
ear_play_record *ear_play_create(ear_engine *engine, const ear_command *command, ear_asset_id asset,
                                 ear_report *report);
ear_play_record *ear_play_find(ear_engine *engine, ear_voice voice);
uint32_t ear_play_index(const ear_engine *engine, const ear_play_record *play);
// Takes it out of the queue. From here on, EAR_EACH_PLAY visits it in its turn: the order in which
// voices are dealt with decides the last bit of their sum, so it must not depend on their ids.
void ear_play_enter(ear_engine *engine, ear_play_record *play);
ear_play_record *ear_play_at(ear_engine *engine, uint32_t index); // null for EAR_NONE
// NOLINTBEGIN(bugprone-macro-parentheses): `play` is declared here
#define EAR_EACH_PLAY(play, engine)                                                                \
    for (ear_play_record *play = ear_play_at(engine, (engine)->first_play); play;                  \
         play = ear_play_at(engine, play->later))
// NOLINTEND(bugprone-macro-parentheses)
// From activation until it is stopped or ends, a play counts against its sound's polyphony.
void ear_play_activate(ear_engine *engine, ear_play_record *play);
void ear_play_discount(ear_engine *engine, const ear_play_record *play);
// Frees it, with its last event: `ended` if it had started, else `suppressed`.
void ear_play_finish(ear_engine *engine, ear_play_record *play, int64_t frame, const char *reason);
bool ear_play_is_over(ear_engine *engine, const ear_play_record *play, int64_t frame);
ear_voice_state ear_play_state(ear_engine *engine, const ear_play_record *play);
void ear_plays_free(ear_engine *engine);

// parts.c
bool ear_parts_have_slot(const ear_engine *engine);
// Fills a free slot from the plan, as a part of the plan's play.
ear_part *ear_part_add(ear_engine *engine, const ear_part *plan);
void ear_part_free(ear_engine *engine, ear_part *part);
ear_part *ear_first_part(ear_engine *engine, const ear_play_record *play);
ear_part *ear_next_part(ear_engine *engine, const ear_part *part);

void ear_part_unlink(ear_engine *engine, ear_part *part);
void ear_part_set_live(ear_engine *engine, ear_part *part, bool live);
float ear_part_gain(const ear_part *part, const ear_play_record *play);
float ear_part_pitch(const ear_part *part, const ear_play_record *play);
uint32_t ear_part_frame_at(const ear_part *part, double seconds);
// Its place in its wave, as the mixer last reported.
uint32_t ear_part_wave_frame(const ear_engine *engine, const ear_part *part);
// Its bus, priority and looping, from its play and its sound. False if there is no such bus.
bool ear_part_follow_rules(ear_engine *engine, ear_part *plan, const ear_sound *rules);
// False until the mixer has seen it.
bool ear_part_status(const ear_engine *engine, const ear_part *part, ear_slot_status *status);
// NOLINTBEGIN(bugprone-macro-parentheses): `part` is declared here
#define EAR_EACH_PART(part, engine, play)                                                          \
    for (ear_part *part = ear_first_part(engine, play); part; part = ear_next_part(engine, part))
// NOLINTEND(bugprone-macro-parentheses)

// start.c: the rules that decide whether and how a play begins.
void ear_play_begin(ear_engine *engine, ear_play_record *play, int64_t frame);
void ear_plays_retry_waiting(ear_engine *engine);

// draw.c: which wave, how loud and at what pitch, for a sound's next play.
typedef struct ear_draw {
    uint32_t wave;
    double gain_db, pitch;
} ear_draw;
ear_draw ear_draw_next(const ear_loaded_sound *sound, uint64_t seed, const char *name,
                       ear_sound_history *history);

void ear_part_take_draw(const ear_engine *engine, ear_part *plan, ear_loaded_sound *sound,
                        ear_draw draw);

// streams.c: a plan whose wave is a stream is given its own reading of it, from its offset.
bool ear_part_open_stream(ear_engine *engine, ear_part *plan);
void ear_streams_update(ear_engine *engine);
void ear_streams_free(ear_engine *engine);

// reload.c: the store's hook.
void ear_sound_edited(void *user, ear_asset_id asset);

// steer.c: a negative fade is the default.
ear_timing ear_play_in_order(ear_play_record *play, ear_timing timing);
void ear_play_stop(ear_engine *engine, ear_play_record *play, int64_t frame, double fade,
                   const char *reason);
void ear_play_sync_pause(ear_engine *engine, ear_play_record *play, ear_timing timing);
void ear_steer(ear_engine *engine, const ear_command *command);

// hand_over.c: a voice cannot jump, or change its bus or its wave, without a click. A copy of the
// part, with `changed`'s values, takes over in a short crossfade. A negative `seek` keeps its
// place.
void ear_part_hand_over(ear_engine *engine, ear_part *old, const ear_part *changed, int64_t frame,
                        double seek);

// feedback.c: what the mixer says has happened.
void ear_feedback_read(ear_engine *engine);

// buses.c
void ear_buses_init(ear_engine *engine);
uint32_t ear_bus_find(const ear_engine *engine, const char *name); // or EAR_NONE
uint32_t ear_bus_require(const ear_engine *engine, const char *name, ear_report *report);
bool ear_bus_is_paused(const ear_engine *engine, uint32_t bus);
bool ear_bus_was_stopped(const ear_engine *engine, const ear_play_record *play, uint32_t bus);
void ear_bus_steer(ear_engine *engine, const ear_command *command);

// settings.c
void ear_settings_init(ear_engine *engine);
void ear_project_changed(void *user); // the store's hook
bool ear_settings_check(ear_engine *engine, const ear_command *command, ear_report *report);
void ear_settings_visit(ear_engine *engine, void (*visit)(void *user, const ear_command *set),
                        void *user);
void ear_settings_note(ear_engine *engine, const ear_command *command);
void ear_settings_apply(ear_engine *engine, const ear_command *command);

// events.c
void ear_emit(ear_engine *engine, const ear_play_record *play, ear_event event);

// voices.c
bool ear_play_command_from(ear_command *command, const char *sound, const ear_play_options *options,
                           ear_report *report);

#endif
