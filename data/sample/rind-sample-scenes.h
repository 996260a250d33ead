/* Where the sample's fruit hang: what the renderer draws, and a test expects the model to find. */
#pragma once

#define RIND_SAMPLE_WIDTH 1800
#define RIND_SAMPLE_HEIGHT 1200
#define RIND_SAMPLE_N_FRUIT 6

typedef struct
{
  double red, green, blue;
} RindColour;

typedef struct
{
  double x, y, radius;
  double ripeness;     /* from 0 to 1 */
  double leaf_degrees; /* the side, clockwise from the right, that a leaf covers. 0 for none */
} RindSampleFruit;

typedef struct
{
  const char *name;
  unsigned seed;
  int is_tomato;
  RindColour unripe, ripe;
  double branch_y[3];                         /* at the left edge, the middle and the right edge */
  RindSampleFruit fruit[RIND_SAMPLE_N_FRUIT]; /* from the back to the front */
} RindSampleScene;

/* clang-format off */
static const RindSampleScene rind_sample_scenes[] = {
  { "1-red-apples.png", 11, 0, { 0.74, 0.72, 0.26 }, { 0.72, 0.09, 0.11 }, { 190, 350, 250 }, {
    { 1560,  470, 112, 0.55,  60 },
    {  770,  560, 128, 0.70,   0 },
    {  270,  500, 138, 0.85, 200 },
    { 1230,  640, 152, 0.95,   0 },
    {  620,  720, 146, 1.00,   0 },
    { 1000,  960, 122, 0.75, 330 } } },
  { "2-green-apples.png", 23, 0, { 0.52, 0.68, 0.24 }, { 0.76, 0.62, 0.26 }, { 420, 260, 130 }, {
    {  250,  660, 124, 0.10, 340 },
    { 1130,  440, 118, 0.35,   0 },
    {  660,  560, 146, 0.20, 130 },
    { 1280,  590, 140, 0.05,   0 },
    { 1620,  380, 108, 0.45, 190 },
    {  900,  930, 132, 0.30,  20 } } },
  { "3-tomatoes.png", 37, 1, { 0.55, 0.68, 0.30 }, { 0.86, 0.16, 0.07 }, { 130, 300, 420 }, {
    { 1540,  660, 104, 0.00, 150 },
    {  560,  470, 130, 0.80,   0 },
    {  230,  430, 116, 0.10,  70 },
    { 1170,  610, 134, 0.55, 350 },
    {  700,  650, 150, 1.00,   0 },
    {  380,  900, 136, 0.95, 210 } } },
};
/* clang-format on */
