// A character's two loops. Each has a voice only while it is to be heard.
#include "engine/state.h"

enum {
    RETRY_FRAMES = EAR_SAMPLE_RATE / 4 // before a loop that was refused or stopped starts again
};

static void fade_away(ear_engine *engine, ear_rush_loop *loop, int64_t frame) {
    ear_steer(engine, &(ear_command){.verb = EAR_VERB_STOP,
                                     .given = EAR_ARG(FADE),
                                     .frame = frame,
                                     .voice = loop->voice,
                                     .fade = (float)engine->settings[EAR_SETTING_SMOOTHING]});
    loop->voice = 0;
}

static void follow(ear_engine *engine, const ear_mover *mover, ear_rush_loop *loop,
                   ear_asset_id asset, ear_rush rush, int64_t frame) {
    if (loop->voice && loop->asset != asset)
        fade_away(engine, loop, frame);
    if (asset == EAR_NONE)
        return;
    float smoothing = (float)engine->settings[EAR_SETTING_SMOOTHING];
    ear_command command = {
        .frame = frame, .gain_db = (float)ear_gain_to_db(rush.gain), .pitch = (float)rush.pitch};
    const ear_play_record *play = ear_play_find(engine, loop->voice);
    if (play && !play->stop_reason) {
        command.verb = EAR_VERB_ADJUST;
        command.voice = loop->voice;
        command.over = smoothing;
        command.given = (command.gain_db != loop->gain_db ? EAR_ARG(GAIN_DB) : 0) |
                        (command.pitch != loop->pitch ? EAR_ARG(PITCH) : 0) | EAR_ARG(OVER);
        if (command.given != EAR_ARG(OVER))
            ear_steer(engine, &command);
    } else if (!loop->voice || frame >= loop->tried_at + RETRY_FRAMES) {
        command.given = EAR_ARG(LOOP) | EAR_ARG(FADE);
        command.emitter = mover->character;
        command.loop = true;
        command.fade = smoothing;
        loop->voice = ear_foley_start(engine, asset, command, NULL);
        loop->asset = asset;
        loop->tried_at = frame;
    }
    loop->gain_db = command.gain_db;
    loop->pitch = command.pitch;
}

void ear_mover_follow_rush(ear_engine *engine, ear_mover *mover, int64_t frame) {
    ear_rush rush = ear_gait_rush(&mover->gait, engine->settings);
    bool scrapes = mover->gait.state == EAR_MOVER_GROUND;
    const ear_foley_set *set =
        rush.gain > 0 ? ear_foley_set_for(engine, scrapes ? EAR_FOLEY_SCRAPE : EAR_FOLEY_WIND,
                                          mover->footing.kind)
                      : NULL;
    ear_asset_id asset = set ? set->sounds[0] : EAR_NONE;
    follow(engine, mover, &mover->scrape, scrapes ? asset : EAR_NONE, rush, frame);
    follow(engine, mover, &mover->wind, scrapes ? EAR_NONE : asset, rush, frame);
}
