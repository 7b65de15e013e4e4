#include "engine/probe.h"

#include "engine/state.h"

#include <string.h>

static void fill(ear_engine *engine, ear_vector source, ear_probe *found) {
    const ear_acoustics *acoustics = &engine->acoustics;
    int64_t now = ear_mixer_clock(engine->mixer);
    // A spot needs an emitter, and the listener's is the one that always exists.
    ear_spot spot = {.placement = ear_placement_defaults(), .emitter = EAR_LISTENER};
    spot.offset = ear_vector_subtract(source, ear_spot_position(engine, &spot, now));
    ear_hearing hearing;
    ear_heard heard;
    ear_spot_listen(engine, &spot, now, &hearing);
    ear_hear(&heard, acoustics->simulation->vantage, acoustics->zones, &hearing.span, &hearing.ways,
             hearing.member, true);
    *found = (ear_probe){.scene = ear_scene_retain(engine->geometry.scene),
                         .span = hearing.span,
                         .ways = hearing.ways,
                         .detours = hearing.detours,
                         .echo_count = heard.echo_count};
    memcpy(found->echoes, heard.echoes, sizeof found->echoes);
}

bool ear_engine_probe(ear_engine *engine, ear_vector source, ear_probe *found) {
    ear_lock(engine->mutex);
    bool is_ready = engine->geometry.scene && engine->acoustics.hall;
    if (is_ready)
        fill(engine, source, found);
    ear_unlock(engine->mutex);
    return is_ready;
}
