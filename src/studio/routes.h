#ifndef EAR_STUDIO_ROUTES_H
#define EAR_STUDIO_ROUTES_H

#include "studio/request.h"

typedef struct ear_studio_route {
    const char *method, *path; // null after the last
    bool (*answer)(ear_request *request);
} ear_studio_route;

extern const ear_studio_route ear_studio_routes[];

#endif
