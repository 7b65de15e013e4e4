#ifndef EAR_TAKE_RECORD_H
#define EAR_TAKE_RECORD_H

#include "base/bytes.h"

#include <earshot/record.h>

// What ear_save_recording would write. Free it with ear_buffer_free.
ear_buffer ear_print_recording(ear_recording *recording);

// It ends by itself after that many, with a warning, and can still be saved.
void ear_limit_recording(ear_recording *recording, size_t most_commands);

#endif
