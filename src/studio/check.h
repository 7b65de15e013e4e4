// The faults of a file's unsaved text, as the cookers find them.
#ifndef EAR_STUDIO_CHECK_H
#define EAR_STUDIO_CHECK_H

#include "studio/request.h"

bool ear_route_check(ear_request *request);

#endif
