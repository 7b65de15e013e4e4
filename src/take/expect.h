// The verb `expect`.
#ifndef EAR_TAKE_EXPECT_H
#define EAR_TAKE_EXPECT_H

#include "take/cast.h"

// A level that is being measured.
typedef struct ear_level_window {
    const ear_command *command;
    ear_place place;
    int64_t first, end; // frames of the take
    uint32_t channels;
    double peak, squares;
} ear_level_window;

// Whether the line makes sense.
bool ear_expect_check(const ear_cast *cast, const ear_command *command, ear_report *report);

bool ear_expect_is_level(const ear_command *command);

// For `playing` and `stopped`: judges the voice as it is now.
void ear_expect_state(ear_engine *engine, ear_voice voice, const ear_command *command,
                      ear_report *report);

ear_level_window ear_window_open(const ear_command *command, uint32_t channels, ear_place place);

// Takes what it needs from these frames. When they reach its end it judges, and is true.
bool ear_window_listen(ear_level_window *window, int64_t first, const float *samples, size_t frames,
                       ear_report *report);

#endif
