// The procedural panel's routes. Each but the first takes a sound as its body.
#ifndef EAR_STUDIO_PROCEDURAL_H
#define EAR_STUDIO_PROCEDURAL_H

#include "studio/request.h"

bool ear_route_describe_sfx(ear_request *request);
bool ear_route_read_sfx(ear_request *request);
bool ear_route_picture_sfx(ear_request *request);
bool ear_route_supply_sfx(ear_request *request);
bool ear_route_export_sfx(ear_request *request);

#endif
