// The routes of the Level view. They only read; their answers' types are in page/level/survey.js.
#ifndef EAR_STUDIO_LEVEL_H
#define EAR_STUDIO_LEVEL_H

#include "studio/request.h"

#define EAR_STANDING_HEIGHT 1.6 // of the ears, in metres

// level.c
bool ear_route_describe_level(ear_request *request);
bool ear_route_find_paths(ear_request *request);
// A value from the query. False, with an error, unless it is a number in that range.
bool ear_request_number(ear_request *request, const char *key, double low, double high,
                        double *number);
bool ear_request_point(ear_request *request, ear_vector *point); // from x, y and z

// level_plan.c
bool ear_route_draw_plan(ear_request *request);

#endif
