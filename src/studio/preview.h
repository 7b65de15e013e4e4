// Pictures of the project's audio files and documents.
#ifndef EAR_STUDIO_PREVIEW_H
#define EAR_STUDIO_PREVIEW_H

#include "studio/request.h"

bool ear_route_picture(ear_request *request);

#endif
