// The system's devices, through cubeb. In a build without it, there are none.
#ifndef EAR_OUTPUT_CUBEB_BACKEND_H
#define EAR_OUTPUT_CUBEB_BACKEND_H

#include <earshot/backend.h>

extern const ear_backend ear_cubeb_backend;

#endif
