#include "synth/foley_recipes.h"

#define OFF EAR_FOLEY_OFF

// clang-format off
static const ear_foley_recipe recipes[EAR_SURFACE_KIND_COUNT] = {
    // Each begins: ms of a step and an impact, their LUFS, toe, bounce. Then its layers:
    //   source             step impact scrape  low   high attack decay count  ring

    // The floor is too massive to ring: this is the shoe's knock, and grit under it.
    [EAR_SURFACE_STONE] = {200, 240, -21, -18.5F, 0.33F, 0.35F, {
        {EAR_FOLEY_THUD,    { -5,  -3, OFF},   200,   480,   0,   2,     0, 1.2F},
        {EAR_FOLEY_MODES,   {  0,  -1, -10},   230,   720,   0,   4,     9,    6},
        {EAR_FOLEY_HISS,    {-11,  -3,  -2},   400,  1800,   0,   7,   300, 0.7F},
        {EAR_FOLEY_CRACKLE, {-18, -11,   0},   900,  5000,   3,  50,  3500, 0.7F},
        {EAR_FOLEY_GRAINS,  {-25, -13,  -9},  1500,  6000,   2,  55,   200,    3},
        {EAR_FOLEY_HISS,    {-12,  -8,  -5},   150,   500,   1,  24,    60, 0.7F}}},
    // A plate: dense, inharmonic modes that ring on.
    [EAR_SURFACE_METAL] = {300, 396, -20, -18, 0.65F, 0.2F, {
        {EAR_FOLEY_THUD,    { -8,  -4, OFF},    70,   260,   0,   2,     0,    1},
        {EAR_FOLEY_MODES,   {  0,   0,  -3},   170,  1200,   0,   4,    24,   55},
        {EAR_FOLEY_MODES,   { -9,  -2,   0},  1100,  9500,   0,   3,    32,   80},
        {EAR_FOLEY_HISS,    { -3,  -7,  -6},   250,  1200,   0,  32,   150, 0.7F},
        {EAR_FOLEY_HISS,    {-17,  -6,  -4},  1800, 10000,   0,  16,   400, 0.7F}}},
    // A pane: a hollow knock under a few high, pure partials. Skin squeaks on it.
    [EAR_SURFACE_GLASS] = {240, 390, -20.5F, -18, 0.6F, 0.45F, {
        {EAR_FOLEY_THUD,    { -5, -11, OFF},   120,   420,   0,   2,     0,    1},
        {EAR_FOLEY_MODES,   { -2,  -8, -10},   330,  1500,   0,   2,     8,   17},
        {EAR_FOLEY_MODES,   { -1,   0,  -2},  2300, 10500,   0,   1,    14,   55},
        {EAR_FOLEY_HISS,    { -6,  -9,  -4},  3000, 11000,   0,   4,   200, 0.7F},
        {EAR_FOLEY_CREAK,   {-17, OFF,  -3},   900,  2900,   4,  22,   900,    4}}},
    // A bedded tile: a bright clack whose partials die quickly.
    [EAR_SURFACE_CERAMIC] = {190, 260, -20, -18, 0.6F, 0.45F, {
        {EAR_FOLEY_THUD,    { -6,  -9, OFF},   170,   600,   0,   2,     0,    1},
        {EAR_FOLEY_MODES,   {  0,   0,  -1},   950,  5200,   0,   2,    12,   22},
        {EAR_FOLEY_HISS,    { -7,  -8,  -1},  1200,  5000,   0,   5,   400, 0.7F},
        {EAR_FOLEY_HISS,    { -8, -12,  -8},   200,   800,   0,  12,    40, 0.7F},
        {EAR_FOLEY_GRAINS,  {-22, -15,  -5},  1800,  4500,   1,  30,    90,   14}}},
    // Sparse, sharp cracks over a wide band; a skate's hiss when sliding.
    [EAR_SURFACE_ICE] = {230, 270, -21, -19, 0.7F, 0.35F, {
        {EAR_FOLEY_THUD,    {-11,  -4, OFF},   260,   700,   0,   2,     0,    1},
        {EAR_FOLEY_GRAINS,  {  0,   0, OFF},   520,  2400,   0,  20,   900,    3},
        {EAR_FOLEY_CRACKLE, { -1,  -1,  -3},  1800, 12000,   0,  22,  5000, 0.7F},
        {EAR_FOLEY_GRAINS,  {-12,  -7, -12},  4000, 10000,   2,  45,   200,   16},
        {EAR_FOLEY_HISS,    {-10, -12,   0},  2500,  9000,   1,  25,    50, 0.7F},
        {EAR_FOLEY_HISS,    {OFF, OFF, -11},   450,  1500,   0,  25,   200,    1}}},
    // A board: a hollow knock of well damped modes, and little above them.
    [EAR_SURFACE_WOOD] = {190, 240, -20.5F, -18.5F, 0.36F, 0.25F, {
        {EAR_FOLEY_THUD,    {-10,  -6, OFF},   100,   300,   0,   2,     0,    1},
        {EAR_FOLEY_MODES,   {  0,   0,   0},   370,   900,   0,   3,     8,   12},
        {EAR_FOLEY_MODES,   { -8,  -5,  -4},   125,   330,   0,   4,     4,   24},
        {EAR_FOLEY_MODES,   {-14, -10,  -4},   900,  2400,   0,   2,     8,    8},
        {EAR_FOLEY_CRACKLE, {-27, -15,  -6},   900,  7000,   0,  16,  4000, 0.7F}}},
    // A thin shell: a light, dull clack with a buzz of loose panels.
    [EAR_SURFACE_PLASTIC] = {180, 290, -20.5F, -19, 0.7F, 0.55F, {
        {EAR_FOLEY_THUD,    { -9, -10, OFF},   140,   350,   0,   2,     0,    2},
        {EAR_FOLEY_MODES,   {  0,   0,  -1},   560,  2700,   0,   4,    16,    7},
        {EAR_FOLEY_MODES,   { -6,  -5,  -7},   230,   480,   0,   3,     3,   16},
        {EAR_FOLEY_CREAK,   { -9, -10,   0},   600,  1900,   1,  16,   260,    2},
        {EAR_FOLEY_HISS,    {-16, -14,  -6},  1500,  4500,   0,   5,   100, 0.7F},
        {EAR_FOLEY_HISS,    {-19, -22, OFF},   500,  3000,   4,  35,    80, 0.7F}}},
    // Pebbles that click against each other.
    [EAR_SURFACE_GRAVEL] = {340, 320, -23, -20.5F, 0.5F, 0.15F, {
        {EAR_FOLEY_GRAINS,  {  0, -13,   0},  1450,  3400,   0,  65,   330,    4},
        {EAR_FOLEY_GRAINS,  { -8,   0,  -5},  3500, 11000,   1,  85,   600,    4},
        {EAR_FOLEY_CRACKLE, { -8, -10,  -5},   900,  8000,   1,  90,  2200, 0.7F},
        {EAR_FOLEY_HISS,    {-15, -20,  -6},    70,   700,   1,  55,   120, 0.7F},
        {EAR_FOLEY_THUD,    {-21, -13, OFF},    70,   250,   0,   2,     0,    1},
        {EAR_FOLEY_CRACKLE, {OFF,   1, OFF},  5500,  9500,   4, 130,  3000, 1.2F}}},
    // Packed earth: a dead thud and dry crumbs.
    [EAR_SURFACE_DIRT] = {230, 220, -23, -20, 0.6F, 0.15F, {
        {EAR_FOLEY_THUD,    { -2,   0, OFF},    80,   240,   0,   2,     0,    1},
        {EAR_FOLEY_HISS,    {  0,  -1,   0},   110,   600,   1,  20,    90, 0.7F},
        {EAR_FOLEY_CRACKLE, { -6,  -8,  -1},   500,  2600,   2,  40,  2500, 0.7F},
        {EAR_FOLEY_GRAINS,  {-14, -13,  -9},   900,  4500,   4,  55,   300,    2}}},
    // A long, bright rustle of blades, over soft ground.
    [EAR_SURFACE_GRASS] = {420, 340, -26, -22, 0.85F, 0.15F, {
        {EAR_FOLEY_CRACKLE, {  0,   0,   0},  4500,  8000,   4, 190, 14000, 1.3F},
        {EAR_FOLEY_HISS,    { -6,  -6,  -1},  1500,  7000,   5, 180,    70, 0.7F},
        {EAR_FOLEY_CRACKLE, {-10, -10,  -7},   300,  2500,   3, 160,  1800, 0.7F},
        {EAR_FOLEY_HISS,    {-11,  -1,  -4},    45,   130,   1,  90,    30, 0.7F},
        {EAR_FOLEY_THUD,    {-15,   1, OFF},    60,   170,   0,   2,     0,    1}}},
    // Grains too many to tell apart: a soft shush in the middle of the band.
    [EAR_SURFACE_SAND] = {280, 260, -25, -21, 0.75F, 0, {
        {EAR_FOLEY_HISS,    {  0,   0,   0},   600,  1250,   7,  48,   120, 0.9F},
        {EAR_FOLEY_CRACKLE, { -7,  -3,  -2},  1400,  4500,   6,  60, 14000, 0.7F},
        {EAR_FOLEY_HISS,    {-13,  -3,  -7},   200,   450,   1,  25,    50, 0.7F},
        {EAR_FOLEY_THUD,    {-24,  -3, OFF},    70,   200,   0,   2,     0,    1}}},
    // A slap, a heavy wobble and a wet squelch.
    [EAR_SURFACE_FLESH] = {230, 240, -23, -20, 0.6F, 0.2F, {
        {EAR_FOLEY_MODES,   {  0,   0,  -2},    75,   210,   0,   6,     5,   24},
        {EAR_FOLEY_HISS,    { -7,  -4,  -7},   600,  2600,   0,   5,   200,    1},
        {EAR_FOLEY_BUBBLES, { -8,  -9,  -2},   450,  2200,   8,  35,   420, 2.5F},
        {EAR_FOLEY_CRACKLE, {-16, -17, -11},  2000,  6000,   8,  35,  1200,    1},
        {EAR_FOLEY_HISS,    { -5,  -4,   0},   120,   500,   1,  16,    35, 0.7F}}},
    // Carpet: a muffled thump and a brush of fibres.
    [EAR_SURFACE_FABRIC] = {210, 190, -27, -23, 0.55F, 0.15F, {
        {EAR_FOLEY_THUD,    { -1,   0, OFF},    65,   170,   0,   2,     0, 0.9F},
        {EAR_FOLEY_HISS,    {  0,   0,   0},    80,   280,   2,  18,    30, 0.7F},
        {EAR_FOLEY_HISS,    {-21, -19,  -3},   700,  3500,   8,  35,    25, 0.5F},
        {EAR_FOLEY_CREAK,   {OFF, OFF,  -9},   500,  2000,   0,  30,  1500, 0.7F}}},
    // Packing: low creaks in quick runs, under a fine crunch.
    [EAR_SURFACE_SNOW] = {340, 300, -25, -22, 0.9F, 0, {
        {EAR_FOLEY_CREAK,   {  0,  -2,  -3},   100,   460,   4, 115,   130, 1.2F},
        {EAR_FOLEY_CRACKLE, { -1,  -2,  -1},   120,   620,   3, 105,  2500, 0.7F},
        {EAR_FOLEY_CREAK,   {-22, -22, -20},  1200,  7000,   6, 110,    90, 0.7F},
        {EAR_FOLEY_CRACKLE, {-11, -11,  -4},  1000,  9000,   4,  95, 12000, 0.7F},
        {EAR_FOLEY_HISS,    { -1,   1,  -4},    45,   140,   1, 100,    40, 0.7F},
        {EAR_FOLEY_THUD,    { -7,  -1, OFF},    80,   260,   0,   2,     0,    1}}},
};
// clang-format on

const ear_foley_recipe *ear_foley_recipe_of(ear_surface_kind surface) {
    return &recipes[(unsigned)surface < EAR_SURFACE_KIND_COUNT ? surface : EAR_SURFACE_STONE];
}
