#include "engine/state.h"

// Short and fixed, since no later order reaches the half that is fading out.
enum {
    CROSSFADE_FRAMES = EAR_SAMPLE_RATE / 100
};

// On workers, the time that a stream is given to read its new place before the old one fades.
enum {
    STREAM_LEAD_FRAMES = EAR_SAMPLE_RATE / 25
};

// Where the part will be by that frame, in seconds, if nothing changes its course.
static double seconds_by(ear_engine *engine, const ear_part *part, int64_t frame) {
    int64_t from = EAR_MAX(ear_mixer_read_status(engine->mixer)->frame, part->born);
    double pitch = part->held ? 0 : ear_part_pitch(part, &engine->plays.items[part->play]);
    return (ear_part_wave_frame(engine, part) + (double)EAR_MAX(frame - from, 0) * pitch) /
           part->wave->wave.rate;
}

// The mixer can carry a place from wave to wave, but a stream must be opened at one.
static bool give_source(ear_engine *engine, const ear_part *old, ear_part *plan, double seek,
                        bool *seeks) {
    plan->offset = ear_part_wave_frame(engine, old);
    if (!*seeks && plan->wave == old->wave && plan->loops == old->loops)
        return true;
    if (plan->wave->stream && engine->options.jobs == EAR_JOBS_WORKERS) {
        plan->born = EAR_MAX(plan->born, ear_mixer_clock(engine->mixer) + STREAM_LEAD_FRAMES);
        engine->plays.items[plan->play].last_order = plan->born;
    }
    plan->offset = ear_part_frame_at(plan, *seeks ? seek : seconds_by(engine, old, plan->born));
    *seeks |= plan->wave->stream || old->stream;
    plan->stream = NULL;
    plan->source = (ear_mixer_source){&plan->wave->wave, NULL};
    return !plan->wave->stream || ear_part_open_stream(engine, plan);
}

void ear_part_hand_over(ear_engine *engine, ear_part *old, const ear_part *changed, int64_t frame,
                        double seek) {
    if (!ear_parts_have_slot(engine) || !ear_orders_have_room(engine)) {
        ear_report report = ear_engine_report(engine);
        ear_warn(&report, EAR_NOWHERE, "'%s' cannot seek or change now: no voice is free",
                 engine->plays.items[old->play].wish.subject);
        return;
    }
    ear_part plan = *changed;
    plan.took_over = true;
    plan.born = EAR_MAX(frame, old->took_over ? old->born : 0);
    bool seeks = seek >= 0;
    if (!give_source(engine, old, &plan, seek, &seeks))
        return;
    ear_part_unlink(engine, old);
    const ear_part *part = ear_part_add(engine, &plan);
    ear_order(engine, &(ear_mixer_command){
                          .frame = part->born,
                          .op = EAR_OP_HAND_OVER,
                          .slot = (uint32_t)(part - engine->parts),
                          .serial = part->serial,
                          .bus = part->bus,
                          .ramp_frames = CROSSFADE_FRAMES,
                          .hand_over = {.source = part->source,
                                        .from_slot = (uint32_t)(old - engine->parts),
                                        .from_serial = old->serial,
                                        .offset = part->stream ? 0 : part->offset,
                                        .priority = part->priority,
                                        .loop = part->loops,
                                        .seeks = seeks},
                      });
    // A stop sent early went to the old slot, and may not have begun.
    if (part->stop.ramp_frames)
        ear_order_part(engine, part, EAR_OP_STOP, 0, part->stop);
}
