#include "engine/state.h"

// Short and fixed, since no later order reaches the half that is fading out.
enum {
    CROSSFADE_FRAMES = EAR_SAMPLE_RATE / 100
};

void ear_part_hand_over(ear_engine *engine, ear_part *old, const ear_part *changed, int64_t frame,
                        double seek) {
    if (!ear_parts_have_slot(engine) || !ear_orders_have_room(engine)) {
        ear_report report = ear_engine_report(engine);
        ear_warn(&report, EAR_NOWHERE, "'%s' cannot seek or change now: no voice is free",
                 engine->plays.items[old->play].wish.subject);
        return;
    }
    ear_part plan = *changed;
    ear_slot_status status;
    plan.took_over = true;
    plan.born = EAR_MAX(frame, old->took_over ? old->born : 0);
    if (seek >= 0)
        plan.offset = ear_part_frame_at(&plan, seek);
    else if (ear_part_status(engine, old, &status))
        plan.offset = status.frame;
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
                                        .offset = part->offset,
                                        .priority = part->priority,
                                        .loop = part->loops,
                                        .seeks = seek >= 0},
                      });
    // A stop sent early went to the old slot, and may not have begun.
    if (part->stop.ramp_frames)
        ear_order_part(engine, part, EAR_OP_STOP, 0, part->stop);
}
