// In binaural, chooses the placed voices that get their own filter: those whose sounds ask for one,
// and the strongest of those that leave it to us. The rest share the ambisonic bus.
#include "mixer/state.h"

static bool contends(const ear_mixer_voice *voice) {
    return voice->placed && voice->in_pool && !ear_voice_has_ended(voice) &&
           voice->placed->spot.placement.binaural == EAR_TIER_AUTO;
}

// A holder keeps its filter until another is clearly louder.
static uint64_t claim_of(const ear_mixer_voice *voice, uint64_t rank) {
    return voice->placed->course.wants_direct ? ear_rank_with_head_start(rank) : rank;
}

// The least claim that wins.
static uint64_t find_threshold(ear_mixer *mixer) {
    uint64_t *claims = mixer->ranks + mixer->slot_count;
    uint32_t count = 0;
    for (uint32_t i = 0; i < mixer->active_count; i++) {
        const ear_mixer_voice *voice = &mixer->voices[mixer->active[i]];
        if (contends(voice))
            claims[count++] = claim_of(voice, mixer->ranks[i]);
    }
    mixer->tiers_contested = count > mixer->direct_voices;
    return mixer->tiers_contested ? ear_lowest_winner(claims, count, mixer->direct_voices) : 0;
}

void ear_mixer_choose_tiers(ear_mixer *mixer) {
    mixer->tiers_contested = false;
    mixer->report.voices_direct = 0;
    if (mixer->placed_count == 0 || mixer->stage.layouts[0] != EAR_LAYOUT_BINAURAL)
        return;
    uint64_t least = mixer->direct_voices > 0 ? find_threshold(mixer) : UINT64_MAX;
    for (uint32_t i = 0; i < mixer->active_count; i++) {
        const ear_mixer_voice *voice = &mixer->voices[mixer->active[i]];
        ear_placed *placed = voice->placed;
        // One that is on its way out, and so has no rank, stays as it is.
        if (!placed || !voice->in_pool || mixer->ranks[i] == 0)
            continue;
        bool direct = contends(voice) ? claim_of(voice, mixer->ranks[i]) >= least
                                      : placed->spot.placement.binaural == EAR_TIER_DIRECT;
        placed->course.wants_direct = direct;
        atomic_store_explicit(&placed->is_direct, direct, memory_order_relaxed);
        mixer->report.voices_direct += direct;
    }
}
