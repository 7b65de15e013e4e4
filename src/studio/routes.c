// Which function answers each request.
#include "studio/routes.h"

const ear_studio_route ear_studio_routes[] = {
    {"GET", "api/files", ear_route_list_files},
    {"GET", "api/file", ear_route_read_file},
    {"PUT", "api/file", ear_route_write_file},
    {"GET", "api/devices", ear_route_list_devices},

    {"POST", "api/recording", ear_route_begin_recording},
    {"PUT", "api/recording", ear_route_save_recording},
    {"DELETE", "api/recording", ear_route_drop_recording},

    {0},
};
