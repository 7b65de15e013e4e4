// The ways from a source to the listener, in the terms that a probe prints and draws.
#ifndef EAR_CLI_PROBE_PATHS_H
#define EAR_CLI_PROBE_PATHS_H

#include "engine/probe.h"

// Where a path meets a surface. The strings are the scene's.
typedef struct cli_contact {
    ear_vector at;
    const char *material;
    const char *part; // empty where it has no name
} cli_contact;

// Each loss is beyond that of the straight way in the open.
typedef struct cli_wall {
    cli_contact contact;
    double loss_db[EAR_OCTAVES];
} cli_wall;

typedef struct cli_detour {
    uint32_t corner_count;
    ear_vector corners[EAR_CORNERS_MAX]; // from the source
    double metres;
    double loss_db[EAR_OCTAVES];
} cli_detour;

typedef struct cli_echo {
    cli_contact contact;
    double metres;
    double delay;   // seconds after the direct sound
    double gain_db; // against the source at a metre
} cli_echo;

typedef struct cli_paths {
    ear_vector source, listener;
    double metres;
    double loss_db[EAR_OCTAVES]; // through the walls and round the corners together
    uint32_t wall_count, detour_count, echo_count;
    cli_wall walls[EAR_WALLS_MAX];                                     // from the source
    cli_detour detours[EAR_DETOURS + 1] /* and that through a door */; // the shorter first
    cli_echo echoes[EAR_ECHOES];                                       // the earliest first
} cli_paths;

void cli_paths_from(cli_paths *paths, const ear_probe *probed);

#endif
