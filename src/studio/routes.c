// Which function answers each request.
#include "studio/routes.h"

#include "studio/check.h"
#include "studio/level.h"
#include "studio/preview.h"
#include "studio/procedural.h"

const ear_studio_route ear_studio_routes[] = {
    {"GET", "api/files", ear_route_list_files},
    {"GET", "api/file", ear_route_read_file},
    {"PUT", "api/file", ear_route_write_file},
    {"GET", "api/devices", ear_route_list_devices},

    {"POST", "api/check", ear_route_check},
    {"POST", "api/picture", ear_route_picture},
    {"GET", "api/sfx", ear_route_describe_sfx},
    {"POST", "api/sfx", ear_route_read_sfx},
    {"POST", "api/sfx/picture", ear_route_picture_sfx},
    {"POST", "api/sfx/supply", ear_route_supply_sfx},
    {"PUT", "api/sfx/export", ear_route_export_sfx},

    {"POST", "api/recording", ear_route_begin_recording},
    {"PUT", "api/recording", ear_route_save_recording},
    {"DELETE", "api/recording", ear_route_drop_recording},

    {"GET", "api/level", ear_route_describe_level},
    {"GET", "api/level/plan", ear_route_draw_plan},
    {"GET", "api/level/paths", ear_route_find_paths},

    {0},
};
