// The bus tree: volumes, meters, and the sum of each bus into its parent.
#include "mixer/state.h"

#include "base/maths.h"

#include <string.h>

#define METER_FALL 0.987795F // per block: 20 dB a second
#define METER_FLOOR 1e-6F

float (*ear_bus_lanes(ear_mixer_bus *bus))[EAR_BLOCK] {
    if (!bus->has_signal)
        memset(bus->lanes, 0, sizeof bus->lanes);
    bus->has_signal = true;
    return bus->lanes;
}

void ear_bus_note_onset(ear_mixer *mixer, uint32_t bus, int64_t frame) {
    for (; mixer->buses[bus].sounding_from > frame; bus = mixer->buses[bus].parent)
        mixer->buses[bus].sounding_from = frame;
}

static void draw_curve(ear_mixer *mixer, ear_mixer_bus *bus, uint32_t until) {
    uint32_t frames = until - bus->curve_frames;
    for (uint32_t i = 0; i < frames; i++)
        bus->curve[bus->curve_frames + i] = ear_ramp_after(&bus->volume, i);
    ear_ramp_advance(&bus->volume, frames);
    bus->curve_frames = until;
    mixer->pool_changed |= bus->volume.frames_left == 0;
}

void ear_bus_set_volume(ear_mixer *mixer, const ear_mixer_command *command, uint32_t offset) {
    ear_mixer_bus *bus = &mixer->buses[command->bus];
    draw_curve(mixer, bus, offset);
    // Voices are mixed last, so those that begin earlier in this block have yet to say so.
    for (uint32_t i = 0; offset > 0 && bus->sounding_from == INT64_MAX && i < mixer->active_count;
         i++)
        if (mixer->voices[mixer->active[i]].phase == EAR_PHASE_WAITING)
            ear_voice_advance(mixer, &mixer->voices[mixer->active[i]], offset);
    bool silent = bus->sounding_from >= mixer->frame + offset;
    ear_ramp_to(&bus->volume, command->value,
                command->declick && silent ? 0 : command->ramp_frames);
}

void ear_mixer_rate_buses(ear_mixer *mixer) {
    for (uint32_t i = 0; i < mixer->bus_count; i++) {
        ear_mixer_bus *bus = &mixer->buses[i];
        float above = i == EAR_MASTER_BUS ? 1 : mixer->buses[bus->parent].audibility;
        bus->audibility = above * EAR_MAX(ear_ramp_highest(&bus->volume), bus->coming_volume);
        bus->coming_volume = 0;
    }
}

static void apply_volume(ear_mixer *mixer, ear_mixer_bus *bus) {
    bool moving = bus->curve_frames > 0 || bus->volume.frames_left > 0;
    if (moving)
        draw_curve(mixer, bus, EAR_BLOCK);
    bus->curve_frames = 0;
    if (!bus->has_signal || (!moving && bus->volume.target == 1))
        return;
    for (size_t i = 0; !moving && i < EAR_BLOCK; i++)
        bus->curve[i] = bus->volume.target;
    for (size_t lane = 0; lane < EAR_LANES; lane++)
        mixer->kernels->multiply(bus->lanes[lane], bus->curve, EAR_BLOCK);
}

static void meter(const ear_mixer *mixer, ear_mixer_bus *bus) {
    bus->meter = bus->meter > METER_FLOOR ? bus->meter * METER_FALL : 0;
    for (size_t lane = 0; bus->has_signal && lane < EAR_LANES; lane++) {
        float peak = mixer->kernels->peak(bus->lanes[lane], EAR_BLOCK);
        bus->meter = EAR_MAX(bus->meter, peak);
    }
}

void ear_mixer_mix_buses(ear_mixer *mixer) {
    for (uint32_t i = mixer->bus_count; i-- > 0;) {
        ear_mixer_bus *bus = &mixer->buses[i];
        apply_volume(mixer, bus);
        meter(mixer, bus);
        mixer->report.bus_peaks[i] = bus->meter;
        bus->sounding_from = bus->has_signal ? mixer->frame : INT64_MAX;
        if (!bus->has_signal || i == EAR_MASTER_BUS)
            continue;
        float(*above)[EAR_BLOCK] = ear_bus_lanes(&mixer->buses[bus->parent]);
        for (size_t lane = 0; lane < EAR_LANES; lane++)
            mixer->kernels->mix_ramp(above[lane], bus->lanes[lane], 1, 0, EAR_BLOCK);
        bus->has_signal = false;
    }
}
