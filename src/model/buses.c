#include "model/buses.h"

const char *const ear_standard_buses[EAR_STANDARD_BUSES] = {"master", "sfx", "ui", "music"};
