#include "synth/foley_recipes.h"

#define OFF EAR_FOLEY_OFF

// clang-format off
static const ear_foley_recipe recipes[EAR_SURFACE_KINDS] = {
    // Each begins: ms of a step and an impact, their LUFS, toe, bounce. Then its layers:
    //   source             step impact scrape  low   high attack decay count  ring

    // The floor is too massive to ring: this is the shoe's knock, and grit under it.
    [EAR_SURFACE_STONE] = {220, 280, -22, -20, 0.5F, 0.35F, {
        {EAR_FOLEY_THUD,    { -5,  -3, OFF},   170,   480,   0,   2,     0, 1.2F},
        {EAR_FOLEY_MODES,   {  0,  -1, -10},   210,   800,   0,   5,     9,    7},
        {EAR_FOLEY_HISS,    { -9,  -3,  -2},   400,  2200,   0,   7,   300, 0.7F},
        {EAR_FOLEY_CRACKLE, {-17, -11,   0},   900,  5000,   2,  40,  2500, 0.7F},
        {EAR_FOLEY_GRAINS,  {-24, -13,  -9},  1500,  6000,   2,  45,   200,    3},
        {EAR_FOLEY_HISS,    {-12,  -8,  -5},   110,   450,   1,  22,    60, 0.7F}}},
    // A plate: dense, inharmonic modes that ring on.
    [EAR_SURFACE_METAL] = {360, 700, -20, -17, 0.65F, 0.3F, {
        {EAR_FOLEY_THUD,    { -8,  -5, OFF},    70,   260,   0,   2,     0,    1},
        {EAR_FOLEY_MODES,   {  0,   0,  -3},   170,  1300,   0,   4,    16,   75},
        {EAR_FOLEY_MODES,   { -8,  -2,   0},  1100,  7500,   0,   3,    24,  110},
        {EAR_FOLEY_HISS,    { -6,  -8,  -6},   250,  1300,   0,  24,   150, 0.7F},
        {EAR_FOLEY_HISS,    {-18,  -9,  -4},  1800,  8000,   0,  10,   400, 0.7F}}},
    // A pane: a hollow knock under a few high, pure partials. Skin squeaks on it.
    [EAR_SURFACE_GLASS] = {280, 480, -21, -18, 0.6F, 0.45F, {
        {EAR_FOLEY_THUD,    { -7, -11, OFF},   120,   420,   0,   2,     0,    1},
        {EAR_FOLEY_MODES,   { -3,  -8, -10},   330,  1500,   0,   2,     8,   20},
        {EAR_FOLEY_MODES,   {  0,   0,  -2},  2300, 10500,   0,   1,    12,   75},
        {EAR_FOLEY_HISS,    {-10, -10,  -4},  3000, 11000,   0,   3,   200, 0.7F},
        {EAR_FOLEY_CREAK,   {OFF, OFF,  -3},   900,  2900,   0,  30,   900,    4}}},
    // A bedded tile: a bright clack whose partials die quickly.
    [EAR_SURFACE_CERAMIC] = {200, 300, -22, -19, 0.65F, 0.45F, {
        {EAR_FOLEY_THUD,    { -6,  -9, OFF},   170,   600,   0,   2,     0,    1},
        {EAR_FOLEY_MODES,   {  0,   0,  -1},   950,  5200,   0,   2,    12,   22},
        {EAR_FOLEY_HISS,    { -7,  -8,  -1},  1200,  5000,   0,   5,   400, 0.7F},
        {EAR_FOLEY_HISS,    { -8, -12,  -8},   200,   800,   0,  12,    40, 0.7F},
        {EAR_FOLEY_GRAINS,  {-22, -15,  -5},  1800,  4500,   1,  30,    90,   14}}},
    // Sparse, sharp cracks over a wide band; a skate's hiss when sliding.
    [EAR_SURFACE_ICE] = {230, 340, -22, -20, 0.75F, 0.35F, {
        {EAR_FOLEY_THUD,    {-11,  -4, OFF},   260,   700,   0,   2,     0,    1},
        {EAR_FOLEY_GRAINS,  {  0,   0, -10},   480,  2400,   0,  20,   650,    3},
        {EAR_FOLEY_CRACKLE, { -1,  -1,  -3},  1800, 12000,   0,  22,  1100, 0.7F},
        {EAR_FOLEY_GRAINS,  {-12,  -7, -12},  4000, 10000,   2,  45,   200,   16},
        {EAR_FOLEY_HISS,    {-13, -14,   0},  2500,  9000,   1,  25,    50, 0.7F}}},
    // A board: a hollow knock of well damped modes, and little above them.
    [EAR_SURFACE_WOOD] = {220, 300, -21, -19, 0.5F, 0.35F, {
        {EAR_FOLEY_THUD,    { -9,  -6, OFF},   100,   300,   0,   2,     0,    1},
        {EAR_FOLEY_MODES,   {  0,   0,   0},   370,   850,   0,   3,     7,   15},
        {EAR_FOLEY_MODES,   { -8,  -5,  -4},   125,   330,   0,   4,     4,   28},
        {EAR_FOLEY_MODES,   {-16, -10,  -4},   900,  2400,   0,   2,     8,    8},
        {EAR_FOLEY_CRACKLE, {-28, -17,  -6},   900,  5000,   0,  12,  3000, 0.7F}}},
    // A thin shell: a light, dull clack with a buzz of loose panels.
    [EAR_SURFACE_PLASTIC] = {190, 300, -22, -19, 0.7F, 0.55F, {
        {EAR_FOLEY_THUD,    { -9, -10, OFF},   140,   350,   0,   2,     0,    2},
        {EAR_FOLEY_MODES,   {  0,   0,  -1},   560,  2700,   0,   4,    16,    7},
        {EAR_FOLEY_MODES,   { -6,  -5,  -7},   230,   480,   0,   3,     3,   16},
        {EAR_FOLEY_CREAK,   { -9, -10,   0},   600,  1900,   1,  16,   260,    2},
        {EAR_FOLEY_HISS,    {-16, -14,  -6},  1500,  4500,   0,   5,   100, 0.7F}}},
    // Pebbles that click against each other.
    [EAR_SURFACE_GRAVEL] = {340, 380, -22, -20, 0.65F, 0.15F, {
        {EAR_FOLEY_GRAINS,  {  0,  -5,   0},  1400,  3600,   1,  60,   900,    5},
        {EAR_FOLEY_GRAINS,  { -8,   0,  -5},  3500, 11000,   1,  75,  1300,    4},
        {EAR_FOLEY_CRACKLE, { -8,  -7,  -5},   800,  7000,   1,  75,  3500, 0.7F},
        {EAR_FOLEY_HISS,    {-13, -11,  -6},    70,   600,   1,  45,   120, 0.7F},
        {EAR_FOLEY_THUD,    {-19, -10, OFF},    70,   250,   0,   2,     0,    1}}},
    // Packed earth: a dead thud and dry crumbs.
    [EAR_SURFACE_DIRT] = {240, 280, -24, -21, 0.6F, 0.15F, {
        {EAR_FOLEY_THUD,    { -2,   0, OFF},    80,   240,   0,   2,     0,    1},
        {EAR_FOLEY_HISS,    {  0,  -1,   0},   110,   600,   1,  20,    90, 0.7F},
        {EAR_FOLEY_CRACKLE, { -6,  -8,  -1},   500,  2600,   2,  40,  2500, 0.7F},
        {EAR_FOLEY_GRAINS,  {-14, -13,  -9},   900,  4500,   4,  55,   300,    2}}},
    // A long, bright rustle of blades, over soft ground.
    [EAR_SURFACE_GRASS] = {380, 340, -26, -23, 0.95F, 0.15F, {
        {EAR_FOLEY_CRACKLE, {  0,   0,   0},  4500,  9000,   5, 130,  9000, 1.3F},
        {EAR_FOLEY_HISS,    { -6,  -6,  -1},  1500,  7000,   6, 120,    70, 0.7F},
        {EAR_FOLEY_CRACKLE, {-11, -10,  -7},   300,  2500,   3, 110,  1200, 0.7F},
        {EAR_FOLEY_HISS,    {-11,  -1,  -4},    50,   160,   1,  50,    30, 0.7F},
        {EAR_FOLEY_THUD,    {-14,   1, OFF},    60,   170,   0,   2,     0,    1}}},
    // Grains too many to tell apart: a soft shush in the middle of the band.
    [EAR_SURFACE_SAND] = {280, 300, -26, -23, 0.95F, 0, {
        {EAR_FOLEY_HISS,    {  0,   0,   0},   600,  1300,   9,  50,   120, 0.9F},
        {EAR_FOLEY_CRACKLE, { -6,  -5,  -2},  1400,  4500,   7,  60, 14000, 0.7F},
        {EAR_FOLEY_HISS,    {-13,  -1,  -7},   150,   450,   1,  25,    50, 0.7F},
        {EAR_FOLEY_THUD,    {-22,   0, OFF},    70,   200,   0,   2,     0,    1}}},
    // A slap, a heavy wobble and a wet squelch.
    [EAR_SURFACE_FLESH] = {240, 280, -24, -20, 0.6F, 0.2F, {
        {EAR_FOLEY_MODES,   {  0,   0,  -2},    75,   210,   0,   6,     5,   24},
        {EAR_FOLEY_HISS,    { -7,  -4,  -7},   600,  2600,   0,   5,   200,    1},
        {EAR_FOLEY_BUBBLES, { -7,  -9,  -2},   450,  2200,   8,  35,   240,    4},
        {EAR_FOLEY_CRACKLE, {-16, -17, -11},  2000,  6000,   8,  35,   500,    1},
        {EAR_FOLEY_HISS,    { -5,  -4,   0},   120,   500,   1,  16,    35, 0.7F}}},
    // Carpet: a muffled thump and a brush of fibres.
    [EAR_SURFACE_FABRIC] = {210, 220, -28, -24, 0.55F, 0.15F, {
        {EAR_FOLEY_THUD,    { -1,   0, OFF},    65,   170,   0,   2,     0, 0.9F},
        {EAR_FOLEY_HISS,    {  0,   0,   0},    80,   280,   2,  18,    30, 0.7F},
        {EAR_FOLEY_HISS,    {-21, -19,  -3},   700,  3500,   8,  35,    25, 0.5F},
        {EAR_FOLEY_CREAK,   {OFF, OFF,  -9},   500,  2000,   0,  30,  1500, 0.7F}}},
    // Packing: low creaks in quick runs, under a fine crunch.
    [EAR_SURFACE_SNOW] = {340, 320, -26, -23, 1, 0, {
        {EAR_FOLEY_CREAK,   {  0,  -2,  -3},   110,   600,   4,  95,   130, 1.2F},
        {EAR_FOLEY_CRACKLE, { -2,  -2,  -1},   140,   750,   3,  85,  1500, 0.7F},
        {EAR_FOLEY_CREAK,   {-12, -13, -12},  1200,  9000,   6, 100,    90, 0.7F},
        {EAR_FOLEY_CRACKLE, {-13, -11,  -4},  1200,  9000,   4,  80,  5000, 0.7F},
        {EAR_FOLEY_HISS,    { -4,   1,  -4},    50,   170,   1,  70,    40, 0.7F}}},
};
// clang-format on

const ear_foley_recipe *ear_foley_recipe_of(ear_surface_kind surface) {
    return &recipes[(unsigned)surface < EAR_SURFACE_KINDS ? surface : EAR_SURFACE_STONE];
}
